"""Sentences that say what a concept is or extends, found by patterns in the manner of Hearst.

Each word and mark is written as one letter, and each concept as `N`, so that the patterns are plain regular
expressions over a text a sixth of the length.

Hearst (1992), Automatic acquisition of hyponyms from large text corpora, COLING.
"""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.analyses.concepts.tables import BUILDS_ON, KIND_OF
from themeline.core.kernels import Longs, consecutive
from themeline.text.hashing import Flags
from themeline.text.scanning import FIELD, HYPHEN, SENTENCE, Bytes
from themeline.text.tokens import KEYWORD, TITLE, Tokens
from themeline.text.vocabulary import Trait

# Any other word is a function word (f), another stop word (j), or may be part of a term (w).
_CUES = {
    "a": "a an",
    "e": "the",
    "i": "is are",
    "o": "of",
    "p": "in on for with from to by at over under between into about through across within via using",
    "&": "and or",
    "h": "which that",
    "u": "such",
    "s": "as",
    "l": "like including namely especially notably particularly",
    "r": "other",
    "1": "one",
    "c": "called named termed dubbed coined",
    "m": "known referred",
    "t": "algorithm algorithms method methods technique techniques approach approaches paradigm",
    "q": "task tasks problem problems",
    "k": "kind type class family form subclass subfield branch instance example",
    "v": "variant variants extension extensions generalization generalizations generalisation "
    "generalisations modification modifications version versions refinement",
    "x": "extends generalizes generalises",
    "b": "based",
    "y": "builds built",
    "n": "not no non neither nor unlike than without",
}
_LETTERS = {word: ord(letter) for letter, words in _CUES.items() for word in words.split()}
_LONGEST_GLOSS = 6

_WORDS = "[wjNtqkv-]"
_CHILD = "(?P<child>N)[tq]?"
# A subject opens its clause and is definite: "the aim of X is a Y" and "an X that extends Y" define no X.
_SUBJECT = f"[.,h]e?{_CHILD}"
_APPOSED = f"[.,jc]e?{_CHILD}"
_BEFORE = "(?:[wj-]{1,3}[,&]){0,2}[wjN-]{0,4}?"
_KIND = f"(?:{_BEFORE}ko)?{_BEFORE}"
_PARENT = "(?P<parent>N)(?<!-N)(?P<carrier>[tq]?)"
_ENDS = "(?![wNtqkvo-]|&[wN]|ba|b[wjN])"
_NAMED = f",?(?:h?i|hfj|f)?(?:c|mp?s)e?{_CHILD}(?!{_WORDS}|b)"
_ITEM = f"[ae]?{_WORDS}{{1,4}}"
_LIST = f"(?P<child>{_ITEM}(?:(?:,{_ITEM}){{1,5}}(?:,?&{_ITEM})?|&{_ITEM})?)(?![o-]|{_WORDS})"
_SUCH_AS = "[,(]?(?:us|g,?)"
_EXTENDED = f"e?j?{_PARENT}{_ENDS}"


class Pattern(NamedTuple):
    """A way to state a `relation`, and the sort of `evidence` that it is. A `loose` one often means else."""

    relation: str
    evidence: str
    letters: str
    loose: bool = False


PATTERNS = (
    # Y such as X, X and X
    Pattern(KIND_OF, "example", f"{_PARENT}{_SUCH_AS}{_LIST}"),
    # Y, including X; Y like X
    Pattern(KIND_OF, "example", f"{_PARENT}[,(]?l{_LIST}", loose=True),
    # X and other Ys
    Pattern(KIND_OF, "example", f"(?P<child>N)(?<![wN-]N)[tq]?,?&r[wj]{{0,2}}{_PARENT}{_ENDS}"),
    # X is a Y; X is a kind of Y; X is one of the best Ys
    Pattern(KIND_OF, "definition", f"{_SUBJECT}(?:,h)?i(?:a|1oef?){_KIND}{_PARENT}{_ENDS}"),
    # We propose X, a Y
    Pattern(KIND_OF, "definition", f"{_APPOSED},a{_KIND}{_PARENT}{_ENDS}(?!,?&|,a)"),
    # X: a Y, though often "a Y approach" to X
    Pattern(KIND_OF, "definition", f"[.]{_CHILD}:a{_KIND}{_PARENT}{_ENDS}", loose=True),
    # a Y called X
    Pattern(KIND_OF, "definition", f"a(?<![op]a){_KIND}{_PARENT}{_NAMED}"),
    # X is an extension of Y; X, a variant of Y
    Pattern(BUILDS_ON, "definition", f"{_SUBJECT}i[ae]{_BEFORE}vo{_EXTENDED}"),
    Pattern(BUILDS_ON, "definition", f"{_APPOSED}(?:[,:]|,?hi)[ae]{_BEFORE}vo{_EXTENDED}"),
    # a variant of Y called X; variants of Y such as X
    Pattern(BUILDS_ON, "definition", f"voe?j?{_PARENT}{_NAMED}"),
    Pattern(BUILDS_ON, "example", f"voe?j?{_PARENT}{_SUCH_AS}{_LIST}"),
    # Y and its variants (X, X)
    Pattern(BUILDS_ON, "example", f"{_PARENT}&f[wj]?v(?:{_SUCH_AS}|[,(]?l|[(]){_LIST}"),
    # X extends Y; X, which builds on Y
    Pattern(BUILDS_ON, "definition", f"{_SUBJECT}(?:x|i?yp){_EXTENDED}"),
    Pattern(BUILDS_ON, "definition", f"{_APPOSED},?h(?:x|i?yp){_EXTENDED}"),
)
_ATTACHED = re.compile("(?:[wNtqv][fj]{0,2}[op]|hj|n)[aef]?[wjN&,;(-]*$")
_SAID = pl.Schema(
    {
        "pattern": pl.Int32(),
        "child": pl.Int64(),
        "parent": pl.Int64(),
        "carrier": pl.String(),
        "attached": pl.Boolean(),
    }
)


