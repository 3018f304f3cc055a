"""labels.csv as a spreadsheet, cell by cell, so that it can be written again with all that the user typed."""

import csv
import io
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from themeline.core.errors import ThemelineError
from themeline.core.folders import sha256_of
from themeline.core.spreadsheet import NO, YES, as_meant
from themeline.curation.groups import Group
from themeline.ingest.sources.encoding import encoding_of, is_guess
from themeline.ingest.sources.small_files import read_cells

DECIDING = ("rename", "exclude", "merge_into", "move_to")
COLUMNS = ("level", "id", "label", *DECIDING)
# A mark may be followed by a reason.
_MARK = rf"{YES}|x+|[✗✘×*]|excl|excluded?|drop|remove|delete"
_YES = rf"(?:{_MARK})\.?(?:(?: ?[,;:(]| [-–]) ?.*)?|off[ -]?topic|irrelevant"
_NO = rf"|-|{NO}|keep|included?"


@dataclass(frozen=True, eq=False)
class Row:
    """A row's number in a spreadsheet, its cells under `COLUMNS`, and the user's own by their position."""

    number: int
    ours: dict[str, str]
    own: dict[int, str]

    def __getitem__(self, column: str) -> str:
        """A cell, without spare space or the apostrophe that kept it from opening as a formula."""
        return as_meant(" ".join(self.ours.get(column, "").split()))

    @property
    def key(self) -> Group:
        """Its level, id and label."""
        return Group(self["level"].lower(), self["id"], self["label"])

    @property
    def excludes(self) -> bool | None:
        """None if the cell says neither yes nor no, as when a name has slipped into the next column."""
        if re.fullmatch(_NO, self["exclude"], re.IGNORECASE):
            return False
        return True if re.fullmatch(_YES, self["exclude"], re.IGNORECASE) else None

    @property
    def for_a_run(self) -> list[str]:
        """The columns in which it asks for what takes a run."""
        return ["exclude"] * (self.excludes is not False) + [name for name in DECIDING[2:] if self[name]]

    @property
    def decides(self) -> bool:
        """Whether the user typed in any of its columns, if only a no."""
        return any(self[column] for column in DECIDING)


@dataclass(frozen=True)
class Sheet:
    """The rows above the header, the header, where each of `COLUMNS` stands in it, and the filled rows."""

    above: list[list[str]]
    header: list[str]
    places: dict[str, int]
    rows: list[Row]

    def text(self, rows: list[Row]) -> str:
        """The sheet as CSV, with these rows for its own. Any of `COLUMNS` that it lacks is added."""
        added = [column for column in COLUMNS if column not in self.places]
        first, last = [c for c in added if c not in DECIDING], [c for c in added if c in DECIDING]
        lines = [*self.above, first + self.header + last]
        for row in rows:
            cells = row.own | {place: row.ours.get(column, "") for column, place in self.places.items()}
            before, after = ([row.ours.get(column, "") for column in part] for part in (first, last))
            lines.append(before + [cells.get(place, "") for place in range(len(self.header))] + after)
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(lines)
        return text.getvalue()


def read_sheet(path: Path) -> Sheet:
    """The sheet at `path`, or an empty one if there is no file."""
    lines = read_cells(path) if path.exists() and path.stat().st_size else [list(COLUMNS)]
    start, places = _header(path, lines)
    above, rows = [], []
    for number, cells in enumerate(lines, 1):
        row = _row(number, cells, places)
        # A careless sort leaves rows above the header.
        if number < start and not (row["label"] and (row["id"].isdecimal() or row.decides)):
            above.append(cells)
        elif max(row.own, default=0) >= len(lines[start - 1]):
            raise ThemelineError(
                f"{path}, line {number}: there are more cells than columns. Put quotation marks around a "
                "name that holds a comma, or give the extra column a heading."
            )
        elif number != start and "".join(cells).strip():
            rows.append(row)
    return Sheet(above, lines[start - 1], places, rows)


def keep_if_guessed(path: Path) -> None:
    """Copies a sheet whose code page had to be guessed, since a wrong guess would be written over it."""
    if path.exists() and is_guess(encoding_of(path.read_bytes())):
        shutil.copyfile(path, path.with_stem(f"{path.stem}-{sha256_of(path)[:8]}"))


def _header(path: Path, lines: list[list[str]]) -> tuple[int, dict[str, int]]:
    """The header's line, and where each of `COLUMNS` stands in it."""
    for number, cells in enumerate(lines, 1):
        names = ["_".join(cell.lower().replace("-", " ").split()) for cell in cells]
        if {"label", "rename"} <= set(names):
            if twice := [column for column in COLUMNS if names.count(column) > 1]:
                raise ThemelineError(
                    f"{path} has two columns called “{twice[0]}”. Give yours another heading."
                )
            return number, {column: names.index(column) for column in COLUMNS if column in names}
    raise ThemelineError(
        f"{path} is not a table with the columns label, rename. Check its header. If Excel shows it all in "
        "one column, split that at the commas with Data > Text to Columns."
    )


def _row(number: int, cells: list[str], places: dict[str, int]) -> Row:
    filled = {place: cell for place, cell in enumerate(cells) if cell.strip()}
    return Row(number, {column: filled.pop(place, "") for column, place in places.items()}, filled)
