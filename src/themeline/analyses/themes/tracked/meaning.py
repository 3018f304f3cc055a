"""Links between papers that mean the same, whatever their words."""

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.tracked import tuning
from themeline.core.kernels import Floats, Ints
from themeline.graph.dense import nearest_rows, whole_vectors
from themeline.graph.sparse import rows

Embeddings = NDArray[np.float16]
Kinds = NDArray[np.int8]


def nearest_in_meaning(embeddings: Embeddings, first: int, count: int) -> tuple[Ints, Floats]:
    """For each paper from `first` on, the `count` nearest by the cosine of their `centred` embeddings."""
    return nearest_rows(whole_vectors(centred(embeddings)), first, count, tuning.MOST_COMPARED)


def centred(embeddings: Embeddings) -> NDArray[np.float32]:
    """The embeddings without what all papers share, which is their field."""
    worded = embeddings.any(1, keepdims=True)
    # Sums of these short numbers are exact in double precision.
    mean = embeddings.sum(0, np.float64) / max(1, worded.sum())
    return np.asarray((embeddings - mean.astype(np.float32)) * worded)


def in_place_of(
    kind: int, near: sp.csr_array, kinds: Kinds, others: sp.csr_array, other_kind: int
) -> tuple[sp.csr_array, Kinds]:
    """The links `near`, with those of one `kind` replaced by the `others`, and the kind of each.

    A paper's new links get the share of its weight that the replaced ones had, or all if it had no links.
    So embeddings decide where words did, and references keep their say.
    """
    one, other = near.tocoo(), others.tocoo()
    kept, size = kinds != kind, near.shape[0]
    total, rest = (np.bincount(one.row, weights, size) for weights in (one.data, one.data * kept))
    weights = np.append(one.data[kept], other.data * (1 - rest / total.clip(1e-9))[other.row])
    papers, columns = (np.append(old[kept], new) for old, new in zip(one.coords, other.coords, strict=True))
    kinds = np.append(kinds[kept], np.full(other.nnz, other_kind, np.int8))
    order = np.flatnonzero(weights > 0)
    order = order[np.argsort(papers[order], kind="stable")]
    starts = np.searchsorted(papers[order], np.arange(size + 1))
    return rows(weights[order].astype(np.float32), columns[order], starts, near.shape[1]), kinds[order]
