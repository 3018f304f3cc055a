"""labels.csv: the names that a user gives to themes and areas.

A row is tied to the automatic label, not to the id, because ids shift when the input changes.
"""

import csv
from pathlib import Path
from typing import NamedTuple

import polars as pl
from charset_normalizer import from_bytes

from themeline.errors import ThemelineError
from themeline.spreadsheet import for_csv
from themeline.tables import Tables, notes

_MOST_BYTES = 16 << 20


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
    levels = {"theme": _with_automatic(themes), "area": _with_automatic(areas)}
    names, unmatched = _match(renames, levels)
    renamed = {
        f"{level}s": table.with_columns(
            label=pl.col(level).replace_strict(
                names[level], default="automatic_label", return_dtype=pl.String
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
    levels = {"area": _with_automatic(areas), "theme": _with_automatic(themes)}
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


def _with_automatic(table: pl.DataFrame) -> pl.DataFrame:
    return table if "automatic_label" in table.columns else table.with_columns(automatic_label="label")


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
    remedy = "Save it as CSV with the columns label and rename, or delete it."
    decoded = from_bytes(path.read_bytes()).best() if path.stat().st_size <= _MOST_BYTES else None
    if decoded is None:
        raise ThemelineError(f"{path} is not a text file of at most 16 MB. {remedy}")
    lines = str(decoded).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for start, line in enumerate(lines):
        for separator in ",;\t|":
            header = [cell.strip(' "').lower() for cell in line.split(separator)]
            if "rename" in header and {"label", "id"} & set(header):
                return _below(header, lines, start + 1, separator, path)
    if any(lines):
        raise ThemelineError(f"{path} has no header line with label and rename. {remedy}")
    return []


def _below(header: list[str], lines: list[str], start: int, separator: str, path: Path) -> list[Row]:
    reader = csv.reader(
        (f"{line}\n" for line in lines[start:]), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows = []
    try:
        for cells in reader:
            if any(cells[len(header) :]):
                raise csv.Error("the row has more cells than the header")
            cell = dict(zip(header, (" ".join(cell.split()) for cell in cells), strict=False))
            level, id, label, rename = (_unguarded(cell.get(name, "")) for name in Row._fields)
            if label or rename:
                rows.append(Row(level.lower(), id, label, rename))
    except csv.Error as error:
        raise ThemelineError(
            f"{path}, line {start + reader.line_num}: {error}. Put a name that holds “{separator}” in double quotes."
        ) from error
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
