"""How sharply a partition divides a graph."""

import numpy as np

from themeline.core.kernels import Ints, Longs, kernel
from themeline.graph.adjacency import holds, in_turn


def partition_modularity(starts: Longs, targets: Ints, labels: Ints) -> float | None:
    """Modularity on the undirected, unweighted links among the partition's nodes, if there are any.

    It is the share of links within clusters, less the share expected of random links with the same degrees:

        Q = Σ (l / m − (d / 2m)²)  over clusters, with l of the m links inside and d link ends in each.

    A node labelled -1 counts as a cluster of its own. Even a random graph has partitions of high modularity
    if it is sparse, so compare values on one graph only.

    References:
        Newman and Girvan (2004). Finding and evaluating community structure in networks. Physical Review
        E 69, 026113.
    """
    degrees = np.zeros(len(labels), np.int64)
    inside = sum(in_turn(_count_inside, len(labels), starts, targets, labels, degrees))
    if not (ends := degrees.sum()):
        return None
    placed = labels >= 0
    shares = np.concatenate([np.bincount(labels[placed], degrees[placed]), degrees[~placed]]) / ends
    return float(2 * inside / ends - (shares**2).sum())


@kernel
def _count_inside(start: int, stop: int, starts: Longs, targets: Ints, labels: Ints, degrees: Longs) -> int:
    inside = 0
    for x in range(start, stop):
        for entry in range(starts[x], starts[x + 1]):
            y = targets[entry]
            if y >= len(labels):
                break
            # Two nodes that point to each other make one link.
            if y < x or not holds(targets, starts[y], starts[y + 1], np.int32(x)):
                degrees[x] += 1
                degrees[y] += 1
                inside += labels[x] >= 0 and labels[x] == labels[y]
    return inside
