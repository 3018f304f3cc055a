"""How the themes of one partition go on in the next: section III of the EqRank paper, on arrays.

A partition gives each paper's theme, or -1. The later one may be longer; its first papers are the
earlier one's. Only the papers placed in both are compared.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from themeline.core.kernels import Ints, Longs


@dataclass(frozen=True)
class Step:
    """The way from one partition to the next.

    Attributes:
        source, target, papers: The flows, sorted: so many papers went from this theme to that.
        sizes: The papers of each earlier theme, whether placed later or not.
        map1: For each earlier theme, the later one that shares most papers with it, or -1.
        map2: The reverse. In both the smaller id wins a tie.
    """

    source: Longs
    target: Longs
    papers: Longs
    sizes: Longs
    map1: Longs
    map2: Longs

    @property
    def stable(self) -> NDArray[np.bool_]:
        """For each earlier theme T, whether Map2(Map1(T)) = T. If not, Map1(T) absorbed it."""
        return _returns(self.map1, self.map2)

    @property
    def continuing(self) -> NDArray[np.bool_]:
        """For each later theme, whether it continues a stable one. If not, it broke away from its Map2."""
        return _returns(self.map2, self.map1)

    @property
    def csc1(self) -> float | None:
        """The percentage of earlier themes that are stable."""
        return _percent(self.stable.sum(), int(np.count_nonzero(self.sizes)))

    @property
    def csc2(self) -> float | None:
        """The percentage of earlier placed papers that are in stable themes."""
        return _percent(self.sizes[self.stable].sum(), self.sizes.sum())

    def tmc(self, among: "Step | None" = None) -> float | None:
        """The percentage of papers that break the indexing rules, of all or of those in the flows `among`."""
        flows = among or self
        kept = _keeps_rules(self.map1, self.map2, flows.source, flows.target)
        return _percent(flows.papers[~kept].sum(), flows.papers.sum())


def compare(before: Ints, after: Ints) -> Step:
    """The flows and the two maps between partitions, from which the coefficients follow.

    Map1(T) is the later theme that shares most papers with T, and Map2 is the reverse. T is stable if
    Map2(Map1(T)) = T, and otherwise absorbed. A later theme that continues no stable one is new. In percent:

        CSC1 = stable themes / earlier themes
        CSC2 = papers in stable themes / earlier placed papers
        TMC  = papers that break the indexing rules / papers placed in both

    A paper keeps the rules if it goes to Map1 of its theme and that continues a stable theme, or from a
    stable theme to a new one that broke away from it. All this describes how a classification changed, and
    not the field: a partition that never changes scores perfectly.

    References:
        Pivovarov and Trunov (2005). EqRank: Theme evolution in citation graphs. arXiv:cs/0512080,
        section III.

    >>> step = compare(np.array([1, 1, 1, 2]), np.array([5, 5, 6, 5, 6]))
    >>> step.map1[[1, 2]], step.stable[[1, 2]], step.csc2
    (array([5, 5]), array([ True, False]), 75.0)
    """
    earlier, later = int(before.max(initial=0)) + 1, int(after.max(initial=0)) + 1
    old = after[: len(before)]
    both = (before >= 0) & (old >= 0)
    pairs, papers = np.unique(before[both].astype(np.int64) * later + old[both], return_counts=True)
    source, target = np.divmod(pairs, later)
    sizes = np.bincount(before[before >= 0], minlength=earlier)
    map1, map2 = _largest(source, target, papers, earlier), _largest(target, source, papers, later)
    return Step(source, target, papers, sizes, map1, map2)


def within_rules(flows: NDArray[np.number]) -> NDArray[np.bool_]:
    """Earlier by later themes: whether going from one to the other keeps the indexing rules, given the flows.

    >>> within_rules(np.array([[9, 4, 1], [0, 1, 8]]))
    array([[ True,  True, False],
           [False, False,  True]])
    """
    if not flows.size:
        return flows > 0
    map1, map2 = (np.where(flows.any(axis), flows.argmax(axis), -1) for axis in (1, 0))
    return _keeps_rules(map1, map2, *np.ogrid[: len(map1), : len(map2)])


def carry_ids(before: Ints, after: Ints, unused: int) -> Ints:
    """`after`, with continuing themes under their ids in `before`, and new ones from `unused`, largest first.

    Ties in Map1 go to the smaller id, and here the later ids are yet to be given. Giving them in ascending
    order settles each tie so that comparing the result with `before` finds the same stable themes.

    >>> carry_ids(np.array([4, 4, 4, 7]), np.array([1, 1, 0, 1, 0, -1]), unused=8)
    array([ 4,  4,  8,  4,  8, -1], dtype=int32)
    """
    step = compare(before, after)
    most = np.zeros(len(step.map1), np.int64)
    np.maximum.at(most, step.source, step.papers)
    tied = step.papers == most[step.source]
    candidates: dict[int, list[int]] = {}
    for old, new in zip(step.source[tied].tolist(), step.target[tied].tolist(), strict=True):
        candidates.setdefault(old, []).append(new)
    # The extra last entry keeps unplaced papers at -1.
    ids = np.full(len(step.map2) + 1, -1, np.int32)
    for old, themes in candidates.items():
        heirs = [new for new in themes if step.map2[new] == old]
        if heirs and all(ids[new] < 0 for new in themes):
            ids[heirs[0]] = old
    sizes = np.bincount(after[after >= 0], minlength=len(step.map2))
    born = np.flatnonzero((sizes > 0) & (ids[:-1] < 0))
    ids[born[np.argsort(-sizes[born], kind="stable")]] = unused + np.arange(len(born))
    return ids[after]


def lasting_ids(partitions: Iterable[Ints]) -> list[Ints]:
    """The partitions of successive snapshots, with ids that start at 1, last, and are never used again."""
    series, unused = [np.empty(0, np.int32)], 1
    for partition in partitions:
        series.append(carry_ids(series[-1], partition, unused))
        unused = max(unused, int(series[-1].max(initial=0)) + 1)
    return series[1:]


def _largest(themes: Longs, others: Longs, papers: Longs, count: int) -> Longs:
    order = np.lexsort((others, -papers, themes))
    found, first = np.unique(themes[order], return_index=True)
    largest = np.full(count, -1, np.int64)
    largest[found] = others[order[first]]
    return largest


def _keeps_rules(map1: Longs, map2: Longs, old: Longs, new: Longs) -> NDArray[np.bool_]:
    broke_away = _returns(map1, map2)[old] & (map2[new] == old)
    return np.asarray(np.where(_returns(map2, map1)[new], map1[old] == new, broke_away))


def _returns(there: Longs, back: Longs) -> NDArray[np.bool_]:
    return np.asarray((there >= 0) & (back[there] == np.arange(len(there))))


def _percent(part: float, whole: float) -> float | None:
    return 100 * float(part) / float(whole) if whole else None
