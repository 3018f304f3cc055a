"""The columns of this package's tables."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from themeline.core.tables import Tables

_INT, _FLOAT, _TEXT = pl.Int32(), pl.Float64(), pl.String()
_BAND = {"mean": _FLOAT, "low": _FLOAT, "high": _FLOAT}

_SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "hierarchy_summary": {
        "concepts": _INT,
        "linked": _INT,
        "links": _INT,
        "hierarchies": _INT,
        "pairs": _INT,
        "trees": _INT,
        "largest": _INT,
        "largest_links": _INT,
        "largest_share": _FLOAT,
        "largest_roots": _INT,
        "several_parents": _INT,
        "depth": _INT,
        "older_children": _INT,
    },
    "hierarchy_distributions": {"property": _TEXT, "value": _INT, "count": _INT},
    "concept_years": {
        "year": _INT,
        "new_concepts": _INT,
        "links": _INT,
        "extensions_per_concept": _FLOAT,
        "phrase_length": _FLOAT,
    },
    "phrase_lengths": {"depth": _INT, "concepts": _INT, "phrase_length": _FLOAT},
    "exponents": {"property": _TEXT, "exponent": _FLOAT, "cutoff": _INT, "sample": _INT},
    "model_parameters": {"model": _TEXT, "parameter": _TEXT, "value": _FLOAT, "error": _FLOAT},
    "model_fit": {"model": _TEXT, "property": _TEXT, "x": _INT, "real": _FLOAT, **_BAND},
    "model_scores": {"model": _TEXT, "measure": _TEXT, "value": _FLOAT},
    "projection": {"model": _TEXT, "property": _TEXT, "year": _INT, **_BAND},
    "concept_forecast": {"concept": _INT, "probability": _FLOAT, "reasons": _TEXT},
    "backtest": {
        "method": _TEXT,
        "cutoff": _INT,
        "concepts": _INT,
        "extended": _INT,
        "expected": _FLOAT,
        "average_precision": _FLOAT,
    },
    "calibration": {"low": _FLOAT, "high": _FLOAT, "concepts": _INT, "predicted": _FLOAT, "observed": _FLOAT},
    "bursts": {"concept": _INT, "start": _INT, "end": _INT, "strength": _FLOAT},
    "concept_trends": {
        "concept": _INT,
        "trend": _TEXT,
        "recent": _INT,
        "earlier": _INT,
        "ratio": _FLOAT,
        "low": _FLOAT,
        "high": _FLOAT,
        "earlier_from": _INT,
        "recent_from": _INT,
    },
}


def table(name: str, rows: Iterable[Sequence[Any]] = ()) -> Tables:
    """The table `name` from its rows. NaN, which marks an unknown in arrays, becomes null."""
    return {name: pl.DataFrame(list(rows), _SCHEMAS[name], orient="row").fill_nan(None)}


def typed(name: str, frame: pl.DataFrame) -> Tables:
    """The table `name` from a frame that has its columns."""
    return {name: frame.select(pl.col(column).cast(kind) for column, kind in _SCHEMAS[name].items())}
