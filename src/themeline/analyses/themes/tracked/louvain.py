"""Modularity optimisation by moving nodes and contracting groups (Blondel and others, 2008)."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.sparse import renumber
from themeline.core.kernels import Floats, Ints, Longs, kernel

_Weights = NDArray[np.float32]


class Graph(NamedTuple):
    """Symmetric weighted links without loops. Chance would link two nodes by the product of their masses."""

    starts: Longs
    others: Ints
    weights: _Weights
    masses: Floats

    @classmethod
    def of(cls, links: sp.csr_array, masses: Floats | None = None) -> "Graph":
        """By default the masses are those of modularity: each node's strength over the root of their sum."""
        if masses is None:
            masses = (links @ np.ones(links.shape[0], links.dtype)).astype(float)
            masses = masses / (masses.sum() or 1) ** 0.5
        starts, others = links.indptr.astype(np.int64), links.indices.astype(np.int32, copy=False)
        return cls(starts, others, links.data.astype(np.float32, copy=False), masses)

    def strengths(self) -> Floats:
        """The weight of each node's links."""
        return np.diff(np.cumulative_sum(self.weights, dtype=np.float64, include_initial=True)[self.starts])


def louvain(graph: Graph, resolution: float, order: Ints) -> Ints:
    """Groups of high modularity, numbered from 0. Nodes are first visited in `order`."""
    groups = np.arange(len(order), dtype=np.int32)
    if not move(graph, groups, resolution, order):
        return groups
    groups = renumber(groups)
    groups = louvain(contract(graph, groups), resolution, turns(groups, order))[groups]
    move(graph, groups, resolution, order)
    return renumber(groups)


def turns(groups: Ints, order: Ints) -> Ints:
    """The groups in the order in which their last members come."""
    last = np.zeros(groups.max() + 1, np.int64)
    np.maximum.at(last, groups[order], np.arange(len(order)))
    return np.argsort(last).astype(np.int32)


def move(graph: Graph, groups: Ints, resolution: float, order: Ints, sweeps: float = 50) -> int:
    """Moves nodes, in place, to the group where they add most to modularity, and counts the moves.

    A node is visited again when a neighbour moves, until the visits add up to so many `sweeps`.
    """
    totals = np.bincount(groups, graph.masses, len(groups)).astype(float)
    waiting, pull, met = (
        np.ones(len(groups), np.bool_),
        np.zeros(len(groups)),
        np.empty(len(groups) + 1, np.int32),
    )
    return _move(
        *graph, groups, float(resolution), int(sweeps * len(order)), order.copy(), totals, waiting, pull, met
    )


def contract(graph: Graph, groups: Ints) -> Graph:
    """The graph of the groups. Nodes of group -1 are left out."""
    count = groups.max(initial=-1) + 1
    starts = np.zeros(count + 1, np.int64)
    others, weights = np.empty(len(graph.others) + 1, np.int32), np.empty(len(graph.others), np.float32)
    heads, following = np.full(count + 1, -1, np.int32), np.empty(len(groups), np.int32)
    _contract(*graph[:3], groups, heads, following, np.zeros(count), starts, others, weights)
    masses = np.bincount(groups + 1, graph.masses, 1)[1:].astype(float)
    return Graph(starts, others[: starts[-1]], weights[: starts[-1]], masses)


@kernel
def _move(
    starts: Longs,
    others: Ints,
    weights: _Weights,
    masses: Floats,
    groups: Ints,
    resolution: float,
    visits: int,
    queue: Ints,
    totals: Floats,
    waiting: NDArray[np.bool_],
    pull: Floats,
    met: Ints,
) -> int:
    moves, head, tail = 0, 0, len(queue)
    while head < min(tail, visits):
        node = queue[head % len(queue)]
        head += 1
        waiting[node] = False
        touched, own = 0, groups[node]
        # Unsigned numbers spare the test for a negative index in the hottest loops.
        links = range(np.uint64(starts[node]), np.uint64(starts[node + 1]))
        for at in links:
            group = np.uint32(groups[np.uint32(others[at])])
            met[np.uint64(touched)] = group
            touched += pull[group] == 0
            pull[group] += weights[at]
        cost = resolution * masses[node]
        totals[own] -= masses[node]
        # The margin keeps rounding from sending a node to and fro.
        best, most = own, pull[own] * (1 + 1e-6) - cost * totals[own] + 1e-9
        for at in range(touched):
            group = np.uint32(met[at])
            gain = pull[group] - cost * totals[group]
            if gain > most:
                best, most = met[at], gain
            pull[group] = 0
        totals[best] += masses[node]
        if best != own:
            groups[node] = best
            moves += 1
            for at in links:
                other = np.uint32(others[at])
                if not waiting[other] and groups[other] != best:
                    waiting[other] = True
                    queue[tail % len(queue)] = other
                    tail += 1
    return moves


@kernel
def _contract(
    starts: Longs,
    others: Ints,
    weights: _Weights,
    groups: Ints,
    heads: Ints,
    following: Ints,
    sums: Floats,
    new_starts: Longs,
    new_others: Ints,
    new_weights: _Weights,
) -> None:
    for node in range(len(groups)):
        following[node] = heads[groups[node]]
        heads[groups[node]] = node
    end = 0
    for group in range(len(sums)):
        node = heads[group]
        while node >= 0:
            for at in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
                other = groups[np.uint32(others[at])]
                if other >= 0 and other != group:
                    new_others[np.uint64(end)] = other
                    end += sums[np.uint32(other)] == 0
                    sums[np.uint32(other)] += weights[at]
            node = following[node]
        for at in range(new_starts[group], end):
            new_weights[at] = sums[new_others[at]]
            sums[new_others[at]] = 0
        new_starts[group + 1] = end
