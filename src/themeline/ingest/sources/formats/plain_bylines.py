"""Authors' addresses and ids in columns of their own, as plain tables and reference managers have them."""

from collections.abc import Callable

import polars as pl

from themeline.ingest.sources.bylines import aligned, as_text, items, orcid, stacked, with_names
from themeline.ingest.sources.cleaning import names

_TEXT = pl.col("text")
_ITEM = r"(?:\[[^\[\]]*\]|[^;；|\n])+"


def bylines(rows: pl.DataFrame) -> pl.DataFrame:
    """Of rows whose `authors` are lists."""
    parts: dict[str, Callable[[pl.DataFrame], pl.LazyFrame]] = {
        "affiliations": _affiliations,
        "own_affiliations": lambda rows: aligned(rows, _cut("own_affiliations")),
        "institutions": lambda rows: items(rows, _cut("institutions"), "organisation").drop("position"),
        "countries": _countries,
        "corresponding": _corresponding,
        "orcids": _orcids,
    }
    rows = rows.with_columns(as_text(rows[name]) for name in parts if name in rows)
    return stacked(*(part(rows) for name, part in parts.items() if name in rows and rows[name].count()))


def _cut(column: str) -> pl.Expr:
    """Gaps are kept, since they stand for authors."""
    return pl.col(column).str.replace_all("[;；|]", "\n").str.split("\n")


def _affiliations(rows: pl.DataFrame) -> pl.LazyFrame:
    cells = pl.col("affiliations")
    lines = pl.when(cells.str.contains("\n", literal=True)).then(cells.str.split("\n"))
    return with_names(items(rows, lines.otherwise(cells.str.extract_all(_ITEM))))


def _countries(rows: pl.DataFrame) -> pl.LazyFrame:
    """A comma parts countries, but for the one in "Korea, Republic of"."""
    given = pl.when(pl.col("countries").str.strip_chars() != "NA").then("countries")
    cells = given.str.replace_all(r"(?i),([^,;|\n]*\b(?:of|of the|republic)\s*(?:[,;|\n]|$))", "\x1e$1")
    found = items(rows, cells.str.extract_all(r"[^,;；|\n]+"), "country").drop("position")
    return found.with_columns(pl.col("country").str.replace("\x1e", ","))


def _corresponding(rows: pl.DataFrame) -> pl.LazyFrame:
    found = items(rows, pl.lit(names.in_prose(rows["corresponding"])), "name")
    return found.select("record", "name", corresponding=True)


def _orcids(rows: pl.DataFrame) -> pl.LazyFrame:
    """One for each author, or each as "Alpha, Ann/ID"."""
    found = aligned(rows, _cut("orcids"))
    name = _TEXT.str.extract(r"^([^/:0-9]+)/ ?[0-9]")
    return found.select("record", pl.when(name.is_null()).then("position"), name=name, author_id=orcid(_TEXT))
