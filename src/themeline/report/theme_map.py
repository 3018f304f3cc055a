"""The map of themes: one figure a snapshot, all on the same layout and the same scale."""

import textwrap

import numpy as np
import polars as pl

from themeline.report.figure import Figure, vega_spec
from themeline.report.lanes import Level, is_weak
from themeline.report.reading import Row, period, rows
from themeline.study import Study

MOST_CIRCLES = 300
_LINKS_EACH = 2
_ASPECT = 2 / 3
# Circles are enlarged towards this share of the map, since the layout also keeps room for themes that ended.
_COVER = 0.16


def map_figures(study: Study, levels: dict[str, Level], snapshots: list[Row]) -> dict[str, Figure]:
    spec, figures = vega_spec("map"), {}
    for name, level in levels.items():
        shown = list(level.lanes)[:MOST_CIRCLES]
        places = _fitted(rows(study, "layout", pl.col("level") == name, pl.col("id").is_in(shown)))
        if len(places) < 2:
            continue
        links = rows(
            study,
            "theme_links",
            (pl.col("level") == name) & (pl.col("source") != pl.col("target")),
            pl.col("source").is_in(list(places)) & pl.col("target").is_in(list(places)),
            pl.any_horizontal(
                pl.col("similarity").rank("ordinal", descending=True).over("snapshot", end) <= _LINKS_EACH
                for end in ("source", "target")
            ),
        )
        lanes = [level.lanes[id] for id in shown if id in places]
        living = sum(places[lane.id][2] ** 2 for lane in lanes if snapshots[-1]["snapshot"] in lane.states)
        swell = min(2.0, max(1.0, (_COVER * _ASPECT / np.pi / (living or 1)) ** 0.5))
        for snapshot in snapshots:
            year = snapshot["snapshot"]
            present = [(lane, lane.states[year]) for lane in lanes if year in lane.states]
            present.sort(key=lambda pair: -pair[1]["size"])
            circles = [
                {"x": places[lane.id][0], "y": places[lane.id][1], "colour": lane.colour, "link": lane.link}
                | {
                    "r": round(swell * places[lane.id][2] * (state["size"] / lane.peak) ** 0.5, 4),
                    "weak": is_weak(state["support"]),
                }
                | {"core": round(swell * places[lane.id][2] * (state["new_papers"] / lane.peak) ** 0.5, 4)}
                | {"text": _wrapped(state["label"])}
                for lane, state in present
            ]
            if not circles:
                continue
            for circle, scale in zip(circles, label_scales(circles), strict=True):
                circle |= {"shown_from": scale, "reach": round(max(map(_width, circle["text"])) / 2)}
            now = [link for link in links if link["snapshot"] == year]
            areas = {state["area"] for _, state in present} if name == "theme" else set()
            shapes = {
                "circles": circles,
                "links": [
                    {
                        "ends": places[link["source"]][:2] + places[link["target"]][:2],
                        "weight": round(link["similarity"], 4),
                    }
                    for link in now
                ],
                "areas": [
                    {"id": area.id, "label": area.states.get(year, area.last)["label"], "colour": area.colour}
                    for area in levels["area"].lanes.values()
                    if area.id in areas
                ],
            }
            data = pl.DataFrame(
                {name: lane.id, "x": places[lane.id][0], "y": places[lane.id][1]}
                | {column: state[column] for column in ("label", "size", "new_papers", "support")}
                for lane, state in present
            )
            tie = "citations" if any(link["citations"] for link in now) else "what their papers share"
            caption = (
                f"A circle’s area is the {name}’s papers, and its darker core those of "
                f"{period(snapshot['since'], year)}. Lines join each {name} to those closest to it by {tie}. "
                "Names that would overlap are left to the larger circle."
            )
            if len(level.lanes) > MOST_CIRCLES:
                caption += f" Only the {MOST_CIRCLES} largest are drawn."
            figures[f"map-{name}s-{year}"] = Figure(
                f"Map of the {name}s in {year}", caption, data, spec, shapes
            )
    return figures


def _wrapped(label: str) -> list[str]:
    """A line for each phrase of the label, where they fit."""
    phrases = label.replace("; ", ";\n").splitlines()
    return [line for phrase in phrases for line in textwrap.wrap(phrase, 22)][:5] or [""]


def _fitted(layout: list[Row]) -> dict[int, list[float]]:
    """Each circle's centre and largest radius, on a map around the origin that is one unit wide."""
    if not layout:
        return {}
    circles = np.array([(row["x"], row["y"], row["radius"]) for row in layout], float)
    centres, radii = circles[:, :2], circles[:, 2:]
    low, high = (centres - radii).min(0), (centres + radii).max(0)
    centres -= (low + high) / 2
    circles /= ((high - low) / (1, _ASPECT)).max()
    return {row["id"]: circle for row, circle in zip(layout, circles.round(4).tolist(), strict=True)}


def label_scales(circles: list[Row]) -> list[int]:
    """For each label, the width of the map in pixels from which it is clear of all before it that show.

    Zooming in thus only ever adds labels, and none overlap at any size of screen.

    >>> label_scales([{"x": 0, "y": 0, "text": ["ab"]}, {"x": 0, "y": 0.125, "text": ["cd"]}])
    [0, 144]
    """
    points = np.array([(circle["x"], circle["y"]) for circle in circles], float)
    boxes = np.array([(max(map(_width, c["text"])) + 8, 13 * len(c["text"]) + 5) for c in circles])
    apart = np.maximum(np.abs(points[:, None] - points), 1e-6)
    clear = ((boxes[:, None] + boxes) / 2 / apart).min(axis=2)
    scales = np.zeros(len(circles))
    for label in range(1, len(circles)):
        needed = clear[label, :label]
        scales[label] = needed[needed > scales[:label]].max(initial=0)
    return [int(scale) for scale in np.ceil(scales)]


def _width(line: str) -> float:
    """No less than the pixels that a line of a label takes."""
    return sum(
        3.8 if c in " ,-./:'fijlrtI" else 6.5 if c.islower() and c not in "mw" else 10 if c < "\u1100" else 12
        for c in line
    )
