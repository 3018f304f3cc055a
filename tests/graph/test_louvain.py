from itertools import product

import numpy as np
import pytest
from hypothesis import given
from small_graphs import dense, graph_of, networks, partitions

from themeline.graph.louvain import aggregate, louvain


@given(networks, partitions)
def test_aggregation_equals_a_matrix_product(links, groups):
    members = (groups[:, None] == np.arange(groups.max() + 1)).astype(int)
    expected = members.T @ links @ members
    np.fill_diagonal(expected, 0)
    small = aggregate(graph_of(links), groups)
    assert np.array_equal(dense(small), expected)
    assert small.node_weights == pytest.approx(graph_of(links).node_weights @ members)


def test_louvain_finds_the_best_of_all_partitions_of_two_joined_triangles():
    links = np.kron(np.eye(2), 1 - np.eye(3))
    links[2, 3] = links[3, 2] = 1
    modularity = (links - np.outer(links.sum(0), links.sum(0)) / 14) / 14
    best = max(modularity[np.equal.outer(groups, groups)].sum() for groups in product(range(3), repeat=6))
    groups = louvain(graph_of(links), 1, np.arange(6, dtype=np.int32))
    assert modularity[np.equal.outer(groups, groups)].sum() == pytest.approx(best) == 5 / 14