def statements(tokens: Tokens, stops: Flags, found: pl.DataFrame) -> pl.DataFrame:
    """What sentences say of the concepts that are `found` from a `first` to a `last` word.

    A row has a `child`, a `parent`, their `relation` and its `evidence`, the `paper` and `offset`, whether
    the pattern is `loose`, whether the parent is `plural` or `attached`, and its `carrier`: `t` before
    "method" and the like, `q` before "task", else empty.
    """
    found = found.sort("first", -pl.col("last"), "concept")
    found = found.filter(pl.col("last") > pl.col("last").cum_max().shift(fill_value=-1))
    firsts, lasts = found["first"].to_numpy(), found["last"].to_numpy()
    letters = _letters(tokens, stops, firsts, lasts)
    kept = np.flatnonzero(letters)
    sentences = np.cumsum(letters[kept] == ord("."))
    names = np.bincount(sentences[letters[kept] == ord("N")], minlength=len(kept) + 1)
    kept = kept[names[sentences] > 1]
    text = letters[kept].tobytes().decode("ascii")
    rows = [
        (number, at, match.start("parent"), match["carrier"], _is_attached(text, match.start("parent")))
        for number, pattern in enumerate(PATTERNS)
        for match in re.finditer(pattern.letters, text)
        for at in _children(match)
    ]
    said = pl.DataFrame(rows, _SAID, orient="row")
    child, parent = (
        found[np.searchsorted(firsts, kept[said[end].to_numpy()] // 2)] for end in ("child", "parent")
    )
    return pl.DataFrame(PATTERNS)[said["pattern"]].select(
        "relation",
        "evidence",
        "loose",
        *said.select("carrier", "attached"),
        child=child["concept"],
        parent=parent["concept"],
        plural=tokens.have(Trait.PLURAL, parent["last"].to_numpy()),
        paper=child["paper"],
        offset=tokens.offsets(((child["first"] + parent["first"]) // 2).to_numpy()),
    )


def _is_attached(text: str, at: int) -> bool:
    """Whether a name hangs on an earlier noun, whose examples may follow: "traits of mammals such as"."""
    return bool(_ATTACHED.search(text, max(0, at - 20), at))


def _children(match: re.Match[str]) -> list[int]:
    """The concepts that are whole items of the list."""
    items = re.finditer(r"(?:^|[,&])[ae]?j?(N)[tq]?(?=[,&]|$)", match["child"])
    return [match.start("child") + item.start(1) for item in items]


def _letters(tokens: Tokens, stops: Flags, firsts: Longs, lasts: Longs) -> Bytes:
    """A letter for the mark before each word and one for the word, or zero for what the patterns skip."""
    spelling, traits = pl.col("spelling"), pl.col("traits")
    other = pl.when(traits & Trait.FUNCTION.value > 0).then(ord("f")).otherwise(ord("w"))
    mark = pl.lit(0)
    for signs, letter in (
        (r"[^\s'’\"“”‘`*sS)\]]", ";"),
        (r"[(\[]", "("),
        (",", ","),
        (r"[.?!;\n]", "."),
        (":", ":"),
    ):
        mark = pl.when(spelling.str.contains(signs)).then(ord(letter)).otherwise(mark)
    kinds = tokens.vocabulary.select(
        word=spelling.str.to_lowercase().replace_strict(_LETTERS, default=other).cast(pl.UInt8),
        mark=mark.cast(pl.UInt8),
        opens=spelling.str.contains(r"[(\[]\W*$"),
        closes=spelling.str.contains(r"[)\]]"),
        is_e=spelling == "e",
        is_g=spelling == "g",
    )
    separators, gaps = tokens.pieces[0:-1:2], tokens.gaps[:-1]
    words, marks = kinds["word"].to_numpy()[tokens.words], kinds["mark"].to_numpy()[separators]
    words[stops & (words == ord("w"))] = ord("j")
    field = tokens.by_word("field")
    marks[gaps == HYPHEN] = ord("-")
    marks[(gaps == FIELD) | ((marks == ord(":")) & (field != TITLE))] = ord(".")
    # The parts of a compound are no cues: "model-based", "one-shot".
    words[(gaps == HYPHEN) | (tokens.gaps[1:] == HYPHEN)] = ord("w")
    for_example = np.flatnonzero(kinds["is_g"].to_numpy()[tokens.words] & (gaps == SENTENCE))
    for_example = for_example[
        kinds["is_e"].to_numpy()[tokens.words[for_example - 1]] & (for_example + 1 < len(tokens))
    ]
    words[for_example - 1], words[for_example], marks[for_example], marks[for_example + 1] = ord("g"), 0, 0, 0
    inner = consecutive(firsts + 1, lasts - firsts)
    words[inner], marks[inner], words[firsts] = 0, 0, ord("N")
    # Short brackets hold an abbreviation or a citation.
    opens, closes = (np.flatnonzero(kinds[name].to_numpy()[separators]) for name in ("opens", "closes"))
    lengths = (
        np.append(closes, 2 * len(tokens) + _LONGEST_GLOSS)[np.searchsorted(closes, opens, "right")] - opens
    )
    is_gloss = (
        (lengths <= _LONGEST_GLOSS) & ~np.isin(words[opens], list(b"gul")) & (words[opens - 1] != ord("v"))
    )
    gloss = consecutive(opens[is_gloss], lengths[is_gloss])
    words[gloss], marks[gloss] = 0, 0
    words[field == KEYWORD] = 0
    return np.column_stack([marks, words]).ravel()
