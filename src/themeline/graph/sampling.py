"""Random samples of a graph's links, in which a link's fate depends on its two ends alone.

So both directions of a link agree, and adding or removing other nodes changes nothing.
"""

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from themeline.core.kernels import Floats, Ints, Longs, kernel
from themeline.graph.louvain import Graph, Rows

Keys = NDArray[np.uint64]


def node_keys(names: Iterable[str]) -> Keys:
    """A number for each node that follows from its name."""
    return np.fromiter((crc32(name.encode()) for name in names), np.uint64)


def node_hashes(keys: Keys, seed: int) -> Longs:
    """31 well mixed bits for each node, the last of them set.

    A link's random bits are the middle ones of the product of its ends' hashes, from bit 24 on.
    """
    keys = keys ^ np.uint64(seed)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # those of SplitMix64
        keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(factor)
    return (keys >> np.uint64(33)).astype(np.int64) | 1


def sample_links(graph: Graph, hashes: Longs, share: float) -> Graph:
    """A random `share` of the links. The node weights are the strengths that remain."""
    return _filtered(graph, hashes, share, np.zeros(graph.size, np.int32))


def links_within(graph: Graph, labels: Ints) -> Graph:
    """The links within clusters. The node weights are the strengths that remain."""
    return _filtered(graph, np.zeros(graph.size, np.int64), 1, labels)


def _filtered(graph: Graph, hashes: Longs, share: float, labels: Ints) -> Graph:
    room = len(graph.neighbours) + 1
    starts, strengths = np.zeros_like(graph.starts), np.zeros(graph.size)
    neighbours, weights = np.empty(room, np.int32), np.empty(room, np.float32)
    _filter(graph.rows, hashes, int(share * 1024), labels, (starts, neighbours, weights), strengths)
    return Graph(starts, neighbours[: starts[-1]], weights[: starts[-1]], strengths)


@kernel
def _filter(rows: Rows, hashes: Longs, limit: int, labels: Ints, new: Rows, strengths: Floats) -> None:
    (starts, neighbours, weights), (new_starts, new_neighbours, new_weights) = rows, new
    end = 0
    for node in range(len(labels)):
        strength = 0.0
        for at in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
            other = np.uint32(neighbours[at])
            # Every link is written, and a dropped one overwritten: a random branch would be slower.
            kept = ((hashes[node] * hashes[other] >> 24) & 1023 < limit) & (labels[other] == labels[node])
            new_neighbours[np.uint64(end)], new_weights[np.uint64(end)] = other, weights[at]
            strength += kept * weights[at]
            end += kept
        new_starts[node + 1], strengths[node] = end, strength
