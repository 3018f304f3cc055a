"""Clusterings of a snapshot from which some links are left out at random."""

from collections.abc import Iterable
from functools import partial
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.evidence import Evidence
from themeline.analyses.themes.tracked.louvain import Graph, contract, louvain, move, turns
from themeline.analyses.themes.tracked.sparse import renumber
from themeline.core.kernels import Floats, Ints, Longs, kernel
from themeline.core.runtime import map_tasks

_KEPT = 0.9  # the share of links in a resample
# A part leaves its group if the links between them are under this share of chance within the group.
_APART = 0.3
_RESOLUTION = 1.25
# Two groups are one if the citations between them reach this share of what they would if they were one.
_MINGLED = 0.45
_FEW_CITATIONS = 5
_FEWEST, _MOST = 8, 48
# The links to cluster in all: more where citations are few, since likeness draws vaguer borders.
_LEAST_WORK, _MOST_WORK = 8e6, 40e6


def paper_keys(ids: Iterable[str]) -> NDArray[np.uint64]:
    """What chance is drawn from. It goes with a paper's id, so other papers' presence does not change it."""
    return np.fromiter((crc32(name.encode()) for name in ids), np.uint64)


def resample(evidence: Evidence, keys: NDArray[np.uint64], seed: int) -> list[Ints]:
    """From 48 clusterings of a small graph down to 8 of a large one."""
    graph, citations = evidence.sharp, Graph.of(evidence.citations)
    work = _LEAST_WORK + (_MOST_WORK - _LEAST_WORK) * evidence.outside
    count = int(np.clip(work / (len(graph.others) + 1), _FEWEST, _MOST))
    draws = np.random.SeedSequence(seed).generate_state(count, np.uint64).tolist()
    return list(map_tasks(partial(_cluster, graph, citations, keys), draws, "Resampling themes"))


def _cluster(whole: Graph, citations: Graph, keys: NDArray[np.uint64], draw: int) -> Ints:
    luck, papers = draw_luck(keys, draw), len(keys)
    order = np.argsort(luck << 32 | np.arange(papers)).astype(np.int32)
    everyone = np.zeros(papers, np.int32)
    groups = _search(_thinned(whole, luck, _KEPT, everyone), order)
    return _join_mingled(_thinned(citations, luck, _KEPT, everyone), groups)


def _search(graph: Graph, order: Ints) -> Ints:
    strengths, papers = graph.masses, len(order)
    graph = graph._replace(masses=strengths / (strengths.sum() or 1) ** 0.5)
    # The resolution rises so that a large field gets more themes, and not only larger ones.
    resolution = _RESOLUTION * max(1, papers / 30_000) ** 0.5
    # Tight knots of papers stand in for them, which makes the search several times as fast.
    knots = np.arange(papers, dtype=np.int32)
    move(graph, knots, max(resolution, papers / 500), order, sweeps=2)
    knots = renumber(knots)
    small, small_order = contract(graph, knots), turns(knots, order)
    wide = louvain(small, resolution, small_order)
    # Modularity overlooks a small group beside a large one, so each group is searched again on its own.
    within = _thinned(small, np.zeros(len(wide), np.int64), 1, wide)
    inner = (np.bincount(knots, strengths) - small.strengths() + within.masses).clip(0)
    masses = inner / np.sqrt(np.bincount(wide, inner)[wide].clip(1e-9))
    groups = louvain(within._replace(masses=masses), _APART, small_order)[knots]
    move(graph, groups, resolution, order, sweeps=1)
    return renumber(groups)


def _join_mingled(citations: Graph, groups: Ints) -> Ints:
    """Joins groups that cite each other nearly as they cite themselves, however their wording differs."""
    graph = contract(citations, groups)
    while len(graph.others):
        own = np.arange(len(graph.masses), dtype=np.int32)
        one, other = np.repeat(own, np.diff(graph.starts)), graph.others
        expected = 1 / (1 / graph.masses[one] + 1 / graph.masses[other])
        mingling = graph.weights / (expected + _FEW_CITATIONS)
        strong = np.flatnonzero(mingling >= _MINGLED)
        ranked = strong[np.lexsort((other[strong], -mingling[strong]))]
        choosers, best = np.unique(one[ranked], return_index=True)
        partner = own.copy()
        partner[choosers] = other[ranked[best]]
        joined = renumber(np.where(partner[partner] == own, np.minimum(own, partner), own))
        if joined.max() == own.max():
            break
        graph, groups = contract(graph, joined), joined[groups]
    return groups


def draw_luck(keys: NDArray[np.uint64], draw: int) -> Longs:
    """31 well mixed bits for each paper, the last of them set. A link's luck is the product of its ends'."""
    keys = keys ^ np.uint64(draw)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(factor)
    return (keys >> np.uint64(33)).astype(np.int64) | 1


def _thinned(graph: Graph, luck: Longs, share: float, groups: Ints) -> Graph:
    """A `share` of the links within groups, drawn by their ends' `luck`. The masses are the strengths."""
    room = len(graph.others) + 1
    starts, strengths = np.zeros_like(graph.starts), np.zeros(len(groups))
    others, weights = np.empty(room, np.int32), np.empty(room, np.float32)
    _thin(*graph[:3], luck, int(share * 1024), groups, starts, others, weights, strengths)
    return Graph(starts, others[: starts[-1]], weights[: starts[-1]], strengths)


@kernel
def _thin(
    starts: Longs,
    others: Ints,
    weights: NDArray[np.float32],
    luck: Longs,
    limit: int,
    groups: Ints,
    new_starts: Longs,
    new_others: Ints,
    new_weights: NDArray[np.float32],
    strengths: Floats,
) -> None:
    end = 0
    for node in range(len(groups)):
        strength = 0.0
        for at in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
            other = np.uint32(others[at])
            kept = ((luck[node] * luck[other] >> 24) & 1023 < limit) & (groups[other] == groups[node])
            new_others[np.uint64(end)], new_weights[np.uint64(end)] = other, weights[at]
            strength += kept * weights[at]
            end += kept
        new_starts[node + 1], strengths[node] = end, strength
