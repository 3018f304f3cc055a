"""Themes and areas, snapshot by snapshot."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import polars as pl

from themeline.analyses.themes.closest import MOST_MAPPED, closest
from themeline.analyses.themes.snapshot import Snapshot
from themeline.analyses.themes.tracked.consensus import Ensemble
from themeline.analyses.themes.tracked.evidence import KINDS, Evidence, gather_evidence
from themeline.analyses.themes.tracked.levels import Levels, ensemble_of, find_levels, least_size
from themeline.analyses.themes.tracked.meaning import Embeddings
from themeline.analyses.themes.tracked.resampling import resample
from themeline.analyses.themes.tracked.support import Support
from themeline.analyses.themes.tracked.words import count_words
from themeline.analyses.themes.tracking import carry_ids
from themeline.core.corpus import Corpus
from themeline.core.kernels import Floats, Ints
from themeline.core.runtime import timed
from themeline.graph.partitions import sizes
from themeline.graph.sampling import Keys, node_hashes, node_keys

# Trends and take-offs are checked in so many.
_KEPT_RESAMPLES = 20


def track_themes(
    corpus: Corpus, cuts: Sequence[int], seed: int, embeddings: Embeddings | None = None
) -> tuple[list[Snapshot], list[str]]:
    """The themes and areas at each of the ascending `cuts`, and notes for the reader.

    Papers are linked by their citations and to their nearest papers by references, citers and words. Each
    snapshot is clustered many times with links left out at random, and its themes are the sets of papers that
    most of these resamples keep together. An old paper breaks the indexing rules only for a clear gain, so a
    low TMC here is partly imposed, and not the evidence that it is under EqRank.

    A snapshot depends on nothing later than its year. The steps are `gather_evidence`, `resample`,
    `find_levels` and `Support`, and their constants are in `tuning`.

    >>> import themeline
    >>> from themeline.synthetic import Field
    >>> corpus = themeline.read(Field(600).papers)
    >>> (early, late), notes = track_themes(corpus, [2016, 2024], seed=0)
    >>> len(late.theme), len(late.birth_support) > 0
    (600, True)
    """
    counts = [corpus.size_at(cut) for cut in cuts]
    keys = node_keys(corpus.columns("id")["id"][: counts[-1]])
    snapshots: list[Snapshot] = []
    with timed("clustering"):
        for evidence in gather_evidence(corpus.reference_lists, count_words(corpus), counts, embeddings):
            size = evidence.for_placing.size
            snapshots.append(_next(snapshots, evidence, keys[:size], seed, size == counts[-1] <= MOST_MAPPED))
            del evidence  # before the next snapshot's is built
    return snapshots, notes_on(corpus, snapshots[-1].theme)


def _next(earlier: list[Snapshot], evidence: Evidence, keys: Keys, seed: int, is_mapped: bool) -> Snapshot:
    """The snapshot that follows the `earlier` ones. No id of theirs is given to a new theme or area."""
    none = np.empty(0, np.int32)
    past = [Levels(none, none), *(Levels(one.theme, cast(Ints, one.area)) for one in earlier)]
    unused = [1 + max(int(ids.max(initial=0)) for ids in level) for level in zip(*past, strict=True)]
    with timed("resampling"):
        ensemble = ensemble_of(resample(evidence, keys, seed))
    found, broad, moves = find_levels(evidence, ensemble, past[-1])
    themes, areas = map(carry_ids, past[-1], found, unused)
    support, within = Support(ensemble, themes), evidence.weights_within(themes)
    paper_support = support.papers(evidence.for_placing, node_hashes(keys, seed))
    return Snapshot(
        theme=themes,
        area=areas,
        evidence=_main_kinds(themes, within, evidence),
        typicality=_typicality(themes, within, paper_support),
        moves=moves,
        support=paper_support,
        theme_support=support.themes,
        area_support=_area_support(broad, areas),
        birth_support=support.births(past[-1].themes) if earlier else {},
        absorption_support=support.absorptions(past[-1].themes, earlier[-1].theme_support) if earlier else {},
        resamples=ensemble.partitions[:_KEPT_RESAMPLES],
        closest=closest(*evidence.for_clustering.rows) if is_mapped else None,
    )


def _main_kinds(themes: Ints, within: Floats, evidence: Evidence) -> pl.Series:
    # The resamples may place a paper that has no link within its theme. They do so by its other links.
    if (loose := (themes >= 0) & ~within.any(1)).any():
        within = np.where(loose[:, None], evidence.weights_within(np.zeros_like(themes)), within)
    names = pl.Series([*KINDS, None], dtype=pl.String)
    return names.gather(np.where(themes < 0, len(KINDS), within.argmax(1)))


def _typicality(themes: Ints, within: Floats, support: Floats) -> Floats:
    """Similarity to the theme's other papers, 1 for the most similar. Citations would measure fame."""
    similarity, highest = np.nan_to_num(within[:, :-1].sum(1) * support), np.zeros(themes.max() + 2)
    np.maximum.at(highest, themes, similarity)
    return np.where(themes < 0, np.nan, similarity / highest[themes].clip(1e-9))


def _area_support(broad: Ensemble, areas: Ints) -> dict[int, float]:
    """The areas' support among the third of the groupings whose number of groups is nearest to theirs."""
    count = np.count_nonzero(sizes(areas))
    nearest = sorted(broad.partitions, key=lambda groups: abs(groups.max() + 1 - count))
    return Support(Ensemble(nearest[: len(nearest) // 3], 1), areas).themes


def notes_on(corpus: Corpus, themes: Ints) -> list[str]:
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
