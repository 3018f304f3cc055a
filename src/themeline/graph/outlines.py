"""The trees of a hierarchy as outlines, with a row for each node."""

from collections.abc import Iterator
from typing import NamedTuple

from themeline.core.kernels import Longs


class Outline(NamedTuple):
    """A root's tree: its count of members, its rows in order, and the members that show when it is folded."""

    root: int
    size: int
    rows: list[int]
    shown: set[int]


def outlines(child: Longs, parent: Longs, rank: Longs, unfolded: int) -> Iterator[Outline]:
    """The outline of each root that has children.

    Members come depth first, and siblings by their numbers. A member's parents from other trees get rows just
    before it. Members show in the order of their `rank`, each with its ancestors, until `unfolded` do.

    >>> import numpy as np
    >>> next(outlines(np.array([1, 2, 3, 3]), np.array([0, 0, 1, 4]), np.array([0, 3, 2, 1, 4]), 2))
    Outline(root=0, size=4, rows=[0, 1, 4, 3, 2], shown={0, 1, 3})
    """
    ranks = rank.tolist()
    parents: list[list[int]] = [[] for _ in ranks]
    children: list[list[int]] = [[] for _ in ranks]
    for one, other in zip(child.tolist(), parent.tolist(), strict=True):
        parents[one].append(other)
        children[other].append(one)
    for root in range(len(ranks)):
        if parents[root] or not children[root]:
            continue
        members = _depth_first(root, children)
        rows: list[int] = []
        for member in members:
            rows += [guest for guest in parents[member] if guest not in members] + [member]
        shown = {root}
        for member in sorted(members, key=ranks.__getitem__):
            if len(shown) >= unfolded:
                break
            shown |= _depth_first(member, parents).keys() & members.keys()
        yield Outline(root, len(members), list(dict.fromkeys(rows)), shown)


def _depth_first(start: int, neighbours: list[list[int]]) -> dict[int, None]:
    found: dict[int, None] = {}
    waiting = [start]
    while waiting:
        if (node := waiting.pop()) not in found:
            found[node] = None
            waiting += sorted(neighbours[node], reverse=True)
    return found
