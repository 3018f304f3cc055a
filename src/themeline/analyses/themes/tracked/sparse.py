"""Sparse rows and partitions as the other modules need them. In a partition, -1 is no group."""

from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.core.kernels import Ints, Longs


def rows(values: NDArray[Any], columns: Ints, starts: Longs, width: int) -> sp.csr_array:
    """A matrix over the given arrays. SciPy would widen the columns to match 64-bit starts, needed or not."""
    narrow = starts.astype(np.int32) if starts[-1] < 2**31 else starts
    return sp.csr_array((values, columns, narrow), (len(starts) - 1, width))


def sizes(groups: Ints) -> Longs:
    """The members of each group."""
    return np.bincount(groups + 1, minlength=1)[1:]


def through(outer: NDArray[np.integer], groups: Ints) -> Ints:
    """`outer[groups]`, where -1 stays."""
    return np.append(outer, -1).astype(np.int32)[groups]


def renumber(groups: Ints, least: float = 1) -> Ints:
    """The groups of at least `least` members, numbered without gaps.

    >>> renumber(np.array([7, -1, 3, 7, 9, 9]), least=2)
    array([ 0, -1, -1,  0,  1,  1], dtype=int32)
    """
    kept = sizes(groups) >= least
    return through(np.where(kept, np.cumsum(kept) - 1, -1), groups)


def overlaps(one: Ints, other: Ints) -> sp.csr_array:
    """How many papers each group of one partition shares with each of another, among the papers of both."""
    shape = one.max(initial=-1) + 1, other.max(initial=-1) + 1
    one, other = one[: len(other)], other[: len(one)]
    both = (one >= 0) & (other >= 0)
    return sp.csr_array((np.ones(both.sum()), (one[both], other[both])), shape)
