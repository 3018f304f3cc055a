"""Loops over ascending adjacency lists: node x points to `targets[starts[x]:starts[x + 1]]`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from themeline.core.kernels import Ints, kernel, over_ranges

# Nodes in one native call, so that an interrupt never waits long.
_MOST_NODES = 1 << 18


def in_turn(loop: Callable[..., Any], nodes: int, *arguments: Any) -> list[Any]:
    """Calls `loop(start, stop, *arguments)` on consecutive ranges of nodes, one after the other."""
    starts = range(0, nodes, _MOST_NODES)
    return [loop(start, min(start + _MOST_NODES, nodes), *arguments) for start in starts]


def at_once(loop: Callable[..., Any], nodes: int, *arguments: Any) -> list[Any]:
    """Like `in_turn`, on all threads."""
    step = min(max(4096, nodes // 64), _MOST_NODES // 4)
    return over_ranges(lambda start, stop: loop(start, stop, *arguments), nodes, step)


@kernel
def holds(targets: Ints, low: int, high: int, target: np.int32) -> bool:
    """Whether the ascending `targets[low:high]` has `target`."""
    while low < high:
        middle = (low + high) >> 1
        if targets[middle] == target:
            return True
        if targets[middle] < target:
            low = middle + 1
        else:
            high = middle
    return False
