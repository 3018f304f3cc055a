"""Where each group is strong, early or absent, and how the hierarchy of its concepts grew."""

import polars as pl

from themeline.analyses.comparison.tables import DRAWS
from themeline.present.figures.charts import (
    OBSERVED,
    bands,
    chart,
    counted,
    guide,
    key,
    layer,
    number,
    ratio,
    series,
    toned,
    whole,
    with_axis,
)
from themeline.present.figures.colours import BLUE, GREEN, GREY, ORANGE
from themeline.present.figures.figure import INK, Figure, Spec, caption_of
from themeline.present.figures.lanes import Level, is_weak
from themeline.present.figures.named_rows import CELLS, ROW, STARRED, broken, named_rows, row_bars
from themeline.present.reading import Row, table
from themeline.stats.intervals import CONFIDENCE
from themeline.store.data import StudyData

_UNCLEAR, _RANDOM = "no clear difference", "Random sets"
_COLOURS = {"absent": INK, "weak": BLUE, "strong": ORANGE, _UNCLEAR: GREY}
_PALE = "#c5d4e4"
_SIGNS = {"strong": "▲", "weak": "▼", "absent": "0"}
_MEASURES = {
    "concepts": "Concepts mentioned",
    "born": "Concepts first used",
    "links": "Links among its concepts",
    "largest": "Size of its largest hierarchy",
}
_MOST_ROWS, _MOST_OF_A_GROUP = 40, 24
_LEVEL = f"{CONFIDENCE:.0%}"
_DRAWN = f"{DRAWS} random sets of as many papers, from the same years and about as rich in concepts"
_STAR = "A star marks a theme or area that is itself weakly supported."
_NO_TEST = "A group of few labs or of one subject repeats itself, and so falls below them."


def comparison_figures(study: StudyData, levels: dict[str, Level]) -> dict[str, Figure]:
    if (groups := table(study, "groups")).is_empty():
        return {}
    lanes = pl.DataFrame(
        [
            (name, id, lane.label, lane.link, is_weak(lane.last["support"]), lane.last["size"])
            for name, level in levels.items()
            for id, lane in level.lanes.items()
        ],
        {"level": str, "id": pl.Int32, "label": str, "link": str, "weak": bool, "size": int},
        orient="row",
    )

    def labelled(name: str) -> pl.DataFrame:
        rows = table(study, name).join(lanes, on=["level", "id"], maintain_order="left")
        return rows.join(groups.select("group", "name", "code"), on="group", maintain_order="left")

    strengths, growth, figures = labelled("group_strengths"), table(study, "group_growth"), {}
    for level in levels:
        if (rows := strengths.filter(level=level)).height:
            figures[f"groups-{level}s"] = _grid(rows, groups, level)
    if (timed := labelled("group_arrivals").drop_nulls("verdict")).height:
        figures["groups-arrivals"] = _arrivals(timed, groups)
    final = growth.filter(pl.col("year") == pl.col("year").max(), pl.col("expected") > 0)
    for measure, title in _MEASURES.items():
        if (rows := final.filter(measure=measure).join(groups, on="group", maintain_order="left")).height:
            figures[f"groups-{measure}"] = _against_chance(title, rows)
    for group in groups.to_dicts():
        own = pl.col("group") == group["group"]
        if (rows := strengths.filter(own, level="theme").drop_nulls("ratio")).height:
            figures[f"group-{group['group']}-themes"] = _profile(rows, group)
        for measure in ("concepts", "links"):
            if (rows := growth.filter(own, measure=measure)).height > 1 and rows["high"].max():
                figures[f"group-{group['group']}-{measure}"] = _course(rows, group, measure)
    return figures


def _room(names: pl.Series) -> int:
    """The width that the longest name needs."""
    return 6 * max(map(len, names)) + 16


