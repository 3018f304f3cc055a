"""Sentences on what labels.csv holds to no effect."""

from collections.abc import Container, Iterator, Mapping

from themeline.core.wording import listed
from themeline.curation.decisions import COLUMN_OF, Decisions
from themeline.curation.groups import LEVELS, Group
from themeline.curation.label_sheet import Row


def unused_cells(decisions: Decisions, rows: Mapping[Row, Group | None]) -> Iterator[str]:
    """The names and marks in `rows`, which fit nothing in the study, and the cells that point to them.

    Each row comes with the group that has most of its papers, if any does.
    """
    why = "no theme or area of this study, or one that another row is for"
    if len(named := [row for row in rows if row["rename"]]) > 3:
        names = listed((f"“{row['rename']}”{_went(rows[row], ' (now within {})')}" for row in named), most=5)
        yield (
            f"The names {names} in labels.csv are kept but not used: their rows, at the end, fit {why}. "
            "Move them to the right rows."
        )
    for row in rows:
        whose = f" (“{row['label']}”)" if row["label"] else ""
        cells = [f"The name “{row['rename']}”"] if row["rename"] and len(named) <= 3 else []
        cells += [f"“{row[column]}” under {column}" for column in row.for_a_run]
        for cell in cells:
            yield (
                f"{cell} in labels.csv is kept but not used: its row{whose} fits {why}. "
                f"{_went(rows[row], 'Most of its papers are now within {}. ')}Move it to the right row."
            )
    lost = {decisions.groups.get(row) for row in rows}
    for kind, group, target in decisions.decided:
        if target and target in lost and group not in lost:
            yield (
                f"“{decisions.name(group)}” is not {kind}d as labels.csv says, since this study "
                f"has no “{decisions.name(target)}”. Write another id under {COLUMN_OF[kind]}."
            )


def _went(holder: Group | None, clause: str) -> str:
    return clause.format(f"{holder.level} {holder.id}") if holder else ""


def stray_cells(decisions: Decisions, used: Container[Row]) -> Iterator[str]:
    """What was typed where no name is read."""
    astray, header = [], decisions.sheet.header
    for row in decisions.typed:
        level, id, label = row.key
        cells = [cell for place, cell in row.own.items() if not header[place].strip()]
        if level not in ("", *LEVELS):
            cells.append(row["level"])
        elif id and not id.isdecimal():
            cells.append(id)
        elif id and label and not (row in used or row.decides or row in decisions.groups):
            cells.append(label)
        astray += [f"“{cell}”" for cell in cells]
    if astray:
        yield (
            f"labels.csv has {listed(astray, most=5)} where no name is read. That is kept but not used: "
            "write a name under “rename”, beside the label that themeline gave, and a remark under a "
            "heading of your own. Delete a row that is left over from another study."
        )
