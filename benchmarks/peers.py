"""Times one peer on a study's own snapshots, for speed.py. Building a peer's graphs is not counted."""

import random
import sys
import time

import numpy as np
import polars as pl

import themeline


def snapshots(study):
    """Each snapshot's paper count and its undirected simple edges, as row numbers."""
    papers = study.scan("papers").select("id").with_row_index("number")
    edges = study.scan("citations")
    for end in ("citing", "cited"):
        edges = edges.join(
            papers.select(pl.col("id").alias(end), pl.col("number").alias(f"{end}_number")), end
        )
    edges = edges.select(low=pl.min_horizontal("^.*_number$"), high=pl.max_horizontal("^.*_number$"))
    edges = edges.unique().sort("high", "low").collect()
    for size in study.snapshots["papers"]:
        yield size, edges.filter(pl.col("high") < size).to_numpy().astype(np.int64)


def seconds(work, *arguments, **settings):
    start = time.perf_counter()
    work(*arguments, **settings)
    return time.perf_counter() - start


def leiden(study):
    import igraph

    random.seed(0)
    graphs = (igraph.Graph(size, edges) for size, edges in snapshots(study))
    yield (
        "igraph's Leiden",
        sum(seconds(graph.community_leiden, "modularity", n_iterations=2) for graph in graphs),
    )


def temporal(study):
    import igraph
    import leidenalg

    graphs = [igraph.Graph(size, edges, vertex_attrs={"id": range(size)}) for size, edges in snapshots(study)]
    yield (
        "leidenalg's temporal mode",
        seconds(leidenalg.find_partition_temporal, graphs, leidenalg.ModularityVertexPartition, seed=0),
    )


def plm(study):
    import networkit

    def graph(size, edges):
        return networkit.GraphFromCoo(tuple(np.ascontiguousarray(edges.T)), n=size)

    yield "NetworKit's PLM", sum(seconds(networkit.community.PLM(graph(*s)).run) for s in snapshots(study))


def abbreviations(study):
    from abbreviations.schwartz_hearst import extract_abbreviation_definition_pairs as find

    from themeline.text.abbreviations import abbreviations_in

    texts = study.scan("papers").select("abstract").drop_nulls().head(100_000).collect().to_series()
    abbreviations_in(texts.head(10))
    yield (
        f"PyPI's abbreviations, {len(texts):,} abstracts",
        seconds(lambda: [find(doc_text=t) for t in texts]),
    )
    yield f"themeline's finder, {len(texts):,} abstracts", seconds(abbreviations_in, texts)


if __name__ == "__main__":
    peer = {peer.__name__: peer for peer in (leiden, temporal, plm, abbreviations)}[sys.argv[1]]
    for name, taken in peer(themeline.load(sys.argv[2])):
        print(f"{name}\t{taken:.2f}")
