"""The few main findings, in plain sentences whose every figure is in a table.

Names appear as {theme:12}, {area:3} and {concept:45}, so that a renamed theme needs no new analysis.
"""

from collections.abc import Iterator
from typing import Any

import polars as pl

from themeline.analyses.themes.tables import WEAK_SUPPORT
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


def _largest(table: pl.DataFrame, key: str, count: str) -> list[tuple[int, int]]:
    """The three ids with the highest counts, each with its count."""
    return table.sort(count, key, descending=[True, False]).select(key, count).head(3).rows()


def _supported(column: str) -> pl.Expr:
    """EqRank measures no support, and its themes are taken as they are."""
    return pl.col(column).fill_null(1) >= WEAK_SUPPORT


def _structure(tables: Tables) -> Iterator[_Finding]:
    if tables["snapshots"].is_empty() or not (last := tables["snapshots"].row(-1, named=True))["themes"]:
        return
    level = "area" if last["areas"] > 1 else "theme"
    top = _largest(tables[f"{level}s"].filter(snapshot=last["snapshot"]), level, "size")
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
    themes = tables["themes"].filter(_supported("support"), snapshot=last["snapshot"])
    themes = themes.with_columns(surely_new=_supported("birth_support") & (pl.col("status") == "new"))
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
            if trend == "emerging" and theme["surely_new"] and theme["parent"] is not None:
                text += f" It broke away from {{theme:{theme['parent']}}}."
            yield trend, text, "theme", theme["id"]
    if (tables["emergence"].filter(level="theme")["trend"] == "steady").all():
        text = f"No theme's share of new papers changed clearly from {_span(earlier)} to {_span(last)}."
        yield "steady", text, None, None
    if ids := [key for key, _ in _largest(trends.filter("surely_new"), "id", "size")]:
        count = tables["themes"].filter(snapshot=last["snapshot"], status="new").height
        names = listed([f"{{theme:{key}}}" for key in ids])
        text = f"{counted(count, 'theme')} took shape in {_span(last)}"
        text += ":" if count == len(ids) else ", among them"
        yield "new", f"{text} {names}.", "theme", ids[0]


def _concepts(tables: Tables) -> Iterator[_Finding]:
    children = tables["concept_links"].group_by("parent").len().filter(pl.col("len") > 1)
    if top := _largest(children, "parent", "len"):
        names = listed([f"{{concept:{key}}} ({count:,} extensions)" for key, count in top])
        text = f"Most built upon among {tables['concepts'].height:,} concepts: {names}."
        yield "concepts", text, "concept", top[0][0]
    if tables["snapshots"].height > 1:
        last = tables["snapshots"].row(-1, named=True)
        young = tables["concepts"].filter(
            pl.col("first_year").is_between(last["since"], last["snapshot"]),
            ~pl.col("already_there").fill_null(False),
            pl.col("papers") >= 5,
        )
        if top := _largest(young, "concept", "papers"):
            names = listed([f"{{concept:{key}}} ({count:,} papers)" for key, count in top])
            text = f"Most used of the concepts that first appear here in {_span(last)}: {names}."
            yield "new concepts", text, "concept", top[0][0]