def _grid(rows: pl.DataFrame, groups: pl.DataFrame, level: str) -> Figure:
    every = rows.group_by("id").agg(pl.first("size"), claimed=pl.count("verdict") > 0)
    shown = every.sort("claimed", "size", "id", descending=[True, True, False]).head(_MOST_ROWS)
    data = rows.join(shown, on="id", how="semi").sort("size", "id", "group", descending=[True, False, False])
    data = data.select(
        *("code", "name", "papers", "expected", "ratio", "low", "high", "verdict", "weak"),
        label=STARRED,
        link=pl.format("compare/{}/{}/{}", "group", "level", "id"),
    )
    # Codes that have no room side by side stand upright.
    room = (_room(groups["code"]) - 8) * groups.height
    upright = f"(compact && {room} > 170 || {room} > 300)"
    top: Spec = {"orient": "top", "ticks": False, "domain": False, "labelFontSize": {"expr": "rows.size"}}
    turned = {
        "labelAngle": "270 : 0",
        "labelAlign": "'left' : 'center'",
        "labelBaseline": "'middle' : 'bottom'",
    }
    top |= {setting: {"expr": f"{upright} ? {either}"} for setting, either in turned.items()}
    x = {"field": "code", "type": "nominal", "title": None, "axis": top}
    x |= {"scale": {"domain": groups["code"].to_list()}}
    # Grey cannot diverge, so it darkens all the way.
    tones = toned(("#7fa8d1", "#f7f7f7", "#ee9a6b"), ("#ffffff", "#dcdcdc", "#8c8c8c"))
    scale = {"type": "log", "domain": [0.25, 1, 4], "range": tones, "clamp": True}
    signs = ", ".join(f"{sign} {verdict}" for verdict, sign in _SIGNS.items())
    legend: Spec = {"title": f"Papers ÷ expected ({signs})", "values": [0.25, 0.5, 1, 2, 4], "format": "~r"}
    legend |= {"direction": "horizontal", "gradientLength": 260, "orient": "top", "titleLimit": 0}
    fill = {
        "field": "_shade",
        "type": "quantitative",
        "scale": scale | {"interpolate": "rgb"},
        "legend": legend,
    }
    # One more paper on both sides, or every cell where little is expected would be at an end of the scale.
    shade = {"transform": [{"calculate": "(datum.papers + 1) / (datum.expected + 1)", "as": "_shade"}]}
    sign = {"transform": [{"calculate": f"{_SIGNS}[datum.verdict] || ''", "as": "_sign"}]}
    for marks in (shade, sign):
        marks["transform"].append({"filter": "isValid(datum.code)"})
    layers = [
        layer("rect", {"x": x, **CELLS, "fill": fill}, stroke="white") | shade,
        layer("text", {"x": x, "y": ROW, "text": {"field": "_sign"}}, fontSize=11, fontWeight=700) | sign,
        *_key(groups),
    ]
    width, column = _room(data["label"]), max(32, _room(groups["code"]))
    width += max(column * groups.height, 340)
    spec = named_rows(*layers, names=data["label"], width=width, key_lines=groups.height)
    # A name or a code leads where the first row with that label does.
    heads = [
        *rows.select("link", label=STARRED).unique(maintain_order=True).to_dicts(),
        *groups.select(label="code", link=pl.format("compare/{}", "group")).to_dicts(),
    ]
    caption = {
        f"Each group’s papers in each {level}, over those expected from its share of each year.": True,
        "Shades are drawn towards 1 where papers are few.": True,
        "Only where there is a sign is the difference clear.": True,
        _STAR: data["weak"].any(),
        f"These are {shown.height} of {every.height}: the largest, those with a sign first.": (
            every.height > shown.height
        ),
    }
    return Figure(
        f"Where each group is strong or absent, by {level}",
        caption_of(caption),
        data,
        spec,
        {"rows": heads + data.to_dicts()},
    )


def _key(groups: pl.DataFrame) -> list[Spec]:
    """What the codes stand for, as a legend without symbols, unless they are the names themselves."""
    if (groups["code"] == groups["name"]).all():
        return []
    entries = ["\n".join(broken(f"{code}: {name}", 29)) for code, name in groups["code", "name"].rows()]
    lines = pl.DataFrame({"line": entries})
    legend: Spec = {"symbolSize": 0, "labelOffset": 0, "direction": "vertical", "rowPadding": 2}
    legend |= {"labelFontSize": {"expr": "rows.size"}}
    legend |= {"labelExpr": r"split(datum.label, '\n')", "columns": 2 if _room(lines["line"]) < 160 else 1}
    field = {"field": "line", "type": "nominal", "title": None, "sort": None, "legend": legend}
    mark = {"type": "point", "opacity": 0, "aria": False}
    # It borrows a channel that nothing else uses.
    return [{"data": {"values": lines.to_dicts()}, "mark": mark, "encoding": {"strokeDash": field}}]


def _intervals(data: pl.DataFrame, x: Spec, colours: dict[str, str], side: str = "bottom") -> Spec:
    """A point with its interval for each `label`, by `series`."""
    look = series(list(colours), "shape", tuple(colours.values()))
    for channel in look.values():
        channel["legend"]["orient"] = side
    interval = {"y": ROW, "x": x | {"field": "low"}, "x2": {"field": "high"}, "color": look["color"]}
    return named_rows(
        layer("rule", interval, strokeWidth=2, opacity=0.5),
        layer("point", {"y": ROW, "x": x, **look}, filled=True, size=60, opacity=1),
        guide("x", 1),
        names=data["label"],
        width=_room(data["label"]) + 420,
    )


