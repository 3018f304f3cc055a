"""The chains of citations that carry most of the search paths: of the field, and within each theme."""

from itertools import count, permutations

import numpy as np
import polars as pl

from themeline.analyses.foundations.naming import named
from themeline.analyses.foundations.search_paths import Citations, Routes, search_path_counts
from themeline.analyses.foundations.tables import (
    KEY_LINKS,
    MAIN_PATH,
    MOST_DRAWN,
    OF_MAIN_PATHS,
    PATH_COUNTS,
    PATH_PAPERS,
    THEME_KEY_LINKS,
)
from themeline.analyses.foundations.today import placed_today
from themeline.core.corpus import Corpus
from themeline.core.kernels import Floats, Ints, Longs
from themeline.core.tables import Tables

# A lone citation is no path.
_LEAST_LINKS = 2


def find_main_paths(corpus: Corpus, memberships: pl.DataFrame) -> Tables:
    """The tables of main paths. A theme's path uses only the citations among its own papers."""
    (starts, works), years = corpus.reference_lists, corpus.years
    inside = works[: starts[len(years)]] < len(years)
    if not inside.any():
        return {table.name: table.of() for table in OF_MAIN_PATHS}
    lengths = np.diff(np.searchsorted(entries := np.flatnonzero(inside), starts[: len(years) + 1]))
    citing, cited = np.arange(len(years), dtype=np.int32).repeat(lengths), works[entries]
    later, same = years[cited] > years[citing], years[cited] == years[citing]
    every = Citations.of(citing, cited, years)
    placed, themes = placed_today(memberships), np.zeros(len(years), np.int32)
    themes[placed["paper"]] = placed["theme"] + 1
    links, counts = [], []
    # Group 0 is in no path.
    field = np.ones_like(themes), pl.lit(None, pl.Int32), KEY_LINKS
    for groups, theme, keys in (field, (themes, pl.col("group") - 1, THEME_KEY_LINKS)):
        citations = every.only(_group_of(every.citing, every.cited, groups) > 0)
        weights, paths = search_path_counts(citations, groups)
        links.append(_key_routes(citations, weights, groups, keys).with_columns(theme=theme))
        group = _group_of(citing, cited, groups)
        kinds = {"citations": group, "to_later": group[later], "to_same_year": group[same]}
        totals = pl.DataFrame({name: np.bincount(of, minlength=len(paths)) for name, of in kinds.items()})
        totals = totals.with_row_index("group").with_columns(log_paths=paths / np.log(10))
        counts.append(totals.filter(pl.col("log_paths").is_finite()).with_columns(theme=theme))
    path = MAIN_PATH.of(*links).filter(pl.col("main").sum().over("theme") >= _LEAST_LINKS)
    return {
        "main_path": path.sort("theme", "citing", "cited"),
        "main_path_papers": _papers(corpus, path, np.bincount(cited, minlength=len(years))),
        "main_path_counts": PATH_COUNTS.of(*counts),
    }


def _group_of(citing: Ints, cited: Ints, groups: Ints) -> Ints:
    own = groups[citing]
    return np.asarray(own * (own == groups[cited]))


def _key_routes(citations: Citations, weights: Floats, groups: Ints, keys: int) -> pl.DataFrame:
    """Of citations with equal weight, those on the heavier route are key."""
    routes, group = Routes(citations, weights), groups[citations.citing]
    links = pl.DataFrame({"group": group, "weight": weights, "sum": routes.sums}).with_row_index("link")

    def first(most: int, *merits: str) -> Longs:
        near = links.filter(pl.col(merits[0]) >= pl.col(merits[0]).top_k(most).min().over("group"))
        ordered = near.sort(*merits, descending=True, maintain_order=True)
        return ordered.filter(pl.int_range(pl.len()).over("group") < most)["link"].cast(pl.Int64).to_numpy()

    key, main = first(keys, "weight", "sum"), routes.through(first(1, "sum"))
    on = np.union1d(main, routes.through(key))
    return links[on].with_columns(
        citing=citations.citing[on], cited=citations.cited[on], main=np.isin(on, main), key=np.isin(on, key)
    )


def _papers(corpus: Corpus, path: pl.DataFrame, citers: Longs) -> pl.DataFrame:
    ends = path.unpivot(["citing", "cited"], index=["theme", "main"], value_name="paper")
    papers = ends.group_by("theme", "paper").agg(pl.col("main").any())
    papers = papers.hstack(named(corpus, papers["paper"].to_numpy()).select("name", "year"))
    papers = papers.sort("theme", "year", "paper")
    papers = papers.with_columns(
        step=pl.int_range(1, pl.len() + 1).over("theme"), cited=citers[papers["paper"]]
    )
    return PATH_PAPERS.of(_drawn(_lanes(papers, path)))


def _drawn(papers: pl.DataFrame) -> pl.DataFrame:
    """Of too many papers, those of the main path: its ends, and then the most cited."""
    main, step = pl.col("main"), pl.col("step")
    is_end = (step == step.min().over("theme", "main")) | (step == step.max().over("theme", "main"))
    ordered = papers.sort(~main, ~is_end, -pl.col("cited"), "step")
    fits = pl.len().over("theme") <= MOST_DRAWN
    drawn = fits | (main & (pl.int_range(pl.len()).over("theme") < MOST_DRAWN))
    return ordered.with_columns(drawn=drawn).sort("theme", "step")


def _lanes(papers: pl.DataFrame, path: pl.DataFrame) -> pl.DataFrame:
    """The papers with their lanes, so that no line runs through a paper that it does not join.

    A paper off the main path needs a lane from the first paper that it cites to the last that cites it.
    It shares one only with the paper before it in a plain chain.
    """
    both = pl.concat([path.select("theme", paper=a, other=b) for a, b in permutations(("citing", "cited"))])
    steps = papers.select("theme", other="paper", reach="step")
    spans = both.join(steps, ["theme", "other"], nulls_equal=True).group_by("theme", "paper")
    side = papers.filter(~pl.col("main")).join(
        spans.agg(since=pl.min("reach"), until=pl.max("reach")),
        ["theme", "paper"],
        nulls_equal=True,
        maintain_order="left",
    )
    lanes: list[int] = []
    # By theme and lane: the step of its last paper, and the step at which its lines end.
    held: dict[tuple[int | None, int], tuple[int, int]] = {}
    for theme, step, since, until in side["theme", "step", "since", "until"].rows():
        for lane in count(1):
            last, end = held.get((theme, lane), (0, 0))
            if end <= min(since, step - 1) or (last, end) == (since, step):
                break
        held[theme, lane] = step, max(step, until)
        lanes.append(lane)
    placed = side.select("theme", "paper", lane=pl.Series(lanes, dtype=pl.Int32))
    laid = papers.join(placed, ["theme", "paper"], "left", nulls_equal=True, maintain_order="left")
    return laid.with_columns(pl.col("lane").fill_null(0))
