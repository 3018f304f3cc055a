"""What rises and what declines, among themes and among concepts, and how well that was foreseen."""

import re

import polars as pl

from themeline.report.charts import bars, category, chart, guide, layer, logarithmic, number, series, whole
from themeline.report.colours import BLUE, GREEN, GREY, ORANGE
from themeline.report.figure import Figure, Spec
from themeline.report.hierarchy import Hierarchy
from themeline.report.lanes import Level
from themeline.report.reading import rows, table
from themeline.study import Study

ROWS = 15
_PITCH = 21
_WIDE = 640
_CONCEPT_LINK = pl.format("concept/{}", "concept").alias("link")

# The page fills these two with the rows of whichever theme or concept it shows.
SHARE = chart(
    layer("area", {"x": whole("year", None), "y": number("share", "Share of the year’s papers", format="~%")},
          color=BLUE, fillOpacity=0.18, line={"color": BLUE}, point={"color": BLUE, "size": 24}),
    height=200,
)  # fmt: skip
MENTIONS = chart(bars(whole("year", None), number("papers", "Papers")), height=200)


def theme_figures(study: Study, levels: dict[str, Level]) -> dict[str, Figure]:
    emergence, figures = table(study, "emergence"), {}
    for name, level in levels.items():
        if emergence.is_empty() or not level.lanes:
            continue
        labels = {id: lane.label for id, lane in level.lanes.items()}
        named = (
            pl.col("id").replace_strict(labels).alias("label"),
            pl.format(name + "/{}", "id").alias("link"),
        )
        held = (pl.col("level") == name) & pl.col("id").is_in(list(labels))
        classed = emergence.filter(held).with_columns(*named)
        for direction, trends in (("rising", ["emerging", "growing"]), ("declining", ["declining"])):
            part = classed.filter(pl.col("trend").is_in(trends))
            # The cautious end of the interval ranks them, so that a few papers cannot top the list.
            part = part.sort(
                "low" if direction == "rising" else "high",
                descending=direction == "rising",
                nulls_last=True,
                maintain_order=True,
            )
            if part.height:
                figures[f"{name}s-{direction}"] = _changes(f"{direction.capitalize()} {name}s", part, trends)
        if name == ("area" if levels["area"].lanes else "theme"):
            largest = classed.sort("share", descending=True, maintain_order=True)["id"].head(30)
            shares = table(study, "shares", held, pl.col("id").is_in(largest.implode()))
            if shares["year"].n_unique() > 1:
                middle = ((pl.col("year") * pl.col("share")).sum() / pl.col("share").sum()).over("id")
                shares = shares.sort(middle, "id", "year").with_columns(*named)
                figures["shares"] = _shares(name, shares.drop("level"))
    scores = table(study, "emergence_backtest")
    if scores.height and (scores := scores.drop_nulls("score")).height:
        figures["emergence-backtest"] = _scores(
            "Back-test for themes",
            "At each earlier snapshot the themes were ranked by their coming growth, from what was known then. "
            "The bar is the rank correlation with what followed: 1 is perfect and 0 is chance.",
            scores,
            number("score", "Rank correlation"),
        )
    return figures


def _changes(title: str, themes: pl.DataFrame, trends: list[str]) -> Figure:
    data = themes.head(ROWS).rename({"trend": "series"}).drop("level")
    y, x = category("label"), logarithmic("ratio", "Share now ÷ share before (log scale)")
    x["axis"] |= {
        "values": [0.001, 0.01, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30, 100, 1000],
        "format": "~r",
    }
    look = series(trends, "shape", (ORANGE, GREEN) if len(trends) > 1 else (BLUE,))
    spec = chart(
        layer(
            "rule",
            {"y": y, "x": x | {"field": "low"}, "x2": {"field": "high"}, "color": look["color"]},
            strokeWidth=2,
            opacity=0.5,
        ),
        layer(
            "point",
            {"y": y, "x": x, "color": look["color"], "shape": look["shape"]},
            filled=True,
            size=70,
            opacity=1,
        ),
        guide("x", 1),
        height=_PITCH * data.height,
        width=_WIDE,
    )
    caption = "The share of the latest papers against the share before, with its 95% interval. The dashed line is no change."
    return Figure(title, caption + _first(themes), data, spec)


def _shares(level: str, shares: pl.DataFrame) -> Figure:
    scale = {"type": "sqrt", "range": ["#ffffff", "#88b0d6", "#12294f"], "domainMin": 0, "interpolate": "rgb"}
    colour = {"field": "share", "type": "quantitative", "title": "Share of the year’s papers", "scale": scale}
    axis = {"labelAngle": 0, "labelOverlap": "parity", "labelSeparation": 8, "ticks": False, "domain": False}
    encoding = {
        "x": {"field": "year", "type": "ordinal", "title": None, "axis": axis},
        "y": category("label"),
        "color": colour
        | {"legend": {"format": "~%", "titleOrient": "left", "titleLimit": 0, "tickCount": 4}},
    }
    caption = f"Each year’s papers, divided among the {level}s of the last snapshot. Darker is a larger share; the oldest come first."
    spec = chart(
        layer("rect", encoding, height={"band": 0.88}), height=_PITCH * shares["id"].n_unique(), width=860
    )
    return Figure(f"The {level}s’ shares, year by year", caption, shares, spec)


