"""The links of each snapshot: citations, and each paper's nearest papers by references, citers and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.links import Links
from themeline.analyses.themes.tracked import tuning
from themeline.analyses.themes.tracked.meaning import Embeddings, centred, in_place_of, nearest_in_meaning
from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Floats, Ints, consecutive
from themeline.core.options import Options
from themeline.core.runtime import timed
from themeline.graph.louvain import Graph
from themeline.graph.neighbours import nearest, unit_vectors
from themeline.graph.sparse import rows

KINDS = ("shared references", "co-citation", "text", "meaning", "citations")


@dataclass(frozen=True)
class Evidence:
    """One snapshot's links.

    Attributes:
        for_placing: Every citation counts alike, and heavily. Papers and areas are placed on this graph.
        for_clustering: A citation counts by the co-citations that confirm it. Themes are sought on this one.
        citations: The citations alone.
        near: From each paper to its nearest papers.
        near_kinds: The kind of evidence behind each entry of `near`.
        outside: The share of references that lead out of the snapshot, listed or not; 1 if there are none.
        vectors: Each paper's words or embedding, for comparing it with whole themes and areas.
    """

    for_placing: Graph
    for_clustering: Graph
    citations: sp.csr_array
    near: sp.csr_array
    near_kinds: NDArray[np.int8]
    outside: float
    vectors: sp.csr_array

    def weights_within(self, themes: Ints) -> Floats:
        """Papers by `KINDS`: the weight of the links that each paper has within its theme."""
        cited, near = self.citations.tocoo(), self.near.tocoo()
        weights = np.zeros((len(themes), len(KINDS)))
        inside = np.where(themes[cited.row] == themes[cited.col], cited.data, 0)
        weights[:, -1] = tuning.PLACING_CITATION_WEIGHT * np.bincount(cited.row, inside, len(themes))
        inside = np.where(themes[near.row] == themes[near.col], near.data, 0)
        for end in near.coords:
            places = end.astype(np.int64) * len(KINDS) + self.near_kinds
            weights += np.bincount(places, inside, weights.size).reshape(weights.shape)
        return weights


def gather_evidence(
    lists: ReferenceLists, words: sp.csr_array, sizes: Sequence[int], embeddings: Embeddings | None = None
) -> Iterator[Evidence]:
    """The links among the first so many papers, for each of the ascending `sizes`.

    Most collections hold too few of their own citations to be clustered by them. So each paper is also linked
    to its nearest papers by bibliographic coupling [1], co-citation [2] and words:

        similarity = Σ norm² · cosine  over the tf-idf vectors of references, citers and words.

    Each snapshot is searched anew, so its links do not depend on the cuts. Only in a very large collection
    do the papers keep the nearest that they have, which bounds the cost of many snapshots.

    References:
        [1] Kessler (1963). Bibliographic coupling between scientific papers. American Documentation 14.
        [2] Small (1973). Co-citation in the scientific literature. JASIS 24, 265–269.
    """
    links = Links(lists, sizes[-1], Options().mix)  # the published weights
    near, kinds = sp.csr_array((0, 0), dtype=np.float32), np.empty(0, np.int8)
    for size in sizes:
        if near.shape[0] <= tuning.SEARCHED_ANEW:
            near, kinds = near[:0], kinds[:0]
        with timed("neighbours, with their index"):
            text = unit_vectors(words[:size], tuning.TEXT_NORM, tuning.MOST_WORDS)
            added, added_kinds = _near_links(lists, text, near.shape[0], embeddings)
        near = rows(near.data, near.indices, near.indptr, size)
        near, kinds = sp.vstack([near, added], format="csr"), np.append(kinds, added_kinds)
        links.grow(size)
        vectors = text.astype(np.float32) if embeddings is None else sp.csr_array(centred(embeddings[:size]))
        yield _combine(links, near, kinds, int(lists.starts[size]), vectors)


def _combine(
    links: Links, near: sp.csr_array, kinds: NDArray[np.int8], references: int, vectors: sp.csr_array
) -> Evidence:
    citations, confirmed = _citation_weights(links)
    both_ways = near + near.T
    for_placing = Graph.of(both_ways + tuning.PLACING_CITATION_WEIGHT * citations)
    outside = 1 - citations.nnz / 2 / max(references, tuning.FEWEST_REFERENCES * links.size)
    return Evidence(for_placing, Graph.of(both_ways + confirmed), citations, near, kinds, outside, vectors)


def _citation_weights(links: Links) -> tuple[sp.csr_array, sp.csr_array]:
    """Citations weighing one each, and weighing about one by EqRank's weights. Extreme hubs are damped."""
    size = links.size
    degrees = links.ends[:size] - links.starts[:size]
    starts = np.cumulative_sum(degrees, include_initial=True)
    held = consecutive(links.starts[:size], degrees)
    eqrank_weights = (links.weights[held] / links.unit + 1).astype(np.float32)
    # The transpose has the same links, but in order.
    confirmed = rows(eqrank_weights, links.neighbours[held], starts, size).T.tocsr()
    damping = np.minimum(1, tuning.HUB_DEGREE * size**0.5 / np.maximum(degrees, 1)).astype(np.float32) ** 2
    weights = np.repeat(damping, degrees) * damping[confirmed.indices]
    confirmed.data *= weights
    confirmed.data /= confirmed.data.sum() / (weights.sum() or 1)
    return rows(weights, confirmed.indices, starts, size), confirmed


