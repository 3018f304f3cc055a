"""The tables of the themes stage, made alike from either method's snapshots."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl

from themeline.analyses.themes.counterparts import count_counterparts
from themeline.analyses.themes.snapshot import Snapshot
from themeline.analyses.themes.tables import (
    CITATION_CUTS,
    CLOSEST_PAPERS,
    CLUSTERINGS,
    MEMBERSHIPS,
    RESAMPLES,
    TABLES,
)
from themeline.analyses.themes.tracking import Step, compare
from themeline.analyses.themes.view import times_cited
from themeline.core.corpus import Corpus
from themeline.core.kernels import Ints
from themeline.core.tables import Tables
from themeline.graph.modularity import partition_modularity
from themeline.graph.partitions import sizes

_Row = dict[str, Any]
_KINDS = "resample", "before reindexing"


def tabulate(corpus: Corpus, cuts: Sequence[int], found: Sequence[Snapshot]) -> Tables:
    """Every table that follows from the partitions."""
    cited = [times_cited(corpus.reference_lists, len(snapshot.theme)) for snapshot in found]
    levels = {"theme": [snapshot.theme for snapshot in found], "area": [_areas(s) for s in found]}
    steps = {level: [compare(*pair) for pair in pairwise(series)] for level, series in levels.items()}
    histories = {level: _histories(level, cuts, series, steps[level]) for level, series in levels.items()}
    _add_details(histories["theme"], histories["area"], cuts, found)
    spans = [{"snapshot": year, "next_snapshot": later} for year, later in pairwise(cuts)]
    rows = {
        "snapshots": [
            _summary(corpus, cuts, index, found[index], cited[index]) for index in range(len(cuts))
        ],
        "unlabelled_themes": histories["theme"],
        "unlabelled_areas": histories["area"],
        "flows": [
            {"level": level, **span, "source": source, "target": target, "papers": papers}
            for level in sorted(levels)
            for span, step in zip(spans, steps[level], strict=True)
            for source, target, papers in np.column_stack([step.source, step.target, step.papers]).tolist()
        ],
        "stability": [
            span | _stability(*pair, themes, areas)
            for span, pair, themes, areas in zip(
                spans, pairwise(found), steps["theme"], steps["area"], strict=True
            )
        ],
        "mixing": [
            span | _mixing(*pair, step, counts, cut)
            for span, pair, step, counts in zip(
                spans, pairwise(found), steps["theme"], cited[1:], strict=True
            )
            for cut in CITATION_CUTS
        ],
        "convergence": [
            {"snapshot": year, "round": number, "moves": moves}
            for year, snapshot in zip(cuts, found, strict=True)
            for number, moves in enumerate(snapshot.moves, 1)
        ],
    }
    tables = {table.name: table.from_rows(rows[table.name]) for table in TABLES if table.name in rows}
    resamples = (
        count_counterparts(snapshot, corpus.years[: len(snapshot.theme)]).with_columns(snapshot=year)
        for year, snapshot in zip(cuts, found, strict=True)
    )
    return tables | {
        "memberships": MEMBERSHIPS.of(*map(_memberships, cuts, found)),
        "resamples": RESAMPLES.of(*resamples),
        "clusterings": CLUSTERINGS.of(*map(_clusterings, cuts, found)),
        "closest_papers": CLOSEST_PAPERS.of(
            *(pl.DataFrame({"closest": one.closest}) for one in found[-1:] if one.closest is not None)
        ),
    }


def snapshots_in(tables: Tables) -> list[Snapshot]:
    """The snapshots of which `tabulate` made these tables."""

    def supports(level: str, column: str, year: int | None, when: str = "snapshot") -> dict[int, float]:
        rows = tables[f"unlabelled_{level}s"].filter(pl.col(when).eq_missing(year))
        return dict(rows.select(level, column).drop_nulls().rows())

    found, cuts = [], tables["snapshots"]["snapshot"]
    closest = tables["closest_papers"]["closest"]
    for before, year in pairwise([None, *cuts]):
        papers, made = (tables[name].filter(snapshot=year) for name in ("memberships", "clusterings"))
        resamples, firsts = (
            [one.to_numpy() for one in made.filter(kind=kind)["clusters"]] for kind in _KINDS
        )
        found.append(
            Snapshot(
                theme=papers["theme"].fill_null(-1).to_numpy(),
                evidence=papers["evidence"],
                typicality=papers["typicality"].to_numpy(),
                moves=tables["convergence"].filter(snapshot=year)["moves"].to_list(),
                area=papers["area"].fill_null(-1).to_numpy() if resamples else None,
                before_reindexing=firsts[0] if firsts else None,
                support=papers["support"].to_numpy(),
                theme_support=supports("theme", "support", year),
                area_support=supports("area", "support", year),
                birth_support=supports("theme", "birth_support", year, "born"),
                absorption_support=supports("theme", "absorption_support", before),
                resamples=resamples,
                closest=closest.to_numpy() if year == cuts[-1] and len(closest) else None,
            )
        )
    return found


def _areas(snapshot: Snapshot) -> Ints:
    return np.full(len(snapshot.theme), -1, np.int32) if snapshot.area is None else snapshot.area


def _count(partition: Ints) -> int:
    return int(np.count_nonzero(sizes(partition)))


def _memberships(year: int, snapshot: Snapshot) -> pl.DataFrame:
    support = np.full(len(snapshot.theme), np.nan) if snapshot.support is None else snapshot.support
    placed = pl.col("theme") >= 0
    columns = {"theme": snapshot.theme, "area": _areas(snapshot), "evidence": snapshot.evidence}
    return pl.DataFrame(columns | {"support": support, "typicality": snapshot.typicality}).select(
        pl.lit(year, pl.Int32).alias("snapshot"),
        pl.int_range(pl.len(), dtype=pl.Int32).alias("paper"),
        *(pl.when(pl.col(level) >= 0).then(pl.col(level)) for level in ("theme", "area")),
        pl.when(placed).then(pl.col("evidence")),
        pl.when(placed).then(pl.col("support", "typicality").fill_nan(None)),
    )


def _clusterings(year: int, snapshot: Snapshot) -> pl.DataFrame:
    firsts = [] if snapshot.before_reindexing is None else [snapshot.before_reindexing]
    made = dict(zip(_KINDS, (snapshot.resamples, firsts), strict=True))
    kinds = [kind for kind, partitions in made.items() for _ in partitions]
    clusters = [pl.Series(partition) for partitions in made.values() for partition in partitions]
    return pl.DataFrame([[year] * len(kinds), kinds, pl.Series(clusters)], CLUSTERINGS.schema, orient="col")


def _summary(corpus: Corpus, cuts: Sequence[int], index: int, snapshot: Snapshot, cited: Ints) -> _Row:
    old, lists = corpus.size_at(cuts[index - 1]) if index else 0, corpus.reference_lists
    row = {
        "snapshot": cuts[index],
        "since": cuts[index - 1] + 1 if index else int(corpus.years[0]),
        "papers": len(snapshot.theme),
        "new_papers": len(snapshot.theme) - old,
        "citations": int(cited.sum()),
        "placed": int(np.count_nonzero(snapshot.theme >= 0)),
        "themes": _count(snapshot.theme),
        "areas": _count(_areas(snapshot)),
        "themes_before": None if snapshot.before_reindexing is None else _count(snapshot.before_reindexing),
    }
    partitions = {
        "modularity": snapshot.theme,
        "area_modularity": snapshot.area,
        "modularity_before": snapshot.before_reindexing,
    }
    return row | {
        name: partition_modularity(*lists, partition)
        for name, partition in partitions.items()
        if partition is not None and (partition >= 0).any()
    }


def _histories(level: str, cuts: Sequence[int], series: Sequence[Ints], steps: Sequence[Step]) -> list[_Row]:
    """A row for each theme or area in each snapshot. Its birth and parent stay with it."""
    rows: list[_Row] = []
    living: dict[int, _Row] = {}
    for index, partition in enumerate(series):
        papers = sizes(partition)
        added = partition[len(series[index - 1]) if index else 0 :]
        new_papers = np.bincount(added[added >= 0], minlength=len(papers))
        earlier, living = living, {}
        for key in np.flatnonzero(papers).tolist():
            if key in earlier:
                history = earlier[key] | {"status": "stable"}
            elif index:
                birth = {"born": cuts[index], "born_after": cuts[index - 1]}
                history = birth | {"status": "new", "parent": _id(steps[index - 1].map2[key])}
            else:
                history = {"status": "first", "born": cuts[0]}
            counts = {"size": int(papers[key]), "new_papers": int(new_papers[key])}
            living[key] = history | counts | {"snapshot": cuts[index], level: key}
        for key in earlier.keys() - living.keys():
            earlier[key]["absorbed_by"] = _id(steps[index - 1].map1[key])
        rows += living.values()
    return rows


def _id(number: int) -> int | None:
    return int(number) if number >= 0 else None


def _add_details(
    themes: list[_Row], areas: list[_Row], cuts: Sequence[int], found: Sequence[Snapshot]
) -> None:
    """Each theme's area, and the supports."""
    at, after = dict(zip(cuts, found, strict=True)), dict(zip(cuts, found[1:], strict=False))
    area_of = {year: np.full(snapshot.theme.max(initial=0) + 2, -1) for year, snapshot in at.items()}
    for year, snapshot in at.items():
        area_of[year][snapshot.theme] = _areas(snapshot)
    for row in themes:
        year, theme = row["snapshot"], row["theme"]
        row["area"] = _id(area_of[year].item(theme))
        row["support"] = at[year].theme_support.get(theme)
        row["birth_support"] = at[row["born"]].birth_support.get(theme)
        if "absorbed_by" in row:
            row["absorption_support"] = after[year].absorption_support.get(theme)
    for row in areas:
        row["support"] = at[row["snapshot"]].area_support.get(row["area"])


def _stability(before: Snapshot, after: Snapshot, themes: Step, areas: Step) -> _Row:
    steps = {"{}": themes, "area_{}": areas}
    if before.before_reindexing is not None and after.before_reindexing is not None:
        steps["{}_before"] = compare(before.before_reindexing, after.before_reindexing)
    return {"growth": 100 * (len(after.theme) / len(before.theme) - 1)} | {
        pattern.format(name): value
        for pattern, step in steps.items()
        for name, value in (("csc1", step.csc1), ("csc2", step.csc2), ("tmc", step.tmc()))
    }


def _mixing(before: Snapshot, after: Snapshot, step: Step, cited: Ints, cut: int) -> _Row:
    among = compare(np.where(cited[: len(before.theme)] > cut, before.theme, -1), after.theme)
    return {"cut": cut, "papers": int(among.papers.sum()), "tmc": step.tmc(among)}
