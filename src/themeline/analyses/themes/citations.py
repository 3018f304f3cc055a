"""Reference lists as pairs of arrays, a bounded batch at a time."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Ints

_BATCH = 1 << 23


def references_of(lists: ReferenceLists, start: int, stop: int) -> Iterator[tuple[Ints, Ints]]:
    """The citing paper and the cited work of every reference that the papers from `start` to `stop` make."""
    marks = np.arange(lists.starts[start], lists.starts[stop], _BATCH)[1:]
    for low, high in pairwise([start, *np.searchsorted(lists.starts, marks).tolist(), stop]):
        starts = lists.starts[low : high + 1]
        yield (
            np.repeat(np.arange(low, high, dtype=np.int32), np.diff(starts)),
            lists.works[starts[0] : starts[-1]],
        )


def times_cited(lists: ReferenceLists, size: int) -> Ints:
    """How often each of the first `size` papers is cited by them."""
    counts = np.zeros(size, np.int32)
    for _, cited in references_of(lists, 0, size):
        counts += np.bincount(cited[cited < size], minlength=size)
    return counts
