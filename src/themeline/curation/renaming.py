"""labels.csv: the names that a user gives to themes and areas.

A row is tied to the automatic label, not to the id, because ids shift when the input changes.
"""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from themeline.core.spreadsheet import for_csv
from themeline.core.tables import Tables, notes
from themeline.ingest.sources import read_table


class Row(NamedTuple):
    level: str
    id: str
    label: str
    rename: str


def read_renames(path: Path) -> list[Row]:
    """The rows that give a new name."""
    return [row for row in _rows(path) if row.rename]


def apply(
    renames: list[Row], themes: pl.DataFrame, areas: pl.DataFrame, earlier_notes: pl.DataFrame
) -> Tables:
    """The three tables, with each new name in every snapshot, and a note for a name that fits nothing."""
    levels = {"theme": themes, "area": areas}
    names, unmatched = _match(renames, levels)
    renamed = {
        f"{level}s": table.with_columns(
            label=pl.col(level).replace_strict(
                names[level], default=pl.col("automatic_label"), return_dtype=pl.String
            )
        )
        for level, table in levels.items()
    }
    texts = [
        f"labels.csv renames “{row.label or row.id}”, which this study does not have." for row in unmatched
    ]
    return {
        **renamed,
        "notes": pl.concat([earlier_notes.filter(pl.col("section") != "labels"), notes("labels", *texts)]),
    }


def sheet(themes: pl.DataFrame, areas: pl.DataFrame, path: Path) -> str | None:
    """The text of an up-to-date labels.csv, or None if the one at `path` will do. No user's name is lost."""
    levels = {"area": areas, "theme": themes}
    present = _rows(path) if path.exists() else []
    rows = [
        Row(level, str(id), automatic, "" if label == automatic else label)
        for level, table in levels.items()
        for id, automatic, label in table.sort("snapshot")
        .unique(level, keep="last")
        .sort(level)
        .select(level, "automatic_label", "label")
        .rows()
    ]
    rows += _match([row for row in present if row.rename], levels)[1]
    if rows == present:
        return None
    table = pl.DataFrame(rows, dict.fromkeys(Row._fields, pl.String), orient="row")
    return for_csv(table.select(pl.all().replace("", None))).write_csv()


def _match(renames: list[Row], levels: Tables) -> tuple[dict[str, dict[int, str]], list[Row]]:
    """New names by level and id, and the rows left over. A label in use twice goes by id, then by date."""
    known = [
        (snapshot, level, id, label.casefold())
        for level, table in levels.items()
        for snapshot, id, label in table.select("snapshot", level, "automatic_label").rows()
    ]
    names: dict[str, dict[int, str]] = {level: {} for level in levels}
    unmatched = []
    for row in renames:
        wanted = row.label.casefold()
        fitting = [
            (str(id) == row.id, snapshot, level, id)
            for snapshot, level, id, label in known
            if row.level in ("", level)
            and (label == wanted if wanted else (level, str(id)) == (row.level or "theme", row.id))
            and id not in names[level]
        ]
        if fitting:
            *_, level, id = max(fitting)
            names[level][id] = row.rename
        else:
            unmatched.append(row)
    return names, unmatched


def _rows(path: Path) -> list[Row]:
    table = read_table(path, ["label", "rename"], ["level", "id"]).select(Row._fields).fill_null("")
    # The apostrophe that kept a cell from opening as a formula is no part of the name.
    table = table.select(pl.all().str.replace(r"^'([=+\-@])", "$1").str.replace_all(r"\s+", " "))
    rows = table.with_columns(pl.col("level").str.to_lowercase()).rows()
    return [row for row in map(Row._make, rows) if row.label or row.rename]
