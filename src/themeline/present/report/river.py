"""The river of themes: which lanes are drawn together, and where each stands at each snapshot."""

import math
import textwrap
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from themeline.present.report.bands import THINNEST, Spans, bands
from themeline.present.report.figure import Figure, vega_spec
from themeline.present.report.lanes import Lane, Level
from themeline.present.report.reading import Row, period

LANES_A_RIVER = 36
_DEPTH = 500
# Of the lanes that ended, only the largest are named, lest their names crowd out the living.
_ENDED_NAMES = 4
_LINE, _GAP = 14, 2


@dataclass(frozen=True)
class River:
    """Which lanes are drawn together, from top to bottom."""

    title: str
    level: Level
    lanes: list[Lane]


def rivers(levels: dict[str, Level]) -> dict[str, River]:
    """The areas, each area's themes, and the themes by size, so that every theme is in some river."""
    areas, themes = levels["area"], levels["theme"]
    found = {"areas": River("Areas through time", areas, list(areas.lanes.values()))} if areas.lanes else {}
    everything = list(themes.lanes.values())
    found |= _paged(
        "themes", "Themes through time", themes, everything[: LANES_A_RIVER if areas.lanes else None]
    )
    if len(everything) > LANES_A_RIVER and areas.lanes:
        found["themes"] = River(f"The {LANES_A_RIVER} largest themes", themes, found["themes"].lanes)
    homes: dict[int, list[Lane]] = defaultdict(list)
    for lane in everything if areas.lanes else ():
        area = areas.lanes[lane.last["area"]]
        while area.last["absorbed_by"] is not None:
            area = areas.lanes[area.last["absorbed_by"]]
        homes[area.id].append(lane)
    for id, inside in sorted(homes.items()):
        found |= _paged(f"area-{id}", f"Themes of “{areas.lanes[id].label}”", themes, inside)
    return found


def _paged(name: str, title: str, level: Level, lanes: list[Lane]) -> dict[str, River]:
    """The lanes in as few rivers as will hold them, all about equally full."""
    pages, count = {}, math.ceil(len(lanes) / LANES_A_RIVER)
    for page in range(count):
        start, stop = page * len(lanes) // count, (page + 1) * len(lanes) // count
        ranks = f", {start + 1} to {stop} of {len(lanes)} by size" * (count > 1)
        pages[name + f"-part-{page + 1}" * (page > 0)] = River(
            title + ranks, level, level.arranged(lanes[start:stop])
        )
    return pages


def river_figures(levels: dict[str, Level], snapshots: list[Row]) -> dict[str, Figure]:
    """Every river twice: with all papers, and with each period's new ones."""
    spec, figures = vega_spec("river"), {}
    for name, river in rivers(levels).items():
        level = river.lanes[0].level
        columns = (level, "label", "snapshot", "size", "new_papers", "support", "parent", "absorbed_by")
        states = [state for lane in river.lanes for state in lane.states.values()]
        data = pl.DataFrame({column: [state[column] for state in states] for column in columns})
        for suffix, measure in (("", "size"), ("-new", "new_papers")):
            shapes = _shapes(river, snapshots, measure)
            figures[f"river-{name}{suffix}"] = Figure(
                river.title, _caption(shapes, measure), data, spec, shapes
            )
    return figures


def _caption(shapes: dict[str, list[Row]], measure: str) -> str:
    kinds = {band["kind"] for band in shapes["bands"]}
    parts = {
        "Width is all papers up to the year.": measure == "size",
        "Width is the papers published in each period.": measure != "size",
        "A band that leaves another broke away from it.": "breakaway" in kinds,
        "A band that runs into another was absorbed.": "absorption" in kinds,
        "One that starts or ends in a point has no partner in this picture.": kinds & {"birth", "end"},
        "Dotted lines lead to the names of the largest that ended.": "trail" in kinds,
        "Faint ribbons are papers that moved.": "move" in kinds,
        "Pale, dashed stretches have weak support.": any(band["weak"] for band in shapes["bands"]),
    }
    return " ".join(part for part, applies in parts.items() if applies)


def _shapes(river: River, snapshots: list[Row], measure: str) -> dict[str, list[Row]]:
    years = [row["snapshot"] for row in snapshots]
    counts = [{lane.id: lane.states[y][measure] for lane in river.lanes if y in lane.states} for y in years]
    depth = min(_DEPTH, 150 + 30 * len(river.lanes))
    scale = depth / max(1, *(sum(column.values()) for column in counts))
    ended = sorted((lane for lane in river.lanes if lane.id not in counts[-1]), key=lambda lane: -lane.peak)
    named = [lane for lane in river.lanes if lane not in ended[max(_ENDED_NAMES, 12 - len(counts[-1])) :]]
    lines = {lane.id: _lines(lane.label) for lane in named}
    room = {id: _LINE * max(len(wide), (len(narrow) + 1) // 2) for id, (wide, narrow) in lines.items()}
    spans = _stack(river.lanes, years, counts, scale, room)
    new = "?new" * (measure != "size")
    return {
        "columns": [
            {"column": column, "text": period(row["since"], row["snapshot"]) if new else str(row["snapshot"])}
            for column, row in enumerate(snapshots)
        ],
        "nodes": [
            {"column": column, "y": spans[column][lane.id][0], "h": spans[column][lane.id][1]}
            | {"colour": lane.colour, "link": f"papers/{lane.link}/{year}{new}"}
            for column, year in enumerate(years)
            for lane in river.lanes
            if year in lane.states
        ],
        "bands": bands(river.level, river.lanes, years, spans, 0 if new else scale),
        "labels": [
            {
                "y": spans[-1][lane.id][0] + spans[-1][lane.id][1] / 2,
                "text": lines[lane.id][0],
                "narrow": lines[lane.id][1],
                "link": lane.link,
            }
            | {"papers": counts[-1].get(lane.id)}
            for lane in named
        ],
    }


@lru_cache(1024)
def _lines(label: str) -> tuple[list[str], ...]:
    """The label as it is set on a laptop, and on a phone."""
    return tuple(
        textwrap.wrap(label, letters, max_lines=most, placeholder="…") or [""]
        for letters, most in ((52, 3), (30, 6))
    )


def _stack(
    lanes: list[Lane], years: list[int], counts: list[dict[int, int]], scale: float, room: dict[int, int]
) -> list[Spans]:
    """Each lane's top and height in each column. A named lane that has ended keeps its place, with no height.

    The last column leaves `room` for every label. Each earlier one is shifted to where its lanes bend least.
    """
    columns: list[Spans] = []
    for year, count in zip(reversed(years), reversed(counts), strict=True):
        spans, top = {}, 0.0
        for lane in lanes:
            if lane.id in count or (lane.id in room and min(lane.states) <= year):
                height = max(THINNEST, count[lane.id] * scale) if lane.id in count else 0
                slot = max(height, 0 if columns else room[lane.id])
                spans[lane.id] = (top + (slot - height) / 2, height)
                top += slot + _GAP
        if columns and (going_on := [(*spans[id], *columns[-1][id]) for id in spans if id in columns[-1]]):
            bend = sum((h + 1) * (y_next + h_next / 2 - y - h / 2) for y, h, y_next, h_next in going_on)
            shift = bend / sum(h + 1 for _, h, _, _ in going_on)
            spans = {id: (y + shift, h) for id, (y, h) in spans.items()}
        columns.append(spans)
    highest = min(y for spans in columns for y, _ in spans.values()) - _LINE
    return [{id: (round(y - highest, 1), round(h, 1)) for id, (y, h) in c.items()} for c in reversed(columns)]
