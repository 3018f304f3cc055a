"""Which papers a query finds."""

import re
from collections.abc import Iterator

import polars as pl

from themeline.core.corpus import Corpus
from themeline.core.errors import ThemelineError
from themeline.curation.screening.query import Joined, Near, Node, Term
from themeline.text.spelling import folded

# Letters of no alphabet in use stand in for the wildcards, so that a term is folded just as the text is.
_WILDCARDS = {"*": "ǂ", "?": "ǀ", "$": "ǁ"}
_PATTERNS = str.maketrans({"ǂ": r"[^ \n]*", "ǀ": r"[^ \n]", "ǁ": r"[^ \n]?"})
# These scripts put no space after a word, so each character counts as one and a word as a phrase.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]"


def found_by(query: Node, corpus: Corpus) -> pl.DataFrame:
    """Whether each paper is `found`, and whether it would be `with_plurals` of the terms' last words."""
    terms = list(dict.fromkeys(_terms(query)))
    texts = pl.Series([term.text for term in terms]).str.replace_many(_WILDCARDS)
    words = dict(zip(terms, pl.select(_words(pl.lit(texts))).to_series(), strict=True))
    tests = {
        name: _test(query, {term: _pattern(text, ending) for term, text in words.items()})
        for name, ending in (("found", ""), ("with_plurals", "(?:e?s)?"))
    }
    fields = list(map(_field, fields_of(query)))
    found, start = [], 0
    for part in corpus.text_parts:
        text = part.read("title", "abstract", "keywords")
        text = text.hstack(corpus.papers.slice(start, text.height).select("index_terms"))
        text = text.select(fields)
        try:
            found.append(text.select(**tests))
        except pl.exceptions.ComputeError:
            raise ThemelineError(
                "--query has too many wildcards in one phrase or around one NEAR. Split it."
            ) from None
        start += text.height
    return pl.concat(found)


def fields_of(query: Node) -> list[str]:
    """The fields that it searches."""
    return sorted({name for term in _terms(query) for name in term.fields})


def _words(text: pl.Expr) -> pl.Expr:
    """Folded words with one space between. Parkinson's is found by Parkinson, and l'eau by eau."""
    text = text.str.replace_all(r"['’](?:[sS]\b)?", " ").str.replace_all("\u00ad", "", literal=True)
    spaced = folded(text).str.normalize("NFC").str.replace_all(_UNSPACED, " $0 ")
    return spaced.str.replace_all("  +", " ").str.strip_chars()


def _field(name: str) -> pl.Expr:
    """A field's words, each between spaces. No phrase runs from one keyword into the next."""
    if name in ("title", "abstract"):
        words = _words(pl.col(name))
    else:
        words = pl.col(name).list.eval(_words(pl.element())).list.join(" \n ")
    return pl.format(" {} ", words.fill_null("")).alias(name)


def _pattern(words: str, ending: str) -> str:
    """Matches the words, each with the space after it. A lone * or $ may also stand for no word."""
    *first, last = re.sub("ǂ+", "ǂ", words).split(" ")
    return "".join(
        f"(?:{word} )?" if word in ("ǂ", "ǁ") else f"{word}{end} "
        for word, end in (*((word, "") for word in first), (last, ending))
    ).translate(_PATTERNS)


def _test(node: Node, patterns: dict[Term, str]) -> pl.Expr:
    if isinstance(node, Joined):
        parts = [_test(part, patterns) for part in node.parts]
        if node.operator == "NOT":
            return ~parts[0]
        return pl.all_horizontal(parts) if node.operator == "AND" else pl.any_horizontal(parts)
    if isinstance(node, Term):
        # Without a wildcard at its start, a pattern is sought by its letters, which is far quicker.
        fields, pattern = node.fields, f" {patterns[node]}".removeprefix(" " + "ǂ".translate(_PATTERNS))
    else:
        first, second = (
            f"(?:{'|'.join(map(patterns.__getitem__, side))})" for side in (node.first, node.second)
        )
        gap = rf"(?:[^ \n]+ ){{0,{node.distance}}}"
        fields = node.first[0].fields
        pattern = f" {first}{gap}{second}" + ("" if node.ordered else f"| {second}{gap}{first}")
    return pl.any_horizontal(pl.col(fields).str.contains(pattern))


def _terms(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield node
    else:
        for part in node.first + node.second if isinstance(node, Near) else node.parts:
            yield from _terms(part)
