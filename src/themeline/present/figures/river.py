"""The river of themes: where each lane stands at each snapshot."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import polars as pl

from themeline.core.wording import period
from themeline.graph.stacking import stack
from themeline.present.figures.bands import THINNEST, Spans, bands
from themeline.present.figures.figure import Figure, vega_spec
from themeline.present.figures.lanes import Lane, Level
from themeline.present.reading import Row, table
from themeline.store.data import StudyData

_DEPTH = 500
# Of the lanes that ended, only the largest are named, lest their names crowd out the living.
_ENDED_NAMES = 4
_LINE, _GAP = 14, 2


def _rivers(study: StudyData, levels: dict[str, Level]) -> Iterator[tuple[str, str, list[Lane]]]:
    """Each river's name and title, and its lanes from top to bottom."""
    for (name,), river in table(study, "rivers").group_by("river", maintain_order=True):
        level, drawn = levels[river["level"][0]], 0
        if name.startswith("area-"):
            title = f"Themes of “{levels['area'].lanes[int(name.removeprefix('area-'))].label}”"
        elif river.height < len(level.lanes):
            title = f"The {river.height} largest themes"
        else:
            title = f"{name.capitalize()} through time"
        for part, ids in river.group_by("part", maintain_order=True).agg("id").rows():
            ranks = f", {drawn + 1} to {drawn + len(ids)} of {river.height} by size"
            key = name if part == 1 else f"{name}-part-{part}"
            yield key, title if len(ids) == river.height else title + ranks, [level.lanes[id] for id in ids]
            drawn += len(ids)


def river_figures(study: StudyData, levels: dict[str, Level], snapshots: list[Row]) -> dict[str, Figure]:
    """Every river twice: with all papers, and with each period's new ones."""
    spec, figures = vega_spec("river"), {}
    for name, title, lanes in _rivers(study, levels):
        level = lanes[0].level
        columns = (level, "label", "snapshot", "size", "new_papers", "support", "parent", "absorbed_by")
        states = [state for lane in lanes for state in lane.states.values()]
        data = pl.DataFrame({column: [state[column] for state in states] for column in columns})
        for suffix, measure in (("", "size"), ("-new", "new_papers")):
            shapes = _shapes(levels[level], lanes, snapshots, measure)
            figures[f"river-{name}{suffix}"] = Figure(title, _caption(shapes, measure), data, spec, shapes)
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


def _shapes(level: Level, lanes: list[Lane], snapshots: list[Row], measure: str) -> dict[str, list[Row]]:
    years = [row["snapshot"] for row in snapshots]
    counts = [{lane.id: lane.states[y][measure] for lane in lanes if y in lane.states} for y in years]
    depth = min(_DEPTH, 150 + 30 * len(lanes))
    scale = depth / max(1, *(sum(column.values()) for column in counts))
    ended = sorted((lane for lane in lanes if lane.id not in counts[-1]), key=lambda lane: -lane.peak)
    named = [lane for lane in lanes if lane not in ended[max(_ENDED_NAMES, 12 - len(counts[-1])) :]]
    lines = {lane.id: _lines(lane.label) for lane in named}
    room = {id: _LINE * max(len(wide), (len(narrow) + 1) // 2) for id, (wide, narrow) in lines.items()}
    spans = _spans(lanes, years, counts, scale, room)
    new = "" if measure == "size" else "?new"
    return {
        "columns": [
            {"column": column, "text": period(row["since"], row["snapshot"]) if new else str(row["snapshot"])}
            for column, row in enumerate(snapshots)
        ],
        "nodes": [
            {"column": column, "y": spans[column][lane.id][0], "h": spans[column][lane.id][1]}
            | {"colour": lane.colour, "link": f"papers/{lane.link}/{year}{new}"}
            for column, year in enumerate(years)
            for lane in lanes
            if year in lane.states
        ],
        "bands": bands(level, lanes, years, spans, 0 if new else scale),
        "labels": [
            {
                "y": spans[-1][lane.id][0] + spans[-1][lane.id][1] / 2,
                "text": lines[lane.id][0],
                "narrow": lines[lane.id][1],
                "link": lane.link,
                "papers": counts[-1].get(lane.id),
            }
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


def _spans(
    lanes: list[Lane], years: list[int], counts: list[dict[int, int]], scale: float, room: dict[int, int]
) -> list[Spans]:
    """Each lane's top and height in each column. A named one that ended stays, with no height."""

    def height(lane: Lane, year: int, count: dict[int, int]) -> float:
        if lane.id in count:
            return max(THINNEST, count[lane.id] * scale)
        return 0 if lane.id in room and min(lane.states) <= year else np.nan

    heights = np.array(
        [[height(lane, *column) for lane in lanes] for column in zip(years, counts, strict=True)]
    )
    tops = stack(heights, np.array([room.get(lane.id, 0) for lane in lanes]), _GAP) + _LINE
    return [
        {lane.id: (round(y, 1), round(h, 1)) for lane, (y, h) in zip(lanes, column, strict=True) if h >= 0}
        for column in np.dstack([tops, heights]).tolist()
    ]
