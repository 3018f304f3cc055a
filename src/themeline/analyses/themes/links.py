"""EqRank's graph: citation links weighted by co-citation and coupling, grown snapshot by snapshot.

Both counts come from one triangle, in which z cites x and y, and x cites y. There z co-cites the link x–y,
and y couples the link z–x. Both links end at x, so threads that share out the papers x never write to the
same place. Each triangle is visited once, in the snapshot that completes it.
"""

import threading
from collections import defaultdict
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Ints, Longs, kernel
from themeline.core.runtime import timed
from themeline.graph.adjacency import at_once, holds, in_turn

# What a paper is to its neighbour. Of two that cite each other, the first is marked both, the second cited.
_CITED, _CITING, _BOTH = 0, 1, 2
# A reference list this many times longer than the other is searched instead of read.
_LOPSIDED = 16
# The starts, ends, neighbours and weights of `Links`.
Rows = tuple[Longs, Longs, Ints, Longs]


class Links:
    """The links among the first `size` papers.

    Paper x is linked to `neighbours[starts[x]:ends[x]]`. A link weighs `weights + 1` times ε, and
    `unit` times ε is 1. Whole numbers keep ties exact and sums independent of their order.
    """

    def __init__(self, lists: ReferenceLists, papers: int, mix: float) -> None:
        """Makes room for the links among the first `papers` papers, and holds none yet."""
        self.size = 0
        self._lists = lists
        room = np.zeros(papers + 1, np.int64)
        in_turn(_count_links, papers, *lists, papers, room[1:])
        self.starts = room.cumsum()
        self.ends = self.starts[:-1].copy()
        self.neighbours = np.empty(self.starts[-1], np.int32)
        self.weights = np.zeros(self.starts[-1], np.int64)
        self._roles = np.zeros(self.starts[-1], np.int8)
        # Where the link stands in the neighbour's row; set only where it will be read.
        self._twins = np.empty(self.starts[-1], np.int32)
        # How far each reference list has been read. The lists ascend, so a snapshot sees a prefix of each.
        self._read = lists.starts[:papers].copy()
        # All of a paper's ε together weigh less than the least real difference.
        ratio, step = Fraction(mix).limit_denominator(1000), int(room.max()) + 1
        self.unit = ratio.denominator * step
        self._co_citation = ratio.numerator * step

    @property
    def rows(self) -> Rows:
        """The arrays that kernels take."""
        return self.starts, self.ends, self.neighbours, self.weights

    def grow(self, size: int) -> None:
        """Adds the papers up to `size`, and brings every weight up to date."""
        read_before, ends_before = self._read[:size].copy(), self.ends[:size].copy()
        graph = self.rows, self._roles
        places = np.full(size, -1, np.int64)
        in_turn(_add_links, size, *self._lists, self._read, ends_before, *graph, self._twins, places)
        shares = self._co_citation, self.unit - self._co_citation
        tallies: defaultdict[int, NDArray[np.uint32]] = defaultdict(lambda: np.zeros(size, np.uint32))
        lists = *self._lists, self._read, read_before, ends_before

        def weigh(start: int, stop: int) -> None:
            _weigh(start, stop, *lists, *graph, *shares, tallies[threading.get_ident()])

        with timed("link weights"):
            at_once(weigh, size)
            at_once(_share_weights, size, *graph, self._twins)
        self.size = size


@kernel
def _count_links(start: int, stop: int, lists: Longs, works: Ints, papers: int, room: Longs) -> None:
    for x in range(start, stop):
        for entry in range(lists[x], lists[x + 1]):
            if works[entry] >= papers:
                break
            room[x] += 1
            room[works[entry]] += 1


@kernel
def _add_links(
    start: int,
    stop: int,
    lists: Longs,
    works: Ints,
    read: Longs,
    ends_before: Longs,
    rows: Rows,
    roles: NDArray[np.int8],
    twins: Ints,
    places: Longs,
) -> None:
    (starts, ends, neighbours, _), size = rows, len(ends_before)
    for x in range(start, stop):
        # Earlier papers that cite x have already made their links, which x may return.
        returnable = ends[x] > ends_before[x]
        for link in range(ends_before[x], ends[x]):
            places[neighbours[link]] = link
        entry = read[x]
        while entry < lists[x + 1] and works[entry] < size:
            y = works[entry]
            entry += 1
            if returnable and places[y] >= starts[x]:
                roles[starts[y] + twins[places[y]]] = _BOTH
                continue
            link, twin = ends[x], ends[y]
            neighbours[link], neighbours[twin] = y, x
            roles[link], twins[link] = _CITING, twin - starts[y]
            if y > x:
                twins[twin] = link - starts[x]
            ends[x], ends[y] = link + 1, twin + 1
        read[x] = entry


@kernel
def _weigh(
    start: int,
    stop: int,
    lists: Longs,
    works: Ints,
    read: Longs,
    read_before: Longs,
    ends_before: Longs,
    rows: Rows,
    roles: NDArray[np.int8],
    co_citation: int,
    coupling: int,
    tally: NDArray[np.uint32],
) -> int:
    """Adds twice the new weight at one end of each link; `_share_weights` then evens the ends."""
    starts, ends, neighbours, weights = rows
    # In a thread's `tally[y]`, the lowest bit says that x cites y; the rest count the z that do too.
    touched = 0
    for x in range(start, stop):
        first, last = lists[x], read[x]
        # An old link lies in a new triangle only if x itself cites a new paper.
        begin = starts[x] if read_before[x] < last else ends_before[x]
        if first == last or begin == ends[x]:
            continue
        for entry in range(first, last):
            tally[works[entry]] = 1
        # The lists to be read lie all over memory, and touching them first fetches them all at once. The
        # sum is returned only so that the compiler keeps the loop.
        for link in range(begin, ends[x]):
            if roles[link] != _CITING:
                touched += works[lists[neighbours[link]]] + works[read[neighbours[link]] - 1]
        for link in range(begin, ends[x]):
            if roles[link] == _CITING:
                continue
            z = neighbours[link]
            low, high, shared = read_before[z] if link < ends_before[x] else lists[z], read[z], 0
            if high - low > _LOPSIDED * (last - first):
                for entry in range(first, last):
                    if holds(works, low, high, works[entry]):
                        tally[works[entry]] += 2
                        shared += 1
            else:
                # Unsigned indices spare the innermost loop Numba's test for negative ones.
                for place in range(np.uint64(low), np.uint64(high)):
                    y = np.uint32(works[place])
                    shared += tally[y] & 1
                    tally[y] += 2
            if roles[link] == _CITED:
                weights[link] += 2 * coupling * shared
        for link in range(starts[x], ends[x]):
            if roles[link] != _CITED:
                weights[link] += 2 * co_citation * (tally[neighbours[link]] >> 1)
        for entry in range(first, last):
            tally[works[entry]] = 0
    return touched


@kernel
def _share_weights(start: int, stop: int, rows: Rows, roles: NDArray[np.int8], twins: Ints) -> None:
    starts, ends, neighbours, weights = rows
    for x in range(start, stop):
        for link in range(starts[x], ends[x]):
            if roles[link] != _CITED:
                twin = starts[neighbours[link]] + twins[link]
                weights[link] = weights[twin] = (weights[link] + weights[twin]) >> 1
