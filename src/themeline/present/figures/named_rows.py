"""Charts with a name beside each row. Names are broken into lines, and rows are as high as those need."""

import textwrap
from itertools import accumulate
from unicodedata import east_asian_width

import polars as pl

from themeline.present.figures.charts import chart, keyed, layer, number
from themeline.present.figures.colours import GREY, ORANGE
from themeline.present.figures.figure import RULE, Spec

# Beyond this height rows are packed, so that the figure fits on a page with its axes and keys.
_MOST_HEIGHT = 640
# The keys and the axis's title may be wider than what the names leave, so they reach under those.
_FROM_THE_RIGHT = {
    "legend": {"layout": {"direction": "vertical", "anchor": "end"}},
    "axisX": {"titleAnchor": {"expr": "compact ? 'end' : 'middle'"}},
}
# The `y` of a layer, and that of cells which fill their rows.
ROW = {"field": "_y", "type": "quantitative", "scale": None, "axis": None}
CELLS = {"y": ROW | {"field": "_top"}, "y2": {"field": "_bottom"}}
# A row's `label`, with a star if its support is `weak`.
STARRED = pl.col("label") + pl.when("weak").then(pl.lit(" *")).otherwise(pl.lit(""))


def named_rows(*layers: Spec, names: pl.Series, width: int = 640, key_lines: int = 0) -> Spec:
    """A chart of a row for each of the `names`, which is a column of its data. They keep their order."""
    each = names.unique(maintain_order=True).to_list()
    most = _MOST_HEIGHT - 10 * key_lines
    layouts = {"wide": _laid_out(each, 12, 290, most), "narrow": _laid_out(each, 10, 160, most)}
    derived = {
        "_row": f"indexof(names, datum.{names.name})",
        "_y": "rows.middles[datum._row]",
        "_top": "datum._y - rows.least / 2 + 1",
        "_bottom": "datum._y + rows.least / 2 - 1",
    }
    spec = chart(*layers, _names(), width=width)
    spec["params"] = [
        *(param for param in spec["params"] if param["name"] != "height"),
        *({"name": name, "value": value} for name, value in (layouts | {"names": each}).items()),
        {"name": "rows", "expr": "compact ? narrow : wide"},
        {"name": "height", "expr": "rows.height"},
    ]
    steps = [{"calculate": value, "as": name} for name, value in derived.items()]
    return spec | {"transform": [*steps, {"filter": "datum._row >= 0"}], "config": _FROM_THE_RIGHT}


def row_lines() -> Spec:
    """Lines that lead the eye from a name to marks that lie far from it."""
    return _once_a_row({"type": "rule", "color": RULE, "aria": False}, {"y": ROW})


def scores(data: pl.DataFrame, field: str, title: str) -> Spec:
    """A back-test's bar for each `name`, with its value beside it."""
    x, look = number(field, title), keyed({"Forecast": ORANGE, "Simple rule": GREY}, ("#333333", "#b3b3b3"))
    kind = {"calculate": "datum.method == 'forecast' ? 'Forecast' : 'Simple rule'", "as": "series"}
    value = {"y": ROW, "x": x | {"field": "_end"}, "text": {"field": field, "format": ".2f"}}
    end = {"calculate": f"max(0, datum.{field})", "as": "_end"}
    marks = (
        row_bars({"x": x, **look}) | {"transform": [kind]},
        layer("text", value, align="left", dx=5) | {"transform": [end]},
    )
    padding = {"left": 5, "top": 5, "right": 32, "bottom": 5}
    return named_rows(*marks, names=data["name"], width=480) | {"padding": padding}


def row_bars(encoding: Spec, height: int = 11, **style: object) -> Spec:
    return layer("bar", {"y": ROW, **encoding}, orient="horizontal", height=height, **style)


def _names() -> Spec:
    mark = {"type": "text", "align": "right", "baseline": "middle", "x": -8}
    sizes = {
        "fontSize": {"expr": "rows.size"},
        "lineHeight": {"expr": "rows.size + 1"},
        "text": {"expr": "rows.lines[datum._row]"},
        "dy": {"expr": "(1 - length(rows.lines[datum._row])) * (rows.size + 1) / 2"},
    }
    return _once_a_row(mark | sizes, {"y": ROW})


def _once_a_row(mark: Spec, encoding: Spec) -> Spec:
    counting = {"window": [{"op": "row_number", "as": "_nth"}], "groupby": ["_row"]}
    return {"transform": [counting, {"filter": "datum._nth == 1"}], "mark": mark, "encoding": encoding}


def _laid_out(names: list[str], size: int, room: int, most: int) -> Spec:
    """Rows for text of that `size` in so much `room`, if possible of `most` pixels in all."""
    lines = [broken(name, room / size) for name in names]
    heights = [max(map(len, lines)) * (size + 1) + 8] * len(names)
    if sum(heights) > most or max(map(len, lines)) > 2:
        packed = [len(own) * (size + 1) + 2 for own in lines]
        gap = min(max(0, most - sum(packed)) // len(names), 6)
        heights = [height + gap for height in packed]
    middles = [end - height / 2 + 2 for end, height in zip(accumulate(heights), heights, strict=True)]
    return {
        "size": size,
        "lines": lines,
        "middles": middles,
        "least": min(heights),
        "height": sum(heights) + 4,
    }


def broken(name: str, ems: float) -> list[str]:
    """Lines of about that many ems. The chart measures them, and takes what room they leave.

    >>> broken("journal of wildlife management", 16), broken("JOURNAL OF WILDLIFE MANAGEMENT", 16)
    (['journal of wildlife management'], ['JOURNAL OF WILDLIFE', 'MANAGEMENT'])
    """
    length = sum(1 if east_asian_width(sign) == "W" else 0.68 if sign.isupper() else 0.46 for sign in name)
    # The star of weak support stays with its word.
    kept = name.replace(" *", "\N{NO-BREAK SPACE}*")
    return textwrap.wrap(kept, int(ems * len(name) / length)) if name.strip() else [""]
