"""The few main findings, in plain sentences whose every figure is in a table.

Names appear as {theme:12}, {area:3} and {concept:45}, so that a renamed theme needs no new analysis.
"""

from collections.abc import Iterator
from typing import Any

import polars as pl

from themeline.analyses.themes import WEAK_SUPPORT
from themeline.core.tables import Tables
from themeline.core.wording import counted, listed, percent, period

# A trend that rests on fewer papers than this makes no headline.
_FEW = 20

_Finding = tuple[str, str, str | None, int | None]


def state_findings(tables: Tables) -> list[_Finding]:
    """Each finding's kind and text, and the level and id of what it is about."""
    return [*_structure(tables), *_trends(tables), *_concepts(tables)]


def _span(snapshot: dict[str, Any]) -> str:
    return period(snapshot["since"], snapshot["snapshot"])


def _structure(tables: Tables) -> Iterator[_Finding]:
    if tables["snapshots"].is_empty() or not (last := tables["snapshots"].row(-1, named=True))["themes"]:
        return
    level = "area" if last["areas"] > 1 else "theme"
    groups = tables[f"{level}s"].filter(snapshot=last["snapshot"])
    top = groups.sort("size", level, descending=[True, False]).select(level, "size").head(3).rows()
    some = f"{last['placed']:,} of " if last["placed"] < last["papers"] else ""
    areas = f" in {last['areas']} areas" if level == "area" else ""
    text = f"By {last['snapshot']}, {some}the {counted(last['papers'], 'paper')} formed"
    text += f" {counted(last['themes'], 'theme')}{areas}"
    text += f". The largest {level}s are" if len(top) > 1 else ":"
    names = listed([f"{{{level}:{key}}} ({counted(size, 'paper')})" for key, size in top])
    yield "structure", f"{text} {names}.", level, top[0][0]


def _trends(tables: Tables) -> Iterator[_Finding]:
    trends = tables["emergence"].filter(level="theme")
    if trends.is_empty():
        return
    earlier, last = tables["snapshots"].tail(2).rows(named=True)
    themes = tables["themes"].filter(
        pl.col("support").fill_null(1) >= WEAK_SUPPORT, snapshot=last["snapshot"]
    )
    change = (pl.col("share") - pl.col("share_before")).abs()
    trends = trends.join(themes, left_on="id", right_on="theme").sort(change, "id", descending=[True, False])
    notable = trends.filter(pl.col("papers") + pl.col("papers_before") >= _FEW)
    verbs = {"emerging": "is emerging", "growing": "is growing", "declining": "is losing ground"}
    for trend in verbs:
        for theme in notable.filter(trend=trend).head(2).rows(named=True):
            # A smaller share of a growing field may still be more papers.
            fades = theme["ratio"] <= 0.5 and theme["papers"] < theme["papers_before"]
            verb = "is fading" if fades else verbs[trend]
            text = (
                f"{{theme:{theme['id']}}} {verb}: its share of new papers went from"
                f" {percent(theme['share_before'])} in {_span(earlier)} to {percent(theme['share'])} in"
                f" {_span(last)} ({theme['papers_before']:,} and {counted(theme['papers'], 'paper')})."
            )
            if trend == "emerging":
                text += _origin(theme)
            yield trend, text, "theme", theme["id"]
    if (tables["emergence"].filter(level="theme")["trend"] == "steady").all():
        text = f"No theme's share of new papers changed clearly from {_span(earlier)} to {_span(last)}."
        yield "steady", text, None, None
    born = trends.filter(pl.col("birth_support").fill_null(1) >= WEAK_SUPPORT, status="new")
    if ids := born.sort("size", "id", descending=[True, False])["id"].head(3).to_list():
        count = tables["themes"].filter(snapshot=last["snapshot"], status="new").height
        names = listed([f"{{theme:{key}}}" for key in ids])
        text = f"{counted(count, 'theme')} took shape in {_span(last)}"
        text += ":" if count == len(ids) else ", among them"
        yield "new", f"{text} {names}.", "theme", ids[0]


def _origin(theme: dict[str, Any]) -> str:
    supported = theme["birth_support"] is None or theme["birth_support"] >= WEAK_SUPPORT
    if theme["status"] == "new" and theme["parent"] is not None and supported:
        return f" It broke away from {{theme:{theme['parent']}}}."
    return ""


def _concepts(tables: Tables) -> Iterator[_Finding]:
    children = (
        tables["concept_links"].group_by("parent").len().sort("len", "parent", descending=[True, False])
    )
    if top := children.filter(pl.col("len") > 1).head(3).rows():
        names = listed([f"{{concept:{key}}} ({count:,} extensions)" for key, count in top])
        yield (
            "concepts",
            f"Most built upon among {tables['concepts'].height:,} concepts: {names}.",
            "concept",
            top[0][0],
        )
    if tables["snapshots"].height > 1:
        last = tables["snapshots"].row(-1, named=True)
        young = tables["concepts"].filter(
            pl.col("first_year").is_between(last["since"], last["snapshot"]),
            ~pl.col("already_there").fill_null(False),
            pl.col("papers") >= 5,
        )
        if (
            top := young.sort("papers", "concept", descending=[True, False])
            .select("concept", "papers")
            .head(3)
            .rows()
        ):
            names = listed([f"{{concept:{key}}} ({count:,} papers)" for key, count in top])
            text = f"Most used of the concepts that first appear here in {_span(last)}: {names}."
            yield "new concepts", text, "concept", top[0][0]
