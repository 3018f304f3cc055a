"""Clusterings of a snapshot from which some links are left out at random."""

from functools import partial

import numpy as np

from themeline.analyses.themes.tracked import tuning
from themeline.analyses.themes.tracked.evidence import Evidence
from themeline.core.kernels import Ints
from themeline.core.runtime import map_tasks
from themeline.graph.louvain import Graph, aggregate, cluster_order, louvain, move_nodes
from themeline.graph.partitions import renumber
from themeline.graph.sampling import Keys, links_within, node_hashes, sample_links


def resample(evidence: Evidence, keys: Keys, seed: int) -> list[Ints]:
    """Many clusterings of a small graph, and a few of a large one.

    One clustering by modularity is one of very many that are nearly as good [1]. So each resample drops some
    links and visits the papers in another order, and what survives that is taken for structure. A resample

    1. is clustered by the Louvain method;
    2. has each cluster clustered again on its own, since modularity overlooks a small one beside a large;
    3. has clusters merged that cite each other nearly as they cite themselves.

    All resamples share most of their links, so they show the method's doubt and not the collection's bias.

    References:
        [1] Good, de Montjoye and Clauset (2010). Performance of modularity maximization in practical
            contexts. Physical Review E 81, 046106.
    """
    graph, citations = evidence.for_clustering, Graph.of(evidence.citations)
    work = tuning.LEAST_WORK + (tuning.MOST_WORK - tuning.LEAST_WORK) * evidence.outside
    count = int(np.clip(work / (len(graph.neighbours) + 1), tuning.FEWEST_RESAMPLES, tuning.MOST_RESAMPLES))
    seeds = np.random.SeedSequence(seed).generate_state(count, np.uint64).tolist()
    return list(map_tasks(partial(_resample, graph, citations, keys), seeds, "Resampling themes"))


def _resample(graph: Graph, citations: Graph, keys: Keys, seed: int) -> Ints:
    hashes, share = node_hashes(keys, seed), 1 - tuning.DROPPED_LINKS
    order = np.argsort(hashes << 32 | np.arange(graph.size)).astype(np.int32)
    labels = _cluster(sample_links(graph, hashes, share), order)
    return _merge_cross_citing(sample_links(citations, hashes, share), labels)


def _cluster(graph: Graph, order: Ints) -> Ints:
    """The Louvain method, on the whole and then within each cluster. The node weights are the strengths."""
    strengths = graph.node_weights
    graph = graph._replace(node_weights=strengths / (strengths.sum() or 1) ** 0.5)
    resolution = tuning.RESOLUTION * max(1, graph.size / tuning.RESOLUTION_PAPERS) ** 0.5
    # Small, tight clusters stand in for their papers, which makes the search several times as fast.
    supernodes = np.arange(graph.size, dtype=np.int32)
    fine = max(resolution, graph.size / tuning.SUPERNODE_PAPERS)
    move_nodes(graph, supernodes, fine, order, tuning.SUPERNODE_SWEEPS)
    supernodes = renumber(supernodes)
    coarse, coarse_order = aggregate(graph, supernodes), cluster_order(supernodes, order)
    outer = louvain(coarse, resolution, coarse_order)
    # Each cluster gets a null model of its own, from the strengths within it.
    within = links_within(coarse, outer)
    inner = (np.bincount(supernodes, strengths) - coarse.strengths() + within.node_weights).clip(0)
    within = within._replace(node_weights=inner / np.sqrt(np.bincount(outer, inner)[outer].clip(1e-9)))
    labels = louvain(within, tuning.INNER_RESOLUTION, coarse_order)[supernodes]
    move_nodes(graph, labels, resolution, order, sweeps=1)
    return renumber(labels)


def _merge_cross_citing(citations: Graph, labels: Ints) -> Ints:
    """Merges clusters that cite each other nearly as they cite themselves, however their wording differs.

    If two clusters of strengths a and b were one, a·b / (a + b) citations would join them. Pairs that come
    near enough to that, and are each other's best, are merged until none is left.
    """
    graph = aggregate(citations, labels)
    while len(graph.neighbours):
        own = np.arange(graph.size, dtype=np.int32)
        one, other = np.repeat(own, np.diff(graph.starts)), graph.neighbours
        expected = 1 / (1 / graph.node_weights[one] + 1 / graph.node_weights[other])
        ratio = graph.weights / (expected + tuning.CROSS_CITATION_PRIOR)
        strong = np.flatnonzero(ratio >= tuning.CROSS_CITATION)
        ranked = strong[np.lexsort((other[strong], -ratio[strong]))]
        choosers, best = np.unique(one[ranked], return_index=True)
        partner = own.copy()
        partner[choosers] = other[ranked[best]]
        merged = renumber(np.where(partner[partner] == own, np.minimum(own, partner), own))
        if merged.max() == own.max():
            break
        graph, labels = aggregate(graph, merged), merged[labels]
    return labels
