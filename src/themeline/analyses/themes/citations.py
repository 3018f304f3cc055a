"""Citation counts within a snapshot."""

import numpy as np

from themeline.core.corpus import ReferenceLists
from themeline.core.kernels import Ints

_BATCH = 1 << 23


def times_cited(lists: ReferenceLists, size: int) -> Ints:
    """How often each of the first `size` papers is cited by them."""
    works, counts = lists.works[lists.starts[0] : lists.starts[size]], np.zeros(size, np.int32)
    for start in range(0, len(works), _BATCH):
        cited = works[start : start + _BATCH]
        counts += np.bincount(cited[cited < size], minlength=size)
    return counts
