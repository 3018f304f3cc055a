"""Agglomerative clustering of a weighted graph."""

import numpy as np

from themeline.core.kernels import Floats, Ints
from themeline.graph.partitions import renumber


def linkage(weights: Floats, count: int) -> Ints:
    """Merges the best pair of clusters until `count` are left, given the symmetric weights between them.

    Clusters of strengths a and b, joined by weight w, merit w / (a · b), as in the Paris algorithm [1]. So a
    small cluster joins its partner before two large ones join each other. Loops count in the strengths.

    A merged cluster merits no more than the better of its parts. So each cluster's best merit is an upper
    bound from then on, and is looked up again only when it is the highest.

    References:
        [1] Bonald, Charpentier, Galland and Hollocou (2018). Hierarchical graph clustering using node pair
            sampling. arXiv:1806.01664.

    >>> chain = np.array([[0, 9, 0, 0], [9, 0, 2, 0], [0, 2, 0, 5], [0, 0, 5, 0]], float)
    >>> linkage(chain, 2).tolist()
    [0, 0, 1, 1]
    """
    weights, labels = weights.astype(float), np.arange(len(weights), dtype=np.int32)
    strengths = weights.sum(1).clip(1e-9)
    np.fill_diagonal(weights, -np.inf)
    bounds, left = np.full(len(labels), np.inf), len(labels)
    while left > count:
        one = int(bounds.argmax())
        # Where no weight joins any two, the weakest go together.
        merits = (weights[one] + 1e-9) / (strengths[one] * strengths)
        other = int(merits.argmax())
        bounds[one] = merits[other]
        if bounds[one] == bounds.max():
            weights[one] = weights[:, one] = weights[one] + weights[other]
            weights[other] = weights[:, other] = bounds[other] = -np.inf
            strengths[one] += strengths[other]
            labels[labels == other], left = one, left - 1
    return renumber(labels)
