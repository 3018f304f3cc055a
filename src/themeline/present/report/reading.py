"""A study's tables as the report reads them: any of them may be missing or empty."""

import re
from typing import Any

import polars as pl

from themeline.store.data import StudyData

Row = dict[str, Any]

# XML, and so SVG, cannot hold these.
_CONTROLS = r"[\x00-\x1f\x{fffe}\x{ffff}]"


def scan(study: StudyData, name: str) -> pl.LazyFrame | None:
    """A table that may be too large to read whole."""
    return study.scan(name) if name in study else None


def table(study: StudyData, name: str, *filters: pl.Expr) -> pl.DataFrame:
    """The rows that pass each filter in turn. A missing table has no rows."""
    if (found := scan(study, name)) is None:
        return pl.DataFrame()
    for condition in filters:
        found = found.filter(condition)
    return found.with_columns(pl.col(pl.String).str.replace_all(_CONTROLS, " ")).collect().fill_nan(None)


def rows(study: StudyData, name: str, *filters: pl.Expr) -> list[Row]:
    return table(study, name, *filters).to_dicts()


def named_in_findings(study: StudyData, kind: str) -> list[int]:
    """The ids of the themes, areas or concepts of which the findings speak."""
    text = " ".join(row["text"] for row in rows(study, "findings"))
    return [int(id) for id in re.findall(rf"\{{{kind}:(\d+)\}}", text)]


def period(first: int, last: int) -> str:
    """A span of years.

    >>> period(1996, 1997), period(2003, 2003)
    ('1996–1997', '2003')
    """
    return str(last) if first >= last else f"{first}–{last}"
