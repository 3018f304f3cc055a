"""Identifiers, numbers and lists, as files write them."""

import hashlib
import json
import re
from urllib.parse import unquote

import polars as pl

from themeline.sources.cleaning.markup import unescaped
from themeline.sources.cleaning.steps import evaluate, null_if_empty, only_where, rewritten, substituted

# Authors share a domain as {ann, bob}@…, and PDFs put spaces round the sign. "Recall@10" is no address.
_HOST = r"(?:[\p{L}0-9-]+\.)+\p{L}{2,}"
_ADDRESS = (
    r"(?:(?i:e-?mails?(?: address(?:es)?)?|electronic address)\s*:\s*)?(?:mailto:)?[<(]?"
    rf"(?:(?:\{{[^{{}}@]{{1,200}}\}} ?|[\p{{L}}0-9._%+'-]+)@ ?{_HOST}"
    rf"|[a-z0-9._-]+ @ ?{_HOST})[>)]?"
)
_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "None", "null", "NULL", "#N/A", "<NA>"]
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
    """An id as written, but for the ".0" that pandas gives whole numbers in a column with gaps."""
    ids = null_if_empty(ids.str.strip_chars())
    return masked(
        only_where(ids, ids.str.ends_with(".0"), lambda some: rewritten(some, [(r"^(\d+)\.0$", "$1")]))
    )


def short(values: pl.Series) -> pl.Series:
    values = without_addresses(key(values.str.replace(r"(?s)\n.*", "")))
    return evaluate(values, pl.when(~pl.first().is_in(_MISSING)).then(pl.first()))


def first_page(pages: pl.Series) -> pl.Series:
    return short(pages.str.replace(r"\s*[-–—].*", ""))


def number(values: pl.Series) -> pl.Series:
    return values.str.extract(r"[1-9][0-9]*|0", 0)


def year(dates: pl.Series) -> pl.Series:
    """The year of "2019", "2019.0", "MAR 2019", "2019-03-01", "20190301", "2019a" or "2,019"."""
    years = dates.cast(pl.Int32, strict=False)
    written = dates.is_not_null() & ~years.is_between(1000, 2199).fill_null(False)

    def find(some: pl.Series) -> pl.Series:
        some = some.str.replace(r"^\s*([12])[,. '\u00a0\u202f]([0-9]{3})\s*$", "$1$2")
        return some.str.extract(r"(?:^|[^0-9])(1[0-9]{3}|2[01][0-9]{2})(?:[01][0-9][0-3][0-9])?(?:[^0-9]|$)")

    return only_where(dates, written, find).cast(pl.Int32)


def doi(values: pl.Series) -> pl.Series:
    """The first DOI in each value, bare and in lower case."""
    values = only_where(
        values, values.str.contains("%"), lambda some: substituted(some, "(?:%[0-9a-fA-F]{2})+", unquote)
    )
    found = values.str.extract(r"10\.[0-9]{4,9}(?:\.[0-9]+)*/\S+", 0).str.strip_chars_end(".,;")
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


def is_bracketed(cells: pl.Series) -> pl.Series:
    return cells.str.contains(r"""(?s)^\s*\[\s*(?:["'{].*|[^\[\]]*,[^\[\]]*|[^\[\]\s]*)\s*\]\s*$""")


def _unbracketed(cells: pl.Series) -> pl.Series:
    # Of a list of objects, take the names or else the ids.
    objects = [
        (rf"""\{{[^{{}}]*?["'](?:{keys})["']:\s*({_QUOTED}|\d+)[^{{}}]*\}}""", "$1")
        for keys in ("name|display_name", "id|paperId|doi")
    ]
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
