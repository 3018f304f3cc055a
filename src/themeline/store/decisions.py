"""The user's decisions on themes and areas, as a study's folder holds them."""

from pathlib import Path

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.core.folders import ANCHORS, record_in
from themeline.curation import tables
from themeline.curation.anchor_file import read_anchors
from themeline.curation.decisions import Decisions
from themeline.curation.groups import GROUP_TABLES, Groups
from themeline.curation.label_sheet import read_sheet
from themeline.store.loading import saved_table

_EMPTY = {
    "memberships": pl.Schema({"snapshot": pl.Int32, "paper": pl.String, "theme": pl.Int32, "area": pl.Int32}),
    "anchors": tables.ANCHORS.schema,
    "papers": pl.Schema({"id": pl.String, "title": pl.String}),
}


def saved_decisions(labels: Path) -> Decisions:
    """What a labels file says, read with the anchors and the study that lie beside it."""
    return Decisions(
        read_sheet(labels), _saved_groups(labels.parent), read_anchors(labels.with_name(ANCHORS))
    )


def _saved_groups(folder: Path) -> Groups | None:
    """Without opening the whole study, which may be damaged, or of an earlier format."""
    names = (record_in(folder) or {}).get("tables", ())
    try:
        saved = {name: saved_table(folder, name) for name in GROUP_TABLES if name in names}
    except ThemelineError:
        return None
    empty = {name: pl.LazyFrame(schema=schema) for name, schema in _EMPTY.items()}
    return Groups(empty | saved) if "themes" in saved else None
