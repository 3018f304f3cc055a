"""Graphs and partitions small enough for slow, obvious twins."""

import numpy as np
import scipy.sparse as sp
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from themeline.graph.louvain import Graph

NODES = 10
NONE = np.empty(0, np.int32)
networks = arrays(np.int64, (NODES, NODES), elements=st.sampled_from([0, 0, 1, 3]), fill=st.nothing()).map(
    lambda links: np.triu(links, 1) + np.triu(links, 1).T
)
partitions = arrays(np.int32, NODES, elements=st.integers(-1, 3), fill=st.nothing())


def ints(*values):
    return np.array(values, np.int32)


def graph_of(links):
    return Graph.of(sp.csr_array(np.asarray(links, np.float32)))


def dense(graph):
    return sp.csr_array(
        (graph.weights, graph.neighbours, graph.starts), (len(graph.node_weights),) * 2
    ).toarray()
