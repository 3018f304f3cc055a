"""The names that a user gives to themes and areas in labels.csv.

A row is tied to the automatic label, not to the id, because ids shift when the input changes. If its label is
gone, it follows its papers.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from themeline.core.spreadsheet import as_text
from themeline.core.tables import Tables, notes
from themeline.core.wording import listed
from themeline.curation.label_sheet import Row, Sheet

LEVELS = ("area", "theme")
# A theme or an area: its level, and its id as a cell has it.
_Group = tuple[str, str]
_Lazy = dict[str, pl.LazyFrame]


class Renaming:
    """A sheet's rows, each matched to a theme or area of a study.

    Args:
        tables: The study's `themes`, `areas` and `memberships`.
        earlier: Those of the study for which the sheet was written, if they are known. They tell the labels
            that themeline wrote from those that the user typed over.
    """

    def __init__(self, sheet: Sheet, tables: _Lazy, earlier: _Lazy | None) -> None:
        self.sheet, self.tables = sheet, tables
        self._labels, self._earlier = _labels(tables), _labels(earlier) if earlier else {}
        self._written = {(*group, label) for group, labels in self._earlier.items() for label in labels}
        self._typed = [row for row in sheet.rows if row["rename"] or row.own or row.key not in self._written]
        self._groups = self._match()
        if earlier and (lost := [row for row in self._typed if self._is_orphan(row)]):
            heirs, taken = _heirs(earlier, tables), set(self._groups.values())
            for row in lost:
                if (heir := heirs.get(row.key[:2])) and heir not in taken:
                    self._groups[row] = heir
                    taken.add(heir)

    def applied(self) -> Tables:
        """`themes` and `areas` with each new name in every snapshot, and `notes` on what was not used."""
        names = {group: row["rename"] for row, group in self._groups.items() if row["rename"]}
        tables = {"notes": notes("labels", *self._remarks())}
        for level in LEVELS:
            given = {int(id): name for (kind, id), name in names.items() if kind == level}
            label = pl.col(level).replace_strict(
                given, default=pl.col("automatic_label"), return_dtype=pl.String
            )
            tables[f"{level}s"] = self.tables[f"{level}s"].with_columns(label=label).collect()
        return tables

    def text(self, with_names: bool) -> str | None:
        """An up-to-date labels.csv, or None if the sheet will do. `with_names` fills in the study's own."""
        matched = {group: row for row, group in self._groups.items()}
        names = _labels(self.tables, "label") if with_names else {}
        rows = []
        for group, labels in self._labels.items():
            name = as_text(names[group][-1]) if names and names[group] != labels else ""
            rows.append(self._updated(matched.get(group, Row(0, {"rename": name}, {})), group))
        for row in self._typed:
            if row not in self._groups:
                # The id of a theme that is gone may now be another's.
                rows.append(replace(row, ours=row.ours | {"id": ""}) if self._is_orphan(row) else row)
        # The user's order, separator and encoding stay for as long as they can, and so may an open file.
        return None if _content(rows) == _content(self.sheet.rows) and rows else self.sheet.text(rows)

    def _match(self) -> dict[Row, _Group]:
        """Each group takes one row: a renaming before a remark, and the one with its id before another."""
        bearers = defaultdict(list)
        for group, labels in self._labels.items():
            for label in set(map(str.casefold, labels)):
                bearers[label].append(group)
        claims = []
        for row in self._typed:
            level, id, label = row.key
            for group in bearers[label.casefold()] if label else [(level or "theme", id)]:
                fits = (
                    row["rename"] or not label or (label in self._labels[group] and not self._overtyped(row))
                )
                if fits and group in self._labels and level in ("", group[0]):
                    # A label in use twice goes to the later theme.
                    rank = not row["rename"], not row.own, group[1] != id, group[0] == "area", -int(group[1])
                    claims.append((rank, row.number, row, group))
        groups: dict[Row, _Group] = {}
        taken = set()
        for *_, row, group in sorted(claims, key=lambda claim: claim[:2]):
            if row not in groups and group not in taken:
                groups[row] = group
                taken.add(group)
        return groups

    def _is_orphan(self, row: Row) -> bool:
        return row.key in self._written and row not in self._groups

    def _overtyped(self, row: Row) -> bool:
        return row.key[:2] in self._earlier and row.key not in self._written

    def _updated(self, row: Row, group: _Group) -> Row:
        """The row with the group's level, id and latest label, except where the user typed something else."""
        cells = {"level": group[0]}
        if not row["id"] or row["id"].isdecimal():
            cells["id"] = group[1]
        if not row["label"] or row["label"] in self._labels[group] or row.key in self._written:
            cells["label"] = as_text(self._labels[group][-1])
        return replace(row, ours=row.ours | cells)

    def _remarks(self) -> Iterator[str]:
        astray = []
        for row in self._typed:
            (level, id, label), is_used = row.key, row in self._groups
            if row["rename"] and not is_used:
                whose = f" (“{label}”)" if label else ""
                yield (
                    f"The name “{row['rename']}” in labels.csv is kept but not used: its row{whose} fits no "
                    "theme or area of this study, or one that another row names. Move it to the right row."
                )
            cells = [cell for place, cell in row.own.items() if not self.sheet.header[place].strip()]
            if level not in ("", *LEVELS):
                cells.append(row["level"])
            elif id and not id.isdecimal():
                cells.append(id)
            elif id and label and not (is_used or row["rename"] or row.key in self._written):
                cells.append(label)
            astray += [f"“{cell}”" for cell in cells]
        if astray:
            yield (
                f"labels.csv has {listed(astray, most=5)} where no name is read. That is kept but not used: "
                "write a name under “rename”, beside the label that themeline gave, and a remark under a "
                "heading of your own. Delete a row that is left over from another study."
            )


def _labels(tables: _Lazy, column: str = "automatic_label") -> dict[_Group, list[str]]:
    """Each group's labels, the latest last."""
    labels: dict[_Group, list[str]] = {}
    for level in LEVELS:
        grouped = tables[f"{level}s"].sort("snapshot").group_by(level).agg(column).sort(level).collect()
        labels |= {(level, str(id)): [" ".join(one.split()) for one in own] for id, own in grouped.rows()}
    return labels


def _heirs(earlier: _Lazy, tables: _Lazy) -> dict[_Group, _Group]:
    """For a group of the earlier last snapshot, today's that shares over half of the papers of the two."""
    heirs: dict[_Group, _Group] = {}
    for level in LEVELS:
        old, new = (
            study["memberships"]
            .filter(pl.col("snapshot") == pl.col("snapshot").max())
            .select("paper", group=level, size=pl.len().over(level))
            .drop_nulls()
            for study in (earlier, tables)
        )
        shared = old.join(new, on="paper").group_by("group", "group_right", "size", "size_right").len()
        alike = shared.filter(3 * pl.col("len") > pl.col("size") + pl.col("size_right")).collect()
        heirs |= {(level, str(one)): (level, str(heir)) for one, heir, *_ in alike.rows()}
    return heirs


def _content(rows: list[Row]) -> list[tuple[object, ...]]:
    return sorted((*row.key, row["rename"], *row.own.items()) for row in rows)
