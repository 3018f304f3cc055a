"""Identifiers, numbers and lists, as files write them."""

import hashlib
import json
import re
from urllib.parse import unquote

import polars as pl

from themeline.ingest.doi import DOI
from themeline.ingest.sources.cleaning.markup import unescaped
from themeline.ingest.sources.cleaning.steps import (
    each_text,
    evaluate,
    null_if_empty,
    only_where,
    rewritten,
    substituted,
)

# Authors share a domain as {ann, bob}@…, and PDFs put spaces round the sign. "Recall@10" is no address.
_HOST = r"(?:[\p{L}0-9-]+\.)+\p{L}{2,}"
_ADDRESS = (
    r"(?:(?i:e-?mails?(?: address(?:es)?)?|electronic address)\s*:\s*)?(?:mailto:)?[<(]?"
    rf"(?:(?:\{{[^{{}}@]{{1,200}}\}} ?|[\p{{L}}0-9._%+'\\-]+)@ ?{_HOST}"
    rf"|[a-z0-9._-]+ @ ?{_HOST})[>)]?"
)
_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "None", "null", "NULL", "#N/A", "<NA>", "-"]
_YEAR = r"(?:^|[^0-9])(1[0-9]{3}|2[01][0-9]{2})(?:[01][0-9][0-3][0-9])?(?:[^0-9]|$)"
_FORMATTED = r"^(?:[0-9]{1,3}(?:[,.'\s][0-9]{3}){1,5}|[0-9](?:\.[0-9]+)?[eE]\+0?[0-9]|[０-９]{1,18})$"
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""


def without_addresses(texts: pl.Series) -> pl.Series:
    """The texts without e-mail addresses."""
    has_sign = texts.str.contains("@", literal=True)
    return only_where(texts, has_sign, lambda some: null_if_empty(rewritten(some, [(_ADDRESS, " ")])))


def masked(ids: pl.Series) -> pl.Series:
    """Ids with a digest in place of an e-mail address, so that they stay distinct."""

    def digest(address: str) -> str:
        return hashlib.sha256(address.encode()).hexdigest()[:16]

    has_sign = ids.str.contains("@", literal=True)
    return only_where(ids, has_sign, lambda some: substituted(some, _ADDRESS, digest))


def key(ids: pl.Series) -> pl.Series:
    """An id as written, but for a whole number's format, such as pandas' "12.0" in a column with gaps."""

    def tidy(some: pl.Series) -> pl.Series:
        some = null_if_empty(some.str.strip_chars())
        # 1.002 may well be an id of its own.
        return masked(only_where(some, ~some.str.contains(r"\.[0-9]{2}|\+"), _numerals))

    return only_where(ids, ids.str.contains(r"^[\s０-９]|[\s@]|^$|\.0$|^[0-9]{1,3},"), tidy)


def short(values: pl.Series) -> pl.Series:
    """A volume, a page or a type."""
    values = without_addresses(_numerals(values.str.replace(r"(?s)\n.*", "").str.strip_chars()))
    return evaluate(values, pl.when(~pl.first().is_in(_MISSING)).then(pl.first()))


def first_page(pages: pl.Series) -> pl.Series:
    return short(pages.str.replace(r"\s*[-‐‑–—−].*", ""))


def number(values: pl.Series) -> pl.Series:
    """A whole number, alone or at the end of a label or web address."""
    return short(values).str.extract(r"(?:^|[/: ])([0-9]+)/?$")


def count(values: pl.Series) -> pl.Series:
    """A whole number and nothing else."""
    return _numerals(values.str.strip_chars()).str.extract("^[0-9]+$", 0)


def cited_in(notes: str) -> pl.Expr:
    """The count in a note such as "Cited By: 5" or "Times Cited in Web of Science Core Collection:  5"."""
    return pl.col(notes).str.extract(
        r"(?im)(?:^|; )(?:times cited[a-z ]*:|cited by(?: \(since [0-9]+\))? ?:?) *([0-9]+)"
    )


