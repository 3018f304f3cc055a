"""A study's tables, made fit to show."""

from typing import Any

import polars as pl

from themeline.store.data import StudyData

Row = dict[str, Any]

# XML, and so SVG, cannot hold these.
_CONTROLS = r"[\x00-\x1f\x{fffe}\x{ffff}]"


def table(study: StudyData, name: str, *filters: pl.Expr) -> pl.DataFrame:
    """The rows that pass each filter in turn."""
    found = study.table(name)
    for condition in filters:
        found = found.filter(condition)
    return fit_to_show(found)


def fit_to_show(found: pl.LazyFrame) -> pl.DataFrame:
    return found.with_columns(pl.col(pl.String).str.replace_all(_CONTROLS, " ")).collect().fill_nan(None)


def rows(study: StudyData, name: str, *filters: pl.Expr) -> list[Row]:
    return table(study, name, *filters).to_dicts()
