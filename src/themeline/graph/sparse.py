"""Sparse matrices over existing arrays."""

from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.core.kernels import Ints, Longs


def rows(values: NDArray[Any], columns: Ints, starts: Longs, width: int) -> sp.csr_array:
    """A matrix over the given arrays. SciPy would widen the columns to match 64-bit starts, needed or not."""
    narrow = starts.astype(np.int32) if starts[-1] < 2**31 else starts
    return sp.csr_array((values, columns, narrow), (len(starts) - 1, width))
