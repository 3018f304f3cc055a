"""Agglomerative clustering, against its slow, obvious twin."""

from itertools import combinations

import numpy as np
import pytest

from themeline.graph.linkage import linkage


@pytest.mark.parametrize("count", [1, 2, 5, 12, 13])
def test_linkage_equals_its_slow_twin(count):
    weights = np.random.default_rng(count).random((12, 12)) ** 4
    weights, clusters = weights + weights.T, [(node,) for node in range(12)]

    def merit(pair):
        one, other = map(list, pair)
        return weights[np.ix_(one, other)].sum() / weights[one].sum() / weights[other].sum()

    while len(clusters) > count:
        one, other = max(combinations(clusters, 2), key=merit)
        clusters = [*(cluster for cluster in clusters if cluster not in (one, other)), one + other]
    found = linkage(weights, count)
    assert {frozenset(np.flatnonzero(found == label)) for label in found} == set(map(frozenset, clusters))
