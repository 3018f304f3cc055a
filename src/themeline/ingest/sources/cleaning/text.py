"""Titles, abstracts, full texts and names, made fit for term mining."""

import polars as pl

from themeline.ingest.sources.cleaning.bibliography import without_bibliography
from themeline.ingest.sources.cleaning.boilerplate import unless_placeholder, without_footers, without_notices
from themeline.ingest.sources.cleaning.debris import DEBRIS, with_whole_words, without_debris
from themeline.ingest.sources.cleaning.fields import without_addresses
from themeline.ingest.sources.cleaning.latex import without_latex
from themeline.ingest.sources.cleaning.markup import without_markup
from themeline.ingest.sources.cleaning.steps import each_item, null_if_empty, only_where, rewritten

# Most text has none of these, and is spared every step that looks for them.
_CODED = rf"[\\$<@{{_^*]|--|&[a-zA-Z#]|{DEBRIS}"
_DECOMPOSED = r"[\p{M}\u1100-\u11ff\u2126\u212a\u212b]"
_FULL_LINE = 45  # characters; a shorter line is a heading or ends its paragraph
_LINE_RULES = [(r"[^\S\n]{2,}|[^\S \n]", " "), (r" ?\n\s*\n ?", "\n\n"), (r" \n ?|\n ", "\n")]


def phrase(texts: pl.Series) -> pl.Series:
    """One line of plain text.

    >>> phrase(pl.Series([r"The  <i>Poincar\\'e</i> group &amp; $\\sigma$-models"])).item()
    'The Poincaré group & σ-models'
    """
    return _one_line(_plain(texts))


def names(lists: pl.Series) -> pl.Series:
    return each_item(lists, lambda items: unless_placeholder(phrase(items)))


def authors(lists: pl.Series) -> pl.Series:
    """Without the number that DBLP puts after a namesake, which would pass for the surname."""
    return each_item(lists, lambda items: title(items).str.replace(r"(\D) 0[0-9]{3}(,|$)", "$1$2"))


def terms(lists: pl.Series) -> pl.Series:
    """Each once, and without the star that marks a major heading."""

    def plain(items: pl.Series) -> pl.Series:
        return title(items.str.replace_all("*", "", literal=True))

    return each_item(lists, plain).list.unique(maintain_order=True)


def title(texts: pl.Series) -> pl.Series:
    return unless_placeholder(phrase(texts))


def abstract(texts: pl.Series) -> pl.Series:
    texts = with_whole_words(_plain(texts))
    # Some abstracts run on into their paper's references.
    texts = only_where(texts, texts.str.contains("References|REFERENCES"), without_bibliography)
    return unless_placeholder(without_notices(_one_line(texts)), abstract=True)


def full_text(texts: pl.Series) -> pl.Series:
    """Line ends are kept after headings and paragraphs, and nowhere else."""
    texts = without_bibliography(rewritten(_plain(texts), _LINE_RULES))
    line = pl.element()
    runs_on = (line.str.len_chars() >= _FULL_LINE) & ~line.str.ends_with(".")
    lines = with_whole_words(texts).str.split("\n")
    texts = lines.list.eval(line + pl.when(runs_on).then(pl.lit("\x1f")).otherwise(pl.lit("\n"))).list.join(
        ""
    )
    texts = rewritten(texts, [(r"\x1f\n", "\n\n"), (r"\x1f|([^\n])\n([a-z])", "$1 $2")])
    return null_if_empty(rewritten(without_footers(texts), _LINE_RULES).str.strip_chars())


def _plain(texts: pl.Series) -> pl.Series:
    texts = only_where(texts, texts.str.contains(_CODED), _decoded)
    return only_where(texts, texts.str.contains(_DECOMPOSED), lambda some: some.str.normalize("NFC"))


def _decoded(texts: pl.Series) -> pl.Series:
    texts = without_addresses(without_markup(without_debris(texts)))
    # LaTeX can hide an address, as in name{@}….
    return without_addresses(without_latex(texts))


def _one_line(texts: pl.Series) -> pl.Series:
    spaced = texts.str.contains("  ", literal=True) | texts.str.contains(r"[^\S ]")
    texts = only_where(texts, spaced, lambda some: some.str.replace_all(r"\s{2,}|[^\S ]", " "))
    return null_if_empty(texts.str.strip_chars())
