"""The rivers: one of the areas, one of the largest themes, and one of each area's themes."""

import math
from collections import defaultdict
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

import polars as pl

from themeline.analyses.findings import named_in
from themeline.analyses.rivers.order import Tie, line_up
from themeline.analyses.themes.tables import ID, LEVEL
from themeline.core.tables import Table, integer, text

MOST_THEMES = 800
LANES_A_RIVER = 36
RIVER_LANES = Table(
    "rivers",
    f"A theme's or an area's lane in a river. Of the themes, only the {MOST_THEMES} largest, the clearest "
    "emerging ones, the busiest fronts and those of the findings have one.",
    river=text("areas, themes, or area-12 for the themes of that area"),
    part=integer(f"From 1. A river of over {LANES_A_RIVER} themes is drawn in parts, the largest first"),
    place=integer("From 1 at the top, in an order in which few bands cross"),
    level=LEVEL,
    id=ID,
)

# The similarity of (source, target), for each source's two closest.
Likeness = dict[tuple[int, int], float]


class _Lane(NamedTuple):
    id: int
    snapshots: list[int]
    sizes: list[int]
    parent: int | None
    born_after: int
    absorbed_by: int | None
    area: int


def arrange_rivers(
    themes: pl.DataFrame,
    areas: pl.DataFrame,
    theme_links: pl.DataFrame,
    emergence: pl.DataFrame,
    findings: pl.DataFrame,
) -> pl.DataFrame:
    """The table `rivers`."""
    emerging = emergence.filter(level="theme", trend="emerging")
    emerging = emerging.filter(pl.col("low").rank("ordinal", descending=True) <= MOST_THEMES // 8)
    fronts = emergence.filter(level="theme").drop_nulls("took_off")
    fronts = fronts.filter(pl.col("papers").rank("ordinal", descending=True) <= MOST_THEMES // 8)
    featured = {*named_in(findings, "theme"), *emerging["id"], *fronts["id"]}
    drawn = [
        lane for rank, lane in enumerate(_lanes(themes, "theme")) if rank < MOST_THEMES or lane.id in featured
    ]
    area_lanes = {lane.id: lane for lane in _lanes(areas, "area")}
    rows = []
    if area_lanes:
        order = _ordered(list(area_lanes.values()), closest_pairs(theme_links, "area", area_lanes), starts=6)
        rows += [("areas", 1, place, "area", id) for place, id in enumerate(order, 1)]
    likeness = closest_pairs(theme_links, "theme", [lane.id for lane in drawn])
    for river, lanes in _theme_rivers(drawn, area_lanes).items():
        parts = math.ceil(len(lanes) / LANES_A_RIVER)
        for part in range(parts):
            order = _ordered(lanes[part * len(lanes) // parts : (part + 1) * len(lanes) // parts], likeness)
            rows += [(river, part + 1, place, "theme", id) for place, id in enumerate(order, 1)]
    return RIVER_LANES.from_rows(rows)


def _lanes(states: pl.DataFrame, level: str) -> list[_Lane]:
    """Each theme or area through its snapshots, the largest first. An area's `area` is itself."""
    lanes = states.sort("snapshot").group_by(id=level)
    birth, end = pl.first("parent", "born_after"), pl.last("absorbed_by", "area")
    ranked = lanes.agg("snapshot", "size", birth, end).sort(-pl.col("size").list.max(), "id")
    return [_Lane(*row) for row in ranked.rows()]


def _theme_rivers(themes: list[_Lane], areas: dict[int, _Lane]) -> dict[str, list[_Lane]]:
    """Every theme is in some river. One whose area has ended goes with the area that absorbed it."""
    if not areas:
        return {"themes": themes}
    homes: dict[int, list[_Lane]] = defaultdict(list)
    for theme in themes:
        home = theme.area
        while (absorber := areas[home].absorbed_by) is not None:
            home = absorber
        homes[home].append(theme)
    return {"themes": themes[:LANES_A_RIVER]} | {f"area-{id}": homes[id] for id in sorted(homes)}


def closest_pairs(links: pl.DataFrame, level: str, ids: Collection[int]) -> Likeness:
    between = pl.all_horizontal(pl.col("source", "target").is_in(list(ids)))
    links = links.filter(between, pl.col("source") != pl.col("target"), level=level)
    closest = links.filter(
        pl.col("similarity").rank("ordinal", descending=True).over("snapshot", "source") <= 2
    )
    return {
        (source, target): value for source, target, value in closest["source", "target", "similarity"].rows()
    }


def _ordered(lanes: list[_Lane], likeness: Likeness, starts: int = 1) -> list[int]:
    """An order with few crossings, in which lanes that are alike, or of one area, lie close."""
    # A step is named by its first snapshot. Likeness is a light tie in a step 0, which all run through.
    steps = {
        lane.id: {0, *lane.snapshots[:-1]} for lane in sorted(lanes, key=lambda lane: -len(lane.snapshots))
    }
    ties = [Tie(*pair, 0, likeness[pair] / 4) for pair in product(steps, steps) if pair in likeness]
    largest: dict[int, int] = {}
    for lane in lanes:
        if lane.area and largest.setdefault(lane.area, lane.id) != lane.id:
            ties.append(Tie(lane.id, largest[lane.area], 0, 1))
        birth = lane.parent, lane.born_after, lane.sizes[0]
        end = lane.absorbed_by, lane.snapshots[-1], lane.sizes[-1]
        for other, step, size in (birth, end):
            if other in steps:
                ties += Tie(lane.id, other, step, size**0.25), Tie(lane.id, other, 0, size**0.25 / 20)
    return line_up(steps, ties, starts)
