"""How alike whole sets of papers are, by the sums of their papers' vectors.

Links join a paper to its nearest few, and so say little about two themes that are merely related.
"""

import numpy as np
import scipy.sparse as sp

from themeline.core.kernels import Floats, Ints, Longs, over_ranges
from themeline.graph.partitions import members

# Entries under this share of a sum's length add next to nothing to a product, and most of the time.
_SLIGHT = 0.01
_BALANCINGS = 3
_ENTRIES_AT_ONCE = 1 << 22


def products(vectors: sp.csr_array, labels: Ints) -> Floats:
    """Clusters by clusters: the dot products of their sums."""
    sums, lengths = _sums(vectors, labels)
    sums.data[np.abs(sums.data) < _SLIGHT * np.repeat(lengths, np.diff(sums.indptr))] = 0
    sums.eliminate_zeros()
    return np.asarray((sums @ sums.T).toarray(), float)


def likeness(products: Floats, papers: Longs) -> Floats:
    """Clusters by clusters: each shares out about one unit a paper among the others, by squared cosine.

    The cosines are of what is left of each sum without the direction of the whole collection, so the words
    that everyone uses join nothing. A negative one counts as zero.
    """
    common = products.sum(1)
    own = products - np.outer(common, common) / (common.sum() or 1)
    scales = papers / own.diagonal().clip(1e-9)
    # What rounding leaves of no likeness at all must not be scaled up.
    weights = np.where(own > 1e-6 * products.max(), own**2, 0) * np.outer(scales, scales)
    np.fill_diagonal(weights, 0)
    factors = np.ones(len(papers))
    for _ in range(_BALANCINGS):
        factors = np.sqrt(factors * papers / (weights * factors).sum(1).clip(1e-12))
    return np.asarray(weights * np.outer(factors, factors))


def closeness(vectors: sp.csr_array, labels: Ints) -> Floats:
    """Papers by clusters: the cosine with the cluster's sum, scaled so that the mean best is 1."""
    sums, lengths = _sums(vectors, labels)
    cosines = vectors @ sums.T.toarray(order="C")
    cosines /= lengths.clip(1e-9)
    cosines /= cosines.max(1).mean() or 1
    return np.asarray(cosines)


def _sums(vectors: sp.csr_array, labels: Ints) -> tuple[sp.csr_array, Floats]:
    """Each cluster's sum and its length. Kept sparse, they round alike whatever words later papers add."""
    inside = members(labels)
    step = -(-inside.shape[0] * _ENTRIES_AT_ONCE // max(1, vectors.nnz))
    sums = sp.vstack(
        over_ranges(lambda start, stop: inside[start:stop] @ vectors, inside.shape[0], step), "csr"
    )
    return sums, np.sqrt((sums * sums).sum(1))
