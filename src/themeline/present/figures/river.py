"""The rivers: today's themes and areas year by year, and the classification snapshot by snapshot."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from themeline.analyses.rivers.steps import by_step
from themeline.core.wording import counted, gaps, listed, period
from themeline.graph.stacking import spread
from themeline.present.figures.figure import Figure, caption_of, vega_spec
from themeline.present.figures.lanes import Lane, Level, is_weak
from themeline.present.figures.names import name_room, names_of
from themeline.present.figures.snapshot_river import snapshot_figures
from themeline.present.reading import Row, table
from themeline.store.data import StudyData

_DEPTH = 520
# The bands run on a little before their first year and after their last, so that one year has a length.
MARGIN, _INTO_A_GAP = 0.15, 0.4


def river_figures(study: StudyData, levels: dict[str, Level], snapshots: list[Row]) -> dict[str, Figure]:
    """Every river by year, and then twice by snapshot."""
    spec, steps, figures = vega_spec("river"), table(study, "river_steps"), {}
    shares = {name: by_step(table(study, "shares", pl.col("level") == name), steps) for name in levels}
    on_years = pooling(study, steps)
    today = {
        name: level.of_snapshot(snapshots[-1]["snapshot"]) for name, level in levels.items() if snapshots
    }
    for name, title, lanes in _rivers(study, today):
        data = shares[lanes[0].level].filter(pl.col("id").is_in([lane.id for lane in lanes]))
        figures[f"river-{name}"] = _by_year(title, lanes, data, steps, spec, on_years)
    for name, title, lanes in _rivers(study, levels):
        for suffix, figure in snapshot_figures(title, levels[lanes[0].level], lanes, snapshots).items():
            figures[f"river-{name}-{suffix}"] = figure
    return figures


def _rivers(study: StudyData, levels: dict[str, Level]) -> Iterator[tuple[str, str, list[Lane]]]:
    """Each river's name and title, and its lanes from top to bottom, as far as the `levels` have them."""
    for (name,), whole in table(study, "rivers").group_by("river", maintain_order=True):
        level, drawn = levels[whole["level"][0]], 0
        river = whole.filter(pl.col("id").is_in(list(level.lanes)))
        if river.is_empty():
            continue
        if name.startswith("area-"):
            title = f"Themes of “{levels['area'].lanes[int(name.removeprefix('area-'))].label}”"
        elif river.height < len(level.lanes):
            title = f"The {river.height} largest themes"
        else:
            title = f"The {name}"
        for part, ids in enumerate(river.group_by("part", maintain_order=True).agg("id")["id"].to_list(), 1):
            ranks = f", {drawn + 1} to {drawn + len(ids)} of {river.height} by size"
            key = name if part == 1 else f"{name}-part-{part}"
            yield key, title if len(ids) == river.height else title + ranks, [level.lanes[id] for id in ids]
            drawn += len(ids)


def _by_year(
    title: str,
    lanes: list[Lane],
    data: pl.DataFrame,
    steps: pl.DataFrame,
    spec: Row,
    on_years: dict[str, bool],
) -> Figure:
    level, labels = lanes[0].level, {lane.id: lane.label for lane in lanes}
    ranks = np.argsort(np.argsort(list(labels)))
    shares = data["share"].to_numpy().reshape(len(lanes), -1)[ranks]
    names = {lane.id: lane.label + "*" * is_weak(lane.last["support"]) for lane in lanes}
    room = np.array(list(map(name_room, names.values())))
    depth, widest = max(min(_DEPTH, 150 + 30 * len(lanes)), room.sum()), shares.sum(0).max() or 1
    heights = shares * depth / widest
    tops = heights.cumsum(0) - heights + (depth - heights.sum(0)) / 2
    ends = tops[:, -1] + heights[:, -1] / 2
    shapes: dict[str, list[Row]] = {
        "steps": [{"year": year, "step": step} for year, step in stations(steps).items()],
        "bands": [
            {"link": lane.link, "colour": lane.colour, "weak": is_weak(lane.last["support"])}
            | {"top": top.round(1).tolist(), "bottom": (top + height).round(1).tolist()}
            | {
                "end": round(end, 1),
                "y": round(y, 1),
                "papers": lane.last["size"],
                **names_of(names[lane.id]),
            }
            for lane, top, height, end, y in zip(
                lanes, tops, heights, ends.tolist(), spread(ends, room, depth).tolist(), strict=True
            )
        ],
        "key": [scale_bar(depth / widest, 30) | {"depth": float(depth)}],
    }
    sentences = {
        f"A band is the share of each year’s papers that is in one of today’s {level}s.": True,
        **on_years,
        "A number after a name is its papers of all years.": True,
        "A pale band, with a star, has weak support.": any(band["weak"] for band in shapes["bands"]),
    }
    data = data.select(
        pl.col("id").alias(level),
        pl.col("id").replace_strict(labels).alias("label"),
        pl.exclude("id", "drawn_from"),
    )
    return Figure(f"{title}, year by year", caption_of(sentences), data, spec, shapes)


def stations(steps: pl.DataFrame) -> dict[float, int | None]:
    """The years at which the bands have each step's heights, or none. They are level through pooled years."""
    spans = steps["drawn_from", "last_year"].rows()
    years: dict[float, int | None] = {year: step for step, span in enumerate(spans) for year in span}
    for first, last in _blanks(steps):
        years[first - 1 + _INTO_A_GAP], years[last + 1 - _INTO_A_GAP] = years[first - 1], years[last + 1]
        years[first] = years[last] = None
    years |= {spans[0][0] - MARGIN: 0, spans[-1][1] + MARGIN: len(spans) - 1}
    return dict(sorted(years.items()))


def _years(steps: pl.DataFrame) -> list[int]:
    return [
        year for first, last in steps["first_year", "last_year"].rows() for year in range(first, last + 1)
    ]


def _blanks(steps: pl.DataFrame) -> list[tuple[int, int]]:
    return gaps(_years(steps))


def pooling(study: StudyData, steps: pl.DataFrame, since: float = 0) -> dict[str, bool]:
    """A caption's sentences on the years that are drawn as one, and on those that are not drawn."""
    spans = steps.filter(pl.col("last_year") >= since)["first_year", "last_year"].rows()
    pooled = [period(*span) for span in spans if span[0] < span[1]]
    blank = [period(*span) for span in _blanks(steps) if span[1] >= since]
    undrawn = (pl.col("year") >= since) & ~pl.col("year").is_in(_years(steps))
    strays = int(table(study, "shares", pl.col("level") == "theme", undrawn)["papers"].sum())
    return {
        f"Years with few papers are pooled: {listed(pooled, most=6)}.": bool(pooled),
        f"Years with {'few or ' * bool(strays)}no papers are blank: {listed(blank, most=6)}.": bool(blank),
        f"The picture leaves out {counted(strays, 'paper')} of scattered years.": bool(strays),
    }


def scale_bar(scale: float, longest: float) -> Row:
    """The largest round share that is drawn no longer than `longest`, if all papers are drawn `scale` long.

    >>> scale_bar(400, 30)
    {'length': 20.0, 'text': '5% of a year’s papers'}
    """
    rounds = (step * 10.0**power for power in range(1, -7, -1) for step in (5, 2, 1))
    share = next(share for share in rounds if share * scale <= 100 * longest)
    return {"length": round(float(share * scale / 100), 1), "text": f"{share:g}% of a year’s papers"}
