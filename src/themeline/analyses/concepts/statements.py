"""Sentences that say what a concept is or extends, found by patterns in the manner of Hearst.

The patterns are written in the alphabet of `letters`, in which a concept is `N`.

Hearst (1992), Automatic acquisition of hyponyms from large text corpora, COLING.
"""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from themeline.analyses.concepts.letters import letters_of
from themeline.analyses.concepts.tables import BUILDS_ON, KIND_OF
from themeline.core.kernels import Flags
from themeline.text.scanning import Bytes
from themeline.text.tokens import Tokens
from themeline.text.vocabulary import Trait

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
    # a variant of Y called X
    Pattern(BUILDS_ON, "definition", f"voe?j?{_PARENT}{_NAMED}"),
    # X extends Y; X, which builds on Y
    Pattern(BUILDS_ON, "definition", f"{_SUBJECT}(?:x|i?yp){_EXTENDED}"),
    Pattern(BUILDS_ON, "definition", f"{_APPOSED},?h(?:x|i?yp){_EXTENDED}"),
)
# Every pattern has one of these.
_CUE = "us|[glvx]|&r|i[a1]|[,:]a|ce?N|mp?s|yp"
_ATTACHED = re.compile("[ophn][^.i]*$")
_SAID = pl.Schema(
    {
        "pattern": pl.Int32(),
        "child": pl.Int64(),
        "parent": pl.Int64(),
        "carrier": pl.String(),
        "attached": pl.Boolean(),
        "carried": pl.Boolean(),
    }
)


def statements(tokens: Tokens, stops: Flags, found: pl.DataFrame) -> pl.DataFrame:
    """What sentences say of the concepts that are `found` from a `first` to a `last` word.

    A row has a `child`, a `parent`, their `relation` and its `evidence`, the `paper` and `offset`, whether
    the pattern is `loose`, whether the parent is `plural` or `attached`, and its `carrier`: `t` before
    "method" and the like, `q` before "task", else empty. A child before such a word is `carried`.
    """
    found = found.sort("first", -pl.col("last"), "concept")
    found = found.filter(pl.col("last") > pl.col("last").cum_max().shift(fill_value=-1))
    firsts, lasts = found["first"].to_numpy(), found["last"].to_numpy()
    letters = letters_of(tokens, stops, firsts, lasts)
    kept = np.flatnonzero(letters)
    kept = kept[_promising(letters[kept])]
    text = letters[kept].tobytes().decode("ascii")
    rows = [
        (
            number,
            at,
            match.start("parent"),
            match["carrier"],
            _is_attached(match),
            text[at + 1 : at + 2] in ("t", "q"),
        )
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
        *said.select("carrier", "attached", "carried"),
        child=child["concept"],
        parent=parent["concept"],
        plural=tokens.have(Trait.PLURAL, parent["last"].to_numpy()),
        paper=child["paper"],
        offset=tokens.offsets(((child["first"] + parent["first"]) // 2).to_numpy()),
    )


def _promising(letters: Bytes) -> Flags:
    """Which letters are of a sentence with two concepts and a cue. Only to save time."""
    starts = np.flatnonzero(letters == ord("."))
    sentences = pl.Series([letters.tobytes().decode("ascii")]).str.split(".").explode()
    chosen = (sentences.str.contains("N.*N") & sentences.str.contains(_CUE)).to_numpy()
    return chosen.repeat(np.diff(starts, prepend=0, append=len(letters)))


def _is_attached(match: re.Match[str]) -> bool:
    """Whether the examples may be of an earlier noun than the parent: "traits of mammals such as"."""
    at = match.start("parent")
    return at < match.start("child") and bool(_ATTACHED.search(match.string, max(0, at - 10), at))


def _children(match: re.Match[str]) -> list[int]:
    """The concepts that are whole items of the list."""
    items = re.finditer(r"(?:^|[,&])[ae]?j?(N)[tq]?(?=[,&]|$)", match["child"])
    return [match.start("child") + item.start(1) for item in items]
