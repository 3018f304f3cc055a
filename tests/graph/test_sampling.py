import numpy as np
import pytest
from small_graphs import dense, graph_of

from themeline.graph.sampling import node_hashes, node_keys, sample_links


def test_a_resample_keeps_its_share_of_links_both_ways_whatever_other_papers_there_are():
    def kept(ids):
        whole, hashes = graph_of(1 - np.eye(len(ids))), node_hashes(node_keys(ids), 7)
        return dense(sample_links(whole, hashes, 0.9))

    ids = [f"p{n}" for n in range(100)]
    assert np.array_equal(kept(ids), kept(ids).T)
    assert kept(ids).sum() / 9900 == pytest.approx(0.9, abs=0.02)
    assert np.array_equal(kept(ids)[5:, 5:], kept(ids[5:]))
