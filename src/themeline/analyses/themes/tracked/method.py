"""Themes and areas, snapshot by snapshot."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from themeline.analyses.themes.snapshot import Snapshot
from themeline.analyses.themes.tracked.areas import group_themes
from themeline.analyses.themes.tracked.consensus import Votes
from themeline.analyses.themes.tracked.evidence import KINDS, gather_evidence
from themeline.analyses.themes.tracked.louvain import Graph, contract
from themeline.analyses.themes.tracked.resampling import draw_luck, paper_keys, resample
from themeline.analyses.themes.tracked.settling import Levels, least_size, settle
from themeline.analyses.themes.tracked.sparse import through
from themeline.analyses.themes.tracked.support import Support
from themeline.analyses.themes.tracked.words import count_words
from themeline.analyses.themes.tracking import carry_ids
from themeline.core.corpus import Corpus
from themeline.core.kernels import Floats, Ints
from themeline.core.runtime import timed

_AREA_RESAMPLES = 5


def track_themes(corpus: Corpus, cuts: Sequence[int], seed: int) -> tuple[list[Snapshot], list[str]]:
    """The themes and areas at each of the ascending `cuts`, and notes for the reader.

    Papers are linked by their citations and to their nearest papers by references, citers and words. Each
    snapshot is clustered many times with links left out at random, and its themes are the sets of papers that
    most of these resamples keep together. An old paper breaks the indexing rules only for a clear gain, so a
    low TMC here is partly imposed, and not the evidence that it is under EqRank.

    A snapshot depends on nothing later than its year. Consensus follows Lancichinetti and Fortunato (2012).

    >>> import themeline
    >>> from themeline.synthetic import Field
    >>> corpus = themeline.read(Field(600).papers)
    >>> (early, late), notes = track_themes(corpus, [2016, 2024], seed=0)
    >>> len(late.theme), len(late.birth_support) > 0
    (600, True)
    """
    if not cuts:
        return [], []
    sizes = [corpus.size_at(cut) for cut in cuts]
    keys = paper_keys(corpus.papers["id"][: sizes[-1]])
    levels, unused = Levels(np.empty(0, np.int32), np.empty(0, np.int32)), [1, 1]
    snapshots, before = [], None
    with timed("clustering"):
        for evidence in gather_evidence(corpus.reference_lists, count_words(corpus), sizes):
            graph, papers = evidence.plain, len(evidence.plain.masses)
            with timed("resampling"):
                votes = Votes(
                    resample(evidence, keys[:papers], seed),
                    least_size(papers) / 2,
                )
            found, moves = settle(evidence, votes, levels)
            levels = Levels(*map(carry_ids, levels, found, unused))
            unused = [max(first, int(ids.max()) + 1) for first, ids in zip(unused, levels, strict=True)]
            support, ties = Support(votes, levels.themes), evidence.ties(levels.themes)
            sureness = support.papers(graph, draw_luck(keys[:papers], seed))
            snapshots.append(
                Snapshot(
                    theme=levels.themes,
                    area=levels.areas,
                    evidence=_kinds(levels.themes, ties),
                    typicality=_typicality(levels.themes, ties, sureness),
                    moves=moves,
                    support=sureness,
                    theme_support=support.themes,
                    area_support=Support(_area_votes(graph, votes), levels.areas).themes,
                    birth_support=support.births(before) if before else {},
                    absorption_support=support.absorptions(before) if before else {},
                )
            )
            before = support
            del evidence, graph  # before the next snapshot's are built
    return snapshots, _notes(corpus, levels.themes)


def _kinds(themes: Ints, ties: Floats) -> pl.Series:
    names = pl.Series([*KINDS, None], dtype=pl.String)
    return names.gather(np.where(themes < 0, len(KINDS), ties.argmax(1)))


def _typicality(themes: Ints, ties: Floats, support: Floats) -> Floats:
    """Likeness to the theme's other papers, 1 for the likest. Citations would measure fame instead."""
    likeness, highest = np.nan_to_num(ties[:, :-1].sum(1) * support), np.zeros(themes.max() + 2)
    np.maximum.at(highest, themes, likeness)
    return np.where(themes < 0, np.nan, likeness / highest[themes].clip(1e-9))


def _area_votes(graph: Graph, votes: Votes) -> Votes:
    """The areas that some of the resamples' groups would form, with no regard to the past."""
    partitions = votes.partitions[:_AREA_RESAMPLES]
    areas = (group_themes(contract(graph, groups), np.empty(0), starts=1) for groups in partitions)
    return Votes(list(map(through, areas, partitions)), 1)


def _notes(corpus: Corpus, themes: Ints) -> list[str]:
    notes = []
    if not corpus.reference_lists.starts[len(themes)]:
        notes.append("The papers have no references, so the themes rest on text alone.")
    if (unplaced := np.count_nonzero(themes < 0)) == len(themes):
        least = least_size(len(themes))
        notes.append(f"No themes were found: no {least:,.0f} papers hold together by references or words.")
    elif unplaced:
        notes.append(
            f"Unplaced, for want of anything in common with a theme: {unplaced:,} of {len(themes):,} papers."
        )
    return notes
