"""The field's story: the main take-offs in order of time, and then what has changed of late."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

import polars as pl

from themeline.analyses.findings.parts import MARK, Count, Finding
from themeline.analyses.history.take_off import TAKE_OFF
from themeline.analyses.themes.tables import WEAK_SUPPORT
from themeline.core.tables import Tables
from themeline.core.wording import listed, percent, period
from themeline.stats.shares import NOTABLE

# A headline holds in this share of the resamples.
HEADLINE_FIRMNESS = 0.9
# It rests on so many papers.
_FEW = 20
# A take-off whose interval is longer than this has no place in a story told in order.
_VAGUE = 5
# If its label's words rose so many times as much as an old theme did, they misname its earlier papers.
_NEW_NAME = 10
# Likeness of text is weak evidence, so it is told only if it is plain.
_ALIKE = 0.15
_TAKE_OFFS, _OF_A_TREND = 6, 4
_VERBS = {"emerging": "is emerging", "growing": "is growing", "declining": "is losing ground"}
_DREW = {
    "citations": "built on",
    "shared references": "drew on the same literature as",
    "text": "read most like earlier ones on",
}

_Row = dict[str, Any]


def tell_story(tables: Tables) -> Iterator[Finding]:
    """Only what holds across the resamples. EqRank has none, and its themes are taken as they are."""
    if (all_trends := tables["emergence"].filter(level="theme")).is_empty():
        return
    supported = tables["themes"].filter(
        pl.col("support").fill_null(1) >= WEAK_SUPPORT, snapshot=pl.col("snapshot").max()
    )
    themes = all_trends.join(supported, left_on="id", right_on="theme")
    tables = tables | {
        "origins": tables["origins"].filter(pl.col("origin").is_in(supported["theme"].implode()))
    }
    words = pl.when(pl.col("ratio") > 1).then("words_ratio").otherwise(1 / pl.col("words_ratio"))
    firm = themes.filter(
        _firm("firmness"),
        words.fill_null(NOTABLE) >= NOTABLE,
        (pl.col("ratio") >= TAKE_OFF) | ((pl.col("words_ratio") / pl.col("ratio")).fill_null(1) <= _NEW_NAME),
        pl.col("papers") + pl.col("papers_before") >= _FEW,
    ).sort((pl.col("share") - pl.col("share_before")).abs(), "id", descending=[True, False])
    trends = [row for trend in _VERBS for row in firm.filter(trend=trend).head(_OF_A_TREND).rows(named=True)]
    told = [row["id"] for row in trends if row["trend"] == "emerging"]
    fronts = themes.filter(
        pl.col("took_off").is_not_null(),
        _firm("take_off_firmness"),
        pl.col("took_off_high") - pl.col("took_off_low") <= _VAGUE,
        ~pl.col("id").is_in(told),
    )
    largest = fronts.sort("size", "id", descending=[True, False]).rows(named=True)
    take_offs = (one for row in largest if (one := _take_off(row, tables)).counts[0].papers >= _FEW)
    yield from sorted(islice(take_offs, _TAKE_OFFS), key=attrgetter("year"))
    yield from (_trend(row, tables) for row in trends)
    if not trends:
        row = all_trends.row(0, named=True)
        how = "clearly" if (all_trends["trend"] == "steady").all() else "firmly enough for a headline"
        earlier, recent = (period(*years) for years in _windows(row))
        text = f"No theme's share of the papers changed {how} from {earlier} to {recent}."
        yield Finding("steady", text, year=row["recent_to"])


def _firm(column: str) -> pl.Expr:
    return pl.col(column).fill_null(1) >= HEADLINE_FIRMNESS


def _windows(row: _Row) -> tuple[tuple[int, int], tuple[int, int]]:
    return (row["earlier_from"], row["earlier_to"]), (row["recent_from"], row["recent_to"])


def _take_off(row: _Row, tables: Tables) -> Finding:
    theme, first = row["id"], row["took_off"]
    # The peak year alone would flatter it.
    last = min(max(row["peak"], first + 1), row["recent_to"])

    def papers_and_share(years: pl.Expr) -> tuple[int, str]:
        rows = tables["shares"].filter(years, level="theme")
        own, everyone = (int(part["papers"].sum()) for part in (rows.filter(id=theme), rows))
        return own, percent(own / everyone)

    before = papers_and_share(pl.col("year") < first)[1]
    papers, after = papers_and_share(pl.col("year").is_between(first, last))
    text = (
        f"{{theme:{theme}}} took off {_when(row)}: from {before} of the papers before {first} to {after} in"
        f" {period(first, last)} ({MARK}).{_origins(theme, tables)}"
    )
    return Finding("take-off", text, "theme", theme, first, (Count("theme", theme, papers, first, last),))


def _trend(row: _Row, tables: Tables) -> Finding:
    theme, (earlier, recent) = row["id"], _windows(row)
    text = (
        f"{{theme:{theme}}} {_VERBS[row['trend']]}: its share of the papers went from"
        f" {percent(row['share_before'])} in {period(*earlier)} ({MARK}) to {percent(row['share'])} in"
        f" {period(*recent)} ({MARK})."
    )
    if row["trend"] == "emerging":
        text += f" It took off {_when(row)}.{_origins(theme, tables)}"
    counts = (
        Count("theme", theme, row["papers_before"], *earlier),
        Count("theme", theme, row["papers"], *recent),
    )
    return Finding(row["trend"], text, "theme", theme, row["recent_to"], counts)


def _when(row: _Row) -> str:
    low, high = row["took_off_low"], row["took_off_high"]
    if high - low > 2:
        return f"between {low} and {high}"
    return f"{'in' if low == high else 'around'} {row['took_off']}"


def _origins(theme: int, tables: Tables) -> str:
    """A sentence that claims no more than its evidence, on the origins that have the same as the first."""
    origins = tables["origins"].filter(
        (pl.col("evidence") != "text") | (pl.col("share") >= _ALIKE), theme=theme
    )
    if origins.is_empty():
        return ""
    evidence = origins["evidence"][0]
    names = listed(f"{{theme:{origin}}}" for origin in origins.filter(evidence=evidence)["origin"])
    return f" Its early papers {_DREW[evidence]} {names}."