def concept_figures(study: Study, hierarchy: Hierarchy) -> dict[str, Figure]:
    names = {id: row["name"] for id, row in hierarchy.concepts.items()}
    figures = {}

    def named(data: pl.DataFrame) -> pl.DataFrame:
        return data.with_columns(pl.col("concept").replace_strict(names).alias("name"), _CONCEPT_LINK)

    if (bursts := leading_bursts(study)).height:
        x = whole("start", None)
        edges = [
            {"calculate": "datum.start - 0.4", "as": "_from"},
            {"calculate": "datum.end + 0.4", "as": "_to"},
        ]
        encoding = {"y": category("name"), "x": x | {"field": "_from"}, "x2": {"field": "_to"}}
        figures["bursts"] = Figure(
            "Strongest bursts",
            "The years in which a concept was mentioned far more often than usual, by Kleinberg’s method.",
            named(bursts.sort("start", "end", "concept")),
            chart(
                layer("bar", encoding, color=BLUE, height=9, cornerRadius=4) | {"transform": edges},
                height=_PITCH * bursts.height,
                width=_WIDE,
            ),
        )
    if (forecast := likeliest(study)).height:
        encoding = {
            "y": category("name"),
            "x": number("probability", "Probability", format="~%", domain=[0, 1]),
        }
        figures["forecast"] = Figure(
            "Concepts most likely to be extended",
            "The probability that a longer concept is built on it within five years.",
            named(forecast.head(ROWS)),
            chart(
                layer("bar", encoding, color=ORANGE, height=11),
                height=_PITCH * min(ROWS, forecast.height),
                width=_WIDE,
            ),
        )
    if (scores := table(study, "backtest")).height:
        scores = scores.filter(pl.col("cutoff") == pl.col("cutoff").max())
        cutoff, concepts, extended = scores.select("cutoff", "concepts", "extended").row(0)
        figures["forecast-backtest"] = _scores(
            "Back-test for concepts",
            f"From the papers up to {cutoff} alone, {concepts:,} concepts were ranked; {extended:,} were then "
            "extended. Average precision is 1 if all of those came first. The grey bars are simple rules.",
            scores,
            number("average_precision", "Average precision"),
        )
    if (calibration := table(study, "calibration")).height > 1:
        x, y = (
            number(field, title, format="~%", domain=[0, 1])
            for field, title in (("predicted", "Forecast"), ("observed", "Extended in fact"))
        )
        diagonal = {
            "data": {"values": [{"predicted": p, "observed": p} for p in (0, 1)]},
            "encoding": {"x": x, "y": y},
        }
        figures["forecast-calibration"] = Figure(
            "Calibration of the forecast",
            "Concepts of the back-test, grouped by their forecast. On the dashed line, probabilities mean what they say.",
            calibration,
            chart(
                diagonal | {"mark": {"type": "line", "color": GREY, "strokeDash": [3, 3], "strokeWidth": 1}},
                layer("line", {"x": x, "y": y}, color=ORANGE, point={"color": ORANGE, "size": 40}),
            ),
        )
    return figures


def leading_bursts(study: Study) -> pl.DataFrame:
    bursts = table(study, "bursts")
    return bursts.sort("strength", descending=True, maintain_order=True).head(25) if bursts.height else bursts


def likeliest(study: Study) -> pl.DataFrame:
    forecast = table(study, "concept_forecast")
    return (
        forecast.sort("probability", descending=True, maintain_order=True).head(50)
        if forecast.height
        else forecast
    )


def _scores(title: str, caption: str, scores: pl.DataFrame, x: Spec) -> Figure:
    ours = {"condition": {"test": "datum.method == 'forecast'", "value": ORANGE}, "value": GREY}
    place = {"y": category("method"), "x": x}
    bar = layer("bar", place | {"color": ours}, height=14)
    text = layer("text", place | {"text": {"field": x["field"], "format": ".2f"}}, align="left", dx=5)
    text["encoding"]["x"] = x | {"field": "_end"}
    text["transform"] = [{"calculate": f"max(0, datum.{x['field']})", "as": "_end"}]
    return Figure(
        title,
        caption,
        scores,
        chart(bar, text, height=26 * scores.height)
        | {"padding": {"right": 30, "left": 5, "top": 5, "bottom": 5}},
    )


def _first(themes: pl.DataFrame) -> str:
    return f" These are the clearest {ROWS} of {themes.height}." if themes.height > ROWS else ""


def leading_trends(study: Study) -> pl.DataFrame:
    """The concepts that rose most and those that declined most, by the papers gained or lost."""
    trends = table(study, "concept_trends", pl.col("trend") != "steady")
    if trends.is_empty():
        return trends
    change = (pl.col("ratio").clip(0.01, 100).log() * (pl.col("recent") + pl.col("earlier")).sqrt()).abs()
    return (
        trends.sort(change, descending=True, maintain_order=True)
        .group_by("trend", maintain_order=True)
        .head(50)
    )


def featured_concepts(study: Study) -> list[int]:
    """The concepts that the page names of its own accord, and so must hold."""
    tables = (leading_bursts(study), likeliest(study), leading_trends(study))
    named = re.findall(r"\{concept:(\d+)\}", " ".join(row["text"] for row in rows(study, "findings")))
    return [*map(int, named), *(id for found in tables if found.height for id in found["concept"])]
