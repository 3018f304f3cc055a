"""Disjoint sets, for joins that depend on what was joined before."""


class Groups:
    """The numbers below `count`, at first each alone. A group goes by one of its members.

    >>> groups = Groups(3)
    >>> groups.join(0, 2), groups.find(2), groups.find(1)
    (0, 0, 1)
    """

    def __init__(self, count: int) -> None:
        self._parents = list(range(count))

    def find(self, member: int) -> int:
        """The member by which its group goes."""
        parents = self._parents
        while (parent := parents[member]) != member:
            parents[member] = member = parents[parent]
        return member

    def join(self, one: int, other: int) -> int:
        """Puts the group that goes by `other` into the one that goes by `one`, and returns that."""
        self._parents[other] = one
        return one
