"""The family tree of fronts: the themes that took off, beside those that they grew out of."""

from itertools import combinations

import polars as pl

from themeline.analyses.rivers.lanes import closest_pairs
from themeline.analyses.rivers.order import Tie, line_up
from themeline.analyses.rivers.steps import by_step
from themeline.analyses.themes.tables import THEME, WEAK_SUPPORT
from themeline.core.tables import Table, Tables, integer

# There is a lane for every so many fronts, within these limits.
_FRONTS_A_LANE, LANES = 4, (24, 36)
FAMILY_LANES = Table(
    "family_tree",
    f"A theme in the family tree of fronts, which has room for {LANES[0]} to {LANES[1]}: first the fronts "
    "of the findings and their origins, then the largest fronts, each with the line of its main origins, and "
    "then further origins.",
    place=integer("From 1 at the top, in an order in which few arrows cross a band"),
    theme=THEME,
)


def arrange_family(
    themes: pl.DataFrame,
    theme_links: pl.DataFrame,
    shares: pl.DataFrame,
    emergence: pl.DataFrame,
    origins: pl.DataFrame,
    findings: pl.DataFrame,
    rivers: pl.DataFrame,
    river_steps: pl.DataFrame,
) -> Tables:
    """The table `family_tree`. Like every figure, it holds only themes that have a lane in a river."""
    known = rivers.filter(level="theme")["id"].implode()
    fronts = emergence.filter(pl.col("id").is_in(known), level="theme").drop_nulls("took_off")
    origins = origins.filter(pl.col("origin").is_in(known)).sort(-pl.col("share"), "origin")
    courses = by_step(shares.filter(level="theme"), river_steps).join(fronts.select("id", "took_off"), "id")
    peaks = courses.filter(pl.col("last_year") >= pl.col("took_off")).group_by("id").agg(pl.max("share"))
    last = themes.filter(snapshot=pl.col("snapshot").max())
    # A front adds less to the tree if it has neither origin nor offspring, or may not be a theme at all.
    has_kin = pl.col("id").is_in(pl.concat([origins["theme"], origins["origin"]]).implode())
    is_weak = pl.col("id").is_in(last.filter(pl.col("support") < WEAK_SUPPORT)["theme"].implode())
    ranked = peaks.sort(-pl.col("share") * (1 + has_kin) / (1 + is_weak), "id")["id"].to_list()
    headlines = set(findings.filter(level="theme")["id"])
    told = [front for front in ranked if front in headlines]
    wanted = [*told, *origins.filter(pl.col("theme").is_in(told))["origin"], *ranked]
    drawn = _chosen(wanted, origins, room=min(max(len(ranked) // _FRONTS_A_LANE, LANES[0]), LANES[1]))
    areas = dict(last["theme", "area"].rows())
    order = _ordered(drawn, dict(fronts["id", "took_off"].rows()), origins, theme_links, areas)
    return {"family_tree": FAMILY_LANES.from_rows(enumerate(order, 1))}


def _chosen(wanted: list[int], origins: pl.DataFrame, room: int) -> list[int]:
    """As many of the `wanted` as fit with their main origins, and the origins of those in turn."""
    main = dict(origins.unique("theme", keep="first")["theme", "origin"].rows())
    drawn: list[int] = []
    for first in wanted:
        line: list[int] = []
        theme: int | None = first
        while theme is not None and theme not in drawn + line:
            line.append(theme)
            theme = main.get(theme)
        if len(drawn + line) > room:
            break
        drawn += line
    further = origins.filter(pl.col("theme").is_in(drawn), ~pl.col("origin").is_in(wanted))["origin"]
    return list(dict.fromkeys([*drawn, *further]))[:room]


def _ordered(
    drawn: list[int],
    took_off: dict[int, int],
    origins: pl.DataFrame,
    theme_links: pl.DataFrame,
    areas: dict[int, int | None],
) -> list[int]:
    """An arrow crosses the bands between its ends that have begun by its year. The older end is on top."""
    if not drawn:
        return []
    begun = {theme: took_off.get(theme, 0) for theme in drawn}
    # All bands run through a step -1, in which light ties keep kindred themes close.
    steps = {theme: {-1, *(year for year in begun.values() if year >= begun[theme])} for theme in drawn}
    ties = [Tie(*pair, -1, alike / 20) for pair, alike in closest_pairs(theme_links, "theme", drawn).items()]
    ties += (Tie(a, b, -1, 0.01) for a, b in combinations(drawn, 2) if areas[a] and areas[a] == areas[b])
    for theme, origin, share in origins["theme", "origin", "share"].rows():
        if theme in begun and origin in begun:
            ties += Tie(theme, origin, begun[theme], share), Tie(theme, origin, -1, share / 4)
    order = line_up(steps, ties, starts=6)
    years = [begun[theme] or min(took_off.values()) - 1 for theme in order]
    return (
        order
        if sum(year * (2 * place + 1 - len(years)) for place, year in enumerate(years)) >= 0
        else order[::-1]
    )