def _profile(rows: pl.DataFrame, group: Row) -> Figure:
    weight = pl.max_horizontal("papers", "expected")
    shown = rows.sort(pl.col("verdict").is_null(), -weight, "id").head(_MOST_OF_A_GROUP)
    data = shown.sort(-pl.col("ratio"), "high", "id", descending=[False, True, False]).select(
        *("papers", "expected", "ratio", "low", "high", "weak"),
        label=STARRED,
        series=pl.col("verdict").fill_null(_UNCLEAR),
        link=pl.format("compare/{}/theme/{}", "group", "id"),
    )
    ticks = [0, 0.25, 1, 2, 4, 8, 16, 32, 64, 128, 256]
    x = with_axis(
        number("ratio", "Papers ÷ expected (square-root scale)", format=".2~f", type="sqrt", nice=False),
        values=ticks,
    )
    caption = {
        f"Its papers in each theme over those expected from its share of each year, with the {_LEVEL} "
        "interval. A verdict also allows for the number of comparisons, so not every interval that leaves "
        "out 1 has one.": True,
        _STAR: data["weak"].any(),
        f"These are {shown.height} of {rows.height} themes: those with a verdict, then the largest for it.": (
            rows.height > shown.height
        ),
    }
    return Figure(
        f"Strength by theme: {group['name']}", caption_of(caption), data, _intervals(data, x, _COLOURS)
    )


def _arrivals(rows: pl.DataFrame, groups: pl.DataFrame) -> Figure:
    shown = (
        rows.sort("p", "level", "id", "group").head(_MOST_OF_A_GROUP).sort(-pl.col("ratio"), "id", "group")
    )
    area = pl.when(pl.col("level") == "area").then(pl.lit("the area ")).otherwise(pl.lit(""))
    data = shown.select(
        *("until", "opening", "expected_opening", "later", "expected_later", "ratio", "low", "high", "weak"),
        label=pl.format("{} in {}{}", "code", area, STARRED),
        series="verdict",
        link=pl.format("compare/{}/{}/{}", "group", "level", "id"),
    )
    x = ratio("ratio", data) | {"title": "Strength at first ÷ strength later (log scale)"}
    caption = {
        "How many times as strong the group was in the opening years, by which the theme had a quarter of "
        f"its papers, as afterwards, with the {_LEVEL} interval.": True,
        _STAR: data["weak"].any(),
        f"These are the clearest {shown.height} of {rows.height}.": rows.height > shown.height,
    }
    spec = _intervals(data, x, {"early": GREEN, "late": BLUE}, "top")
    spec["layer"] += _key(groups.join(shown, on="group", how="semi", maintain_order="left"))
    return Figure("Who came early or late", caption_of(caption), data, spec)


def _against_chance(title: str, rows: pl.DataFrame) -> Figure:
    data = rows.select(
        "value",
        "expected",
        *(pl.col(end) / pl.col("expected") for end in ("low", "high")),
        ratio=pl.col("value") / pl.col("expected"),
        label="name",
        link=pl.format("compare/{}", "group"),
    )
    x = number("ratio", "The group ÷ random sets", zero=False)
    band = {"x": x | {"field": "low"}, "x2": {"field": "high"}}
    marks = (
        row_bars(band, color=_PALE),
        layer("point", {"y": ROW, "x": x}, filled=True, size=60, opacity=1, color=INK),
        guide("x", 1),
        key({"The group": ("circle", INK), "Range of random sets": ("square", _PALE)}),
    )
    caption = f"The dot is the group’s count over the mean of {_DRAWN}. The bar is their range. {_NO_TEST}"
    return Figure(
        title, caption, data, named_rows(*marks, names=data["label"], width=_room(data["label"]) + 340)
    )


def _course(rows: pl.DataFrame, group: Row, measure: str) -> Figure:
    own = rows.select("year", pl.col("value").cast(pl.Float64), series=pl.lit(OBSERVED))
    drawn = rows.select("year", "low", "high", value="expected", series=pl.lit(_RANDOM))
    spec = chart(
        *bands(whole("year", None), counted("value", f"{measure.capitalize()} so far"), [OBSERVED, _RANDOM])
    )
    caption = f"The band is the range of {_DRAWN}. {_NO_TEST}"
    return Figure(
        f"{_MEASURES[measure]}: {group['name']}", caption, pl.concat([own, drawn], how="diagonal"), spec
    )
