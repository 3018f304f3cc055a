import numpy as np
import pytest

from themeline.graph.components import components


@pytest.mark.parametrize("size", [0, 3])
def test_nodes_without_links_stand_alone(size):
    none = np.zeros(0, np.int64)
    assert components(size, none, none).tolist() == list(range(size))


@pytest.mark.parametrize("kind", [np.int32, np.uint32, np.int64])
def test_components_are_numbered_in_order_of_their_first_nodes(kind):
    first, second = np.random.default_rng(0).integers(300, size=(2, 150)).astype(kind)
    lowest = np.arange(300)
    for one, other in zip(first, second, strict=True):
        joined = np.isin(lowest, lowest[[one, other]])
        lowest[joined] = lowest[joined].min()
    assert components(300, first, second).tolist() == np.unique(lowest, return_inverse=True)[1].tolist()
