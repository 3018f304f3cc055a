"""The links of each snapshot: citations, and each paper's nearest papers by references, citers and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.links import Links
from themeline.analyses.themes.tracked.louvain import Graph
from themeline.analyses.themes.tracked.neighbours import nearest, unit_vectors
from themeline.analyses.themes.tracked.sparse import rows
from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Floats, Ints
from themeline.core.runtime import timed

KINDS = ("shared references", "co-citation", "text", "citations")
# The lengths of a paper's three vectors, and the most words that it keeps.
_REFERENCES, _CITERS, _TEXT, _MOST_WORDS = 0.7, 0.4, 0.7, 32
_LEAST_SIMILARITY = 0.01
# A typical paper's nearest papers together weigh as much as this many citations.
_NEAR_WEIGHT = 10.0
# Placing a paper, a citation counts so many times over.
_PLACING = 8.0
# An EqRank weight counts as one citation if it is the mean, or this much where the mean is less.
_CONFIRMED = 5.0
# A wide neighbourhood steadies a small collection. A large one is steady without, and cannot afford it.
_FEWEST, _MOST, _NEIGHBOURS_IN_ALL = 12, 60, 350_000
_SHORTEST_LIST, _POSTINGS_IN_ALL = 100, 2_000_000


@dataclass(frozen=True)
class Evidence:
    """One snapshot's links.

    Attributes:
        plain: Every citation counts alike, and heavily. Papers and areas are placed on this graph.
        sharp: A citation counts by the co-citations that confirm it. Themes are sought on this one.
        citations: The citations alone.
        near: From each paper to its nearest papers.
        reasons: The kind of evidence behind each entry of `near`.
        outside: The share of references that lead out of the snapshot; 1 if there are none.
    """

    plain: Graph
    sharp: Graph
    citations: sp.csr_array
    near: sp.csr_array
    reasons: NDArray[np.int8]
    outside: float

    def ties(self, themes: Ints) -> Floats:
        """Papers by `KINDS`: the weight of the links that each paper has within its theme."""
        cited, near = self.citations.tocoo(), self.near.tocoo()
        ties = np.zeros((len(themes), len(KINDS)))
        inside = themes[cited.row] == themes[cited.col]
        ties[:, -1] = _PLACING * np.bincount(cited.row, cited.data * inside, len(themes))
        inside = themes[near.row] == themes[near.col]
        for end in near.coords:
            places = end.astype(np.int64) * len(KINDS) + self.reasons
            ties += np.bincount(places, near.data * inside, ties.size).reshape(ties.shape)
        return ties


def gather_evidence(lists: ReferenceLists, words: sp.csr_array, sizes: Sequence[int]) -> Iterator[Evidence]:
    """The links among the first so many papers, for each of the ascending `sizes`.

    A paper looks for its nearest papers once, in its first snapshot, and later papers may choose it in turn.
    So the search costs the same for any number of snapshots, and old links stay as they were.
    """
    links = Links(lists, sizes[-1], mix=0.9)
    near, reasons = sp.csr_array((0, 0), dtype=np.float32), np.empty(0, np.int8)
    for size in sizes:
        with timed("neighbours, with their index"):
            added, why = _near_links(lists, words[:size], near.shape[0])
        near = rows(near.data, near.indices, near.indptr, size)
        near, reasons = sp.vstack([near, added], format="csr"), np.append(reasons, why)
        links.grow(size)
        yield _combine(links, near, reasons, int(lists.starts[size]))


def _combine(links: Links, near: sp.csr_array, reasons: NDArray[np.int8], references: int) -> Evidence:
    citations, confirmed = _citation_weights(links)
    both_ways = near + near.T
    plain, sharp = Graph.of(both_ways + _PLACING * citations), Graph.of(both_ways + confirmed)
    return Evidence(plain, sharp, citations, near, reasons, 1 - citations.nnz / 2 / (references or 1))


def _citation_weights(links: Links) -> tuple[sp.csr_array, sp.csr_array]:
    """Citations weighing one each, and weighing about one by EqRank's weights. Extreme hubs are damped."""
    size = links.size
    degrees = links.ends[:size] - links.starts[:size]
    starts = np.cumulative_sum(degrees, include_initial=True)
    held = np.arange(starts[-1]) + np.repeat(links.starts[:size] - starts[:-1], degrees)
    confirmed = rows(
        (links.weights[held] / links.unit + 1).astype(np.float32), links.neighbours[held], starts, size
    )
    confirmed = confirmed.T.tocsr()  # the same links, but in order
    damping = np.minimum(1, 10 * size**0.5 / np.maximum(degrees, 1)).astype(np.float32) ** 2
    weights = np.repeat(damping, degrees) * damping[confirmed.indices]
    confirmed.data *= weights
    confirmed.data /= max(_CONFIRMED, confirmed.data.sum() / (weights.sum() or 1))
    return rows(weights, confirmed.indices, starts, size), confirmed


def _near_links(
    lists: ReferenceLists, words: sp.csr_array, first: int
) -> tuple[sp.csr_array, NDArray[np.int8]]:
    """Links from the papers from `first` on to their nearest, and the kind of evidence behind each."""
    size = words.shape[0]
    works = lists.works[: lists.starts[size]]
    cited = rows(
        np.ones(len(works), np.uint8), works, lists.starts[: size + 1], max(size, works.max(initial=0) + 1)
    )
    vectors = [
        unit_vectors(cited, _REFERENCES),
        unit_vectors(cited[:, :size].T.tocsr(), _CITERS),
        unit_vectors(words, _TEXT, _MOST_WORDS),
    ]
    count = int(min(2 * size**0.5, np.clip(_NEIGHBOURS_IN_ALL / size, _FEWEST, _MOST)))
    found, similarity, reasons = nearest(
        vectors, first, count + 1, max(_SHORTEST_LIST, _POSTINGS_IN_ALL // size)
    )
    # Weights fade towards the first paper left out, so that it matters little which one that is.
    weights = (similarity - np.maximum(0.95 * similarity[:, -1:], _LEAST_SIMILARITY)).clip(0)
    totals = weights.sum(1)
    kept = weights > 0.25 * totals[:, None] / (count + 1)
    lengths, weights = kept.sum(1), weights[kept]
    if len(weights):
        # A paper with weak evidence gets less say, though not in full proportion. A link has two ends.
        weights *= _NEAR_WEIGHT / 2 / np.repeat(np.sqrt(totals * np.median(totals[totals > 0])), lengths)
    starts = np.cumulative_sum(lengths, include_initial=True)
    return rows(weights.astype(np.float32), found[kept], starts, size), reasons[kept]
