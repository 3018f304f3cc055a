"""Which themes rise and which decline."""

import math

import polars as pl

from themeline.core.wording import gaps, listed, period
from themeline.present.figures.charts import (
    chart,
    guide,
    layer,
    number,
    ratio,
    series,
    whole,
)
from themeline.present.figures.colours import BLUE, GREEN, ORANGE
from themeline.present.figures.figure import Figure
from themeline.present.figures.lanes import Level, is_weak
from themeline.present.figures.named_rows import CELLS, ROW, STARRED, named_rows
from themeline.present.reading import table
from themeline.stats.intervals import CONFIDENCE
from themeline.store.data import StudyData

# The trends of each direction, with their colours.
DIRECTIONS = {"rising": {"emerging": ORANGE, "growing": GREEN}, "declining": {"declining": BLUE}}
DRAWN_IN = "A ratio of few papers is drawn towards 1, so it can differ from that of the two shares."
_MOST_CHANGES, _MOST_SHARES = 15, 30
_DOTS = {"color": BLUE, "size": 24}
_YEARS_PAPERS = pl.col("papers").sum().over("level", "year")

# Rows of `shares` whose year has enough papers: one paper of two would dwarf every real change.
TELLING_YEARS = pl.min_horizontal(25, _YEARS_PAPERS.max() / 5) <= _YEARS_PAPERS

# The page fills this with the rows of whichever theme it shows.
SHARE = chart(
    layer(
        "area",
        {"x": whole("year", None), "y": number("share", "Share of the year’s papers", format="~%")},
        color=BLUE,
        fillOpacity=0.18,
        line={"color": BLUE},
        point=_DOTS,
    ),
    height=200,
)


def theme_trend_figures(study: StudyData, levels: dict[str, Level]) -> dict[str, Figure]:
    emergence, figures = table(study, "emergence"), {}
    for name, level in levels.items():
        labels = {id: lane.label for id, lane in level.lanes.items()}
        classed = emergence.filter(pl.col("level") == name, pl.col("id").is_in(list(labels))).drop("level")
        if classed.is_empty():
            continue
        classed = classed.with_columns(
            label=pl.col("id").replace_strict(labels),
            link=pl.format(name + "/{}", "id"),
            weak=pl.col("id").is_in(
                [id for id, lane in level.lanes.items() if is_weak(lane.last["support"])]
            ),
        ).with_columns(STARRED)
        # The cautious end of the interval ranks them, so that a few papers cannot top the list.
        for direction, order in (("rising", -pl.col("low")), ("declining", pl.col("high"))):
            trends = DIRECTIONS[direction]
            if (part := classed.filter(pl.col("trend").is_in(list(trends))).sort(order, "id")).height:
                figures[f"{name}s-{direction}"] = _changes(f"{direction.capitalize()} {name}s", part, trends)
        if classed.height > 1:
            figures[f"{name}s-shares"] = _shares(study, name, classed)
    return figures


def _changes(title: str, themes: pl.DataFrame, trends: dict[str, str]) -> Figure:
    data = (
        themes.head(_MOST_CHANGES)
        .rename({"trend": "series"})
        .drop("caveat", "take_off_caveat", "words_ratio")
    )
    x, look = ratio("ratio", data), series(list(trends), "shape", tuple(trends.values()))
    for channel in look.values():
        if channel["legend"]:
            channel["legend"]["values"] = [trend for trend in trends if trend in data["series"]]
    interval = {"y": ROW, "x": x | {"field": "low"}, "x2": {"field": "high"}, "color": look["color"]}
    spec = named_rows(
        layer("rule", interval, strokeWidth=2, opacity=0.5),
        layer("point", {"y": ROW, "x": x, **look}, filled=True, size=70, opacity=1),
        guide("x", 1),
        names=data["label"],
    )
    first, until, since, last = data.select("earlier_from", "earlier_to", "recent_from", "recent_to").row(0)
    # An earlier release did not keep the windows' years.
    now, then = (period(since, last), period(first, until)) if last else ("the last period", "the one before")
    caption = f"The share of the papers of {now} over that of {then}, with its {CONFIDENCE:.0%} interval."
    caption += f" {DRAWN_IN}"
    if last and "emerging" in data["series"]:
        caption += " An emerging one took off recently."
    if data["weak"].any():
        caption += " A star marks weak support."
    if themes.height > data.height:
        caption += f" These are the clearest {data.height} of {themes.height}."
    return Figure(title, caption, data, spec)


def _shares(study: StudyData, level: str, classed: pl.DataFrame) -> Figure:
    largest = (
        classed.sort("share", "id", descending=[True, False]).head(_MOST_SHARES).select("id", "label", "link")
    )
    middle = ((pl.col("year") * pl.col("share")).sum() / pl.col("share").sum()).over("id").round(6)
    shares = table(study, "shares", TELLING_YEARS, pl.col("level") == level).drop("level")
    shares = shares.join(largest, on="id", maintain_order="left").sort(middle, "id", "year")
    scale = {"type": "sqrt", "range": ["#ffffff", "#88b0d6", "#12294f"], "domainMin": 0, "interpolate": "rgb"}
    # A few early years with hardly any papers would otherwise use up the scale.
    darkest = math.ceil(100 * (shares["share"].quantile(0.98) or 1))
    scale |= {"domainMax": darkest / 100, "clamp": True}
    legend = {"format": "~%", "tickCount": 4, "direction": "horizontal", "gradientLength": 260}
    legend |= {"title": "Share of the year’s papers"}
    axis = {"labelAngle": 0, "labelOverlap": "parity", "labelSeparation": 8, "ticks": False, "domain": False}
    years = shares["year"].unique().to_list()
    calendar = {"domain": list(range(min(years), max(years) + 1))}
    encoding = {
        "x": {"field": "year", "type": "ordinal", "title": None, "axis": axis, "scale": calendar},
        **CELLS,
        "color": {"field": "share", "type": "quantitative", "scale": scale, "legend": legend},
    }
    caption = f"The share of each year’s papers that is in each of today’s {level}s. The oldest come first."
    caption += f" The darkest shade is {darkest}% or more. Years with very few papers are left out."
    if blank := [period(*span) for span in gaps(years)]:
        caption += f" Those and years with none are blank: {listed(blank, most=6)}."
    if classed.filter("weak").join(largest, "id").height:
        caption += " A star marks weak support."
    if classed.height > largest.height:
        caption += f" These are the {largest.height} busiest of {classed.height}."
    cells = layer("rect", encoding)
    spec = named_rows(cells, names=shares["label"], width=860)
    return Figure(f"The {level}s’ shares, year by year", caption, shares, spec)