def _near_links(
    lists: ReferenceLists, text: sp.csr_array, first: int, embeddings: Embeddings | None
) -> tuple[sp.csr_array, NDArray[np.int8]]:
    """Links from the papers from `first` on to their nearest, and the kind of evidence behind each."""
    size = text.shape[0]
    works = lists.works[: lists.starts[size]]
    width = max(size, works.max(initial=0) + 1)
    cited = rows(np.ones(len(works), np.uint8), works, lists.starts[: size + 1], width)
    vectors = [
        unit_vectors(cited, tuning.REFERENCES_NORM),
        unit_vectors(cited[:, :size].T.tocsr(), tuning.CITERS_NORM),
        text,
    ]
    affordable = np.clip(tuning.NEIGHBOURS_IN_ALL / size, tuning.FEWEST_NEIGHBOURS, tuning.MOST_NEIGHBOURS)
    count = int(min(tuning.NEIGHBOURS_PER_ROOT * size**0.5, affordable))
    longest = max(tuning.SHORTEST_POSTINGS, tuning.POSTINGS_IN_ALL // size)
    found, similarity, kinds = nearest(vectors, first, count + 1, longest)
    near, kept = _weighed(found, similarity, size)
    if embeddings is None:
        return near, kinds[kept]
    alike, _ = _weighed(*nearest_in_meaning(embeddings[:size], first, count + 1), size)
    return in_place_of(KINDS.index("text"), near, kinds[kept], alike, KINDS.index("meaning"))


def _weighed(found: Ints, similarity: Floats, size: int) -> tuple[sp.csr_array, NDArray[np.bool_]]:
    """Links to the papers `found`, and which of those are kept."""
    # Weights fade towards the first paper left out, so that it matters little which one that is.
    floor = np.maximum((1 - tuning.TIE_WEIGHT) * similarity[:, -1:], tuning.LEAST_SIMILARITY)
    weights = (similarity - floor).clip(0)
    totals = weights.sum(1)
    kept = weights > 0
    lengths, weights = kept.sum(1), weights[kept]
    if len(weights):
        # A paper with weak evidence gets less say, though not in full proportion. A link has two ends.
        scales = np.sqrt(totals * np.median(totals[totals > 0]))
        weights *= tuning.NEIGHBOURS_WEIGHT / 2 / np.repeat(scales, lengths)
    starts = np.cumulative_sum(lengths, include_initial=True)
    return rows(weights.astype(np.float32), found[kept], starts, size), kept
