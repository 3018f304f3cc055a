"""Connected components."""

import numpy as np
import scipy  # Its subpackages load when first used.
from numpy.typing import NDArray

from themeline.core.kernels import Ints


def components(size: int, first: NDArray[np.integer], second: NDArray[np.integer]) -> Ints:
    """The component of each of `size` nodes, given the two ends of every link.

    Components are numbered from 0 in the order of their first nodes. A node without links is one of its own.

    >>> components(5, np.array([4, 3]), np.array([0, 1])).tolist()
    [0, 1, 2, 1, 0]
    """
    links = scipy.sparse.coo_array((np.ones(len(first)), (first, second)), (size, size))
    labels: Ints = scipy.sparse.csgraph.connected_components(links, directed=False)[1]
    return labels
