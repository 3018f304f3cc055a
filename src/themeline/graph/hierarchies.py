"""Hierarchies: nodes with links from each child to its parents, and no cycle."""

from graphlib import TopologicalSorter

import numpy as np

from themeline.core.kernels import Longs
from themeline.graph.components import components


def depths(size: int, child: Longs, parent: Longs) -> Longs:
    """The longest way up to a root from each of `size` nodes. Raises `graphlib.CycleError`.

    >>> depths(4, np.array([1, 2, 2]), np.array([0, 0, 1])).tolist()
    [0, 1, 2, 0]
    """
    parents: dict[int, list[int]] = {}
    for one, other in zip(child.tolist(), parent.tolist(), strict=True):
        parents.setdefault(one, []).append(other)
    depth = [0] * size
    for node in TopologicalSorter(parents).static_order():
        if node in parents:
            depth[node] = 1 + max(depth[other] for other in parents[node])
    return np.array(depth, np.int64)


def hierarchies_by_size(size: int, child: Longs, parent: Longs) -> Longs:
    """The hierarchy of each of `size` nodes, numbered from 1 by falling size; 0 for an isolated node.

    >>> hierarchies_by_size(6, np.array([1, 4, 5]), np.array([0, 3, 3])).tolist()
    [2, 2, 0, 1, 1, 1]
    """
    labels = components(size, child, parent)
    sizes = np.bincount(labels)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes[labels] > 1, rank[labels] + 1, 0)
