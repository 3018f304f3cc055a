"""Each theme and area through all its snapshots, with its place in the river and its colour."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product

import polars as pl

from themeline.present.report.colours import hue, shade
from themeline.present.report.order import Tie, line_up
from themeline.present.report.reading import Row, named_in_findings, rows, scan
from themeline.store.data import StudyData

MOST_THEMES = 800
WEAK_SUPPORT = 0.5
_MOST_MOVES = 10_000

Flows = dict[tuple[int, int, int], int]


@dataclass(eq=False)
class Lane:
    """A theme or an area. `states` holds its row of the table for each snapshot that it is in."""

    level: str
    id: int
    states: dict[int, Row] = field(default_factory=dict)
    colour: str = ""

    @property
    def first(self) -> Row:
        return self.states[min(self.states)]

    @property
    def last(self) -> Row:
        return self.states[max(self.states)]

    @property
    def label(self) -> str:
        return str(self.last["label"])

    @property
    def peak(self) -> int:
        return int(max(state["size"] for state in self.states.values()))

    @property
    def link(self) -> str:
        return f"{self.level}/{self.id}"


@dataclass
class Level:
    """The lanes of one level, largest first, and the papers of each (snapshot, source, target)."""

    lanes: dict[int, Lane]
    flows: Flows
    likeness: dict[tuple[int, int], float]

    def arranged(self, lanes: list[Lane], starts: int = 1) -> list[Lane]:
        """The lanes in an order with few crossings, in which those that are alike lie close."""
        # A step is named by its first snapshot. Likeness is a light tie in a step 0, which all run through.
        steps = {
            lane.id: {0, *sorted(lane.states)[:-1]}
            for lane in sorted(lanes, key=lambda lane: -len(lane.states))
        }
        ties = [Tie(*pair, 0, self.likeness[pair]) for pair in product(steps, steps) if pair in self.likeness]
        eldest: dict[int, int] = {}
        for lane in lanes:
            if lane.level == "theme" and (area := lane.last["area"]):
                ties.append(Tie(lane.id, eldest.setdefault(area, lane.id), 0, 1))
            first, last = lane.first, lane.last
            events = (
                (first["parent"], first["born_after"], first),
                (last["absorbed_by"], last["snapshot"], last),
            )
            for other, year, state in events:
                if other in steps:
                    weight = state["size"] ** 0.25
                    ties += Tie(lane.id, other, year, weight), Tie(lane.id, other, 0, weight / 20)
        return [self.lanes[id] for id in line_up(steps, ties, starts)]


def read_levels(study: StudyData) -> dict[str, Level]:
    """The areas in the river's order, and the largest themes."""
    areas, themes = _read_level(study, "area"), _read_level(study, "theme")
    areas.lanes = {lane.id: lane for lane in areas.arranged(list(areas.lanes.values()), starts=6)}
    _paint(areas, {})
    _paint(themes, areas.lanes)
    return {"area": areas, "theme": themes}


def _paint(level: Level, areas: dict[int, Lane]) -> None:
    """A theme takes a shade of its area's colour, and what was absorbed a shade of its absorber's."""
    used: Counter[str] = Counter()
    for lane in sorted(level.lanes.values(), key=lambda lane: -max(lane.states)):
        area, absorber = areas.get(lane.last.get("area", 0)), level.lanes.get(lane.last["absorbed_by"])
        family = kin.colour if (kin := area or absorber) else ""
        lane.colour = shade(family, used[family] + (area is None)) if family else hue(used[family])
        used[family] += 1


def is_weak(support: float | None) -> bool:
    return support is not None and support < WEAK_SUPPORT


def _read_level(study: StudyData, level: str) -> Level:
    if (table := scan(study, f"{level}s")) is None:
        return Level({}, {}, {})
    peaks = table.group_by(level).agg(pl.col("size").max()).sort("size", level, descending=[True, False])
    ids = peaks.collect()[level].to_list()
    held = {*ids[:MOST_THEMES], *_featured_themes(study)} if level == "theme" else set(ids)
    lanes = {id: Lane(level, id) for id in ids if id in held}
    for row in rows(study, f"{level}s", pl.col(level).is_in(list(lanes))):
        lanes[row[level]].states[row["snapshot"]] = row
    kept = (
        (pl.col("level") == level) & pl.col("source").is_in(list(lanes)) & pl.col("target").is_in(list(lanes))
    )
    main = pl.any_horizontal(
        pl.col("papers") == pl.col("papers").max().over("snapshot", end) for end in ("source", "target")
    )
    large = pl.col("papers").rank("ordinal", descending=True) <= _MOST_MOVES
    flows = {
        (row["snapshot"], row["source"], row["target"]): row["papers"]
        for row in rows(study, "flows", kept, main | large)
    }
    likeness = {
        (row["source"], row["target"]): row["similarity"] / 4
        for row in rows(
            study,
            "theme_links",
            kept & (pl.col("source") != pl.col("target")),
            pl.col("similarity").rank("ordinal", descending=True).over("snapshot", "source") <= 2,
        )
    }
    return Level(lanes, flows, likeness)


def _featured_themes(study: StudyData) -> list[int]:
    """Themes that the page must hold however small they are."""
    emerging = rows(
        study,
        "emergence",
        (pl.col("level") == "theme") & (pl.col("trend") == "emerging"),
        pl.col("low").rank("ordinal", descending=True) <= MOST_THEMES // 8,
    )
    return [*named_in_findings(study, "theme"), *(row["id"] for row in emerging)]