def year(dates: pl.Series) -> pl.Series:
    """The year of "2019", "2019.0", "2,019", "MAR 2019", "2019-03-01", "20190301" or "2019a"."""
    written = dates.is_not_null() & ~dates.cast(pl.Int32, strict=False).is_between(1000, 2199).fill_null(
        False
    )
    return only_where(dates, written, lambda some: _numerals(some.str.strip_chars()).str.extract(_YEAR)).cast(
        pl.Int32
    )


def _numerals(values: pl.Series) -> pl.Series:
    """Whole numbers as they were before a spreadsheet formatted them."""

    def digits(numeral: str) -> str:
        return f"{float(numeral):.0f}" if "+" in numeral else str(int(re.sub(r"\D", "", numeral)))

    values = values.str.replace(r"^([0-9]+)\.0$", "$1")  # pandas does this to whole columns
    return each_text(values, values.str.contains(_FORMATTED), digits)


def doi(values: pl.Series) -> pl.Series:
    """The first DOI in each value, bare and in lower case."""
    values = only_where(
        values, values.str.contains("%"), lambda some: substituted(some, "(?:%[0-9a-fA-F]{2})+", unquote)
    )
    found = values.str.extract(DOI, 0).str.strip_chars_end(".,;")
    found = found.str.replace(r"^([^(\[]*)[)\]]$", "$1")  # the end of a bracket around it
    return evaluate(
        found, pl.when(without_addresses(found) == pl.first()).then(pl.first().str.to_lowercase())
    )


def listed(cells: pl.Series, separator: str = r"[;|\n]") -> pl.Series:
    """Lists, from cells that are lists already, or JSON or Python lists, or items between separators."""
    if cells.dtype != pl.String:
        return cells
    cells = unescaped(cells)  # the semicolon of &amp; parts nothing
    bracketed = is_bracketed(cells)
    items = only_where(
        cells.str.replace_all(separator, "\x1f"), bracketed, lambda _: _unbracketed(cells.filter(bracketed))
    )
    return items.str.split("\x1f")


def joined(cells: pl.Series) -> pl.Series:
    """An item on each line, from lists and from cells that spell out a list."""
    if cells.dtype != pl.String:
        return cells.list.join("\n")
    return only_where(cells, is_bracketed(cells), lambda some: listed(some).list.join("\n"))


def lines(*values: str | pl.Expr) -> pl.Expr:
    """The values that are there, each on a line."""
    return pl.concat_str(*values, separator="\n", ignore_nulls=True)


def flag(column: str, word: str) -> pl.Expr:
    """The word, where the column says yes."""
    return pl.when(pl.col(column).str.contains(r"(?i)^\s*(?:true|yes|1|1\.0)\s*$")).then(pl.lit(word))


def is_bracketed(cells: pl.Series) -> pl.Series:
    return cells.str.contains(r"""(?s)^\s*\[\s*(?:["'{].*|[^\[\]]*,[^\[\]]*|[^\[\]\s]*)\s*\]\s*$""")


def _unbracketed(cells: pl.Series) -> pl.Series:
    # Of a list of objects, take the names or else the ids.
    objects = [
        (rf"""\{{[^{{}}]*?["'](?:{keys})["']:\s*({_QUOTED}|\d+)[^{{}}]*\}}""", "$1")
        for keys in ("name|display_name", "id|paperId|doi")
    ]
    objects.append((r"\{[^{}]*\}", ""))
    cells = only_where(cells, cells.str.contains(r"^\s*\[\s*\{"), lambda some: rewritten(some, objects))
    items = cells.str.extract_all(rf"""{_QUOTED}|[^\s,;\[\]"'][^,;\[\]]*""")
    item = pl.element().filter(~pl.element().is_in(_MISSING))
    joined = items.list.eval(item.str.strip_chars("\"'")).list.join("\x1f")
    escaped = joined.str.contains("\\", literal=True)
    return only_where(
        joined, escaped, lambda some: substituted(some, r"(?:\\u[0-9a-fA-F]{4})+|\\.?", _unescaped)
    )


def _unescaped(escape: str) -> str:
    if re.fullmatch(r"(\\u....)+|\\[nt\\\"/]", escape):
        return str(json.loads(f'"{escape}"')).encode(errors="replace").decode()
    return {"\\'": "'", "\\": '"', "\\\x1f": '"\x1f'}.get(escape, escape)
