"""How sharply a partition divides the citation graph."""

import numpy as np

from themeline.analyses.themes.links import holds, in_turn
from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Ints, Longs, kernel


def partition_modularity(lists: ReferenceLists, themes: Ints) -> float | None:
    """Newman's modularity on the undirected, unweighted links among the partition's papers, if there are any.

    An unplaced paper counts as a theme of its own.
    """
    degrees = np.zeros(len(themes), np.int64)
    inside = sum(in_turn(_count_inside, len(themes), *lists, themes, degrees))
    if not (ends := degrees.sum()):
        return None
    placed = themes >= 0
    shares = np.concatenate([np.bincount(themes[placed], degrees[placed]), degrees[~placed]]) / ends
    return float(2 * inside / ends - (shares**2).sum())


@kernel
def _count_inside(start: int, stop: int, lists: Longs, works: Ints, themes: Ints, degrees: Longs) -> int:
    inside = 0
    for x in range(start, stop):
        for entry in range(lists[x], lists[x + 1]):
            y = works[entry]
            if y >= len(themes):
                break
            # Two papers that cite each other make one link.
            if y < x or not holds(works, lists[y], lists[y + 1], np.int32(x)):
                degrees[x] += 1
                degrees[y] += 1
                inside += themes[x] >= 0 and themes[x] == themes[y]
    return inside
