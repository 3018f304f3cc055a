"""The links of each snapshot: citations, and each paper's nearest papers by references, citers and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.links import Links
from themeline.analyses.themes.tracked import tuning
from themeline.analyses.themes.tracked.combining import citation_weights, combine
from themeline.analyses.themes.tracked.meaning import Embeddings, centred, in_place_of, nearest_in_meaning
from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Floats, Ints, kernel
from themeline.core.options import Options
from themeline.core.runtime import timed
from themeline.graph.adjacency import in_turn
from themeline.graph.louvain import Graph, Rows, rows_of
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
    citations: Graph
    near: sp.csr_array
    near_kinds: NDArray[np.int8]
    outside: float
    vectors: sp.csr_array

    def weights_within(self, themes: Ints) -> Floats:
        """Papers by `KINDS`: the weight of the links that each paper has within its theme."""
        weights = np.zeros((len(themes), len(KINDS)))
        in_turn(
            _add_within,
            len(themes),
            self.citations.rows,
            rows_of(self.near),
            self.near_kinds,
            themes,
            weights,
        )
        weights[:, -1] *= tuning.PLACING_CITATION_WEIGHT
        return weights


@kernel
def _add_within(
    start: int, stop: int, cited: Rows, near: Rows, kinds: NDArray[np.int8], themes: Ints, within: Floats
) -> None:
    for paper in range(start, stop):
        starts, neighbours, weights = cited
        for at in range(starts[paper], starts[paper + 1]):
            within[paper, -1] += weights[at] * (themes[neighbours[at]] == themes[paper])
        starts, neighbours, weights = near
        for at in range(starts[paper], starts[paper + 1]):
            if themes[neighbours[at]] == themes[paper]:
                within[paper, kinds[at]] += weights[at]
                within[neighbours[at], kinds[at]] += weights[at]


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
        del added
        links.grow(size)
        cited, confirmed = citation_weights(links)
        if size == sizes[-1]:
            del links, words  # which take as much memory as the graphs will
        graphs = combine(near, cited, confirmed)
        outside = 1 - len(confirmed) / 2 / max(int(lists.starts[size]), tuning.FEWEST_REFERENCES * size)
        vectors = rows(text.data.astype(np.float32), text.indices, text.indptr, text.shape[1])
        if embeddings is not None:
            vectors = sp.csr_array(centred(embeddings[:size]))
        del confirmed, text
        yield Evidence(*graphs, cited, near, kinds, outside, vectors)
        del graphs, cited, vectors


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
