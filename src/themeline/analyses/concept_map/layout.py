"""The largest hierarchy as a network, in which concepts with several parents join the trees."""

import heapq

import numpy as np
import polars as pl
import scipy  # Its subpackages load when first used.

from themeline.analyses.concepts.tables import containment
from themeline.core.kernels import Floats, Longs
from themeline.core.tables import Table, Tables, integer, number
from themeline.graph.hierarchies import hierarchies_by_size

_MOST, _LEAST = 200, 8
_ROUNDS = 50
_CORNER = np.array([0.48, 0.31])
CONCEPT_LAYOUT = Table(
    "concept_layout",
    f"A concept's place on the map of the largest hierarchy, if that has {_LEAST} concepts or more. "
    f"Up to {_MOST} are placed, the best linked first.",
    concept=integer("The concept"),
    x=number(f"Within {_CORNER[0]} of 0"),
    y=number(f"Within {_CORNER[1]} of 0"),
)


def map_concepts(concepts: pl.DataFrame, concept_links: pl.DataFrame) -> Tables:
    """The table `concept_layout`."""
    ends = containment(concept_links).select("child", "parent").unpivot(value_name="concept")
    linked = ends.group_by("concept").agg(links=pl.len(), children=(pl.col("variable") == "parent").sum())
    ids = linked.join(concepts.select("concept", "papers"), on="concept").sort(
        "links", "papers", "children", -pl.col("concept"), descending=True, nulls_last=True
    )["concept"]
    ranks = ends["concept"].replace_strict(ids, np.arange(len(ids)), return_dtype=pl.Int64)
    child, parent = ranks.to_numpy().reshape(2, -1)
    (largest,) = np.nonzero(hierarchies_by_size(len(ids), child, parent) == 1)
    if len(largest) < _LEAST:
        return {"concept_layout": CONCEPT_LAYOUT.of()}
    links = scipy.sparse.csr_array((np.ones(len(child)), (child, parent)), (len(ids), len(ids)))
    links += links.T
    chosen = _grown(int(largest[0]), links.indptr, links.indices)
    x, y = spread(scipy.sparse.csgraph.shortest_path(links[chosen][:, chosen], unweighted=True)).round(3).T
    return {"concept_layout": CONCEPT_LAYOUT.of(pl.DataFrame({"concept": ids[chosen], "x": x, "y": y}))}


def _grown(start: int, indptr: Longs, indices: Longs) -> list[int]:
    """A connected part of the network, grown from `start` by always adding the lowest neighbour."""
    waiting, seen, chosen = [start], {start}, list[int]()
    while waiting and len(chosen) < _MOST:
        chosen.append(node := heapq.heappop(waiting))
        for other in set(indices[indptr[node] : indptr[node + 1]].tolist()) - seen:
            seen.add(other)
            heapq.heappush(waiting, other)
    return chosen


def spread(distances: Floats) -> Floats:
    """Points on the map whose distances follow the given ones, by stress majorisation.

    The stress is the sum over pairs of (|p_i - p_j| - d_ij)² / d_ij². Each round moves every point to the
    weighted mean of where the others would have it. That finds a local minimum only, and the result is then
    stretched to fill the map, so distances on it are no measurements.

    Gansner, Koren and North (2004), Graph drawing by stress majorization, Graph Drawing, LNCS 3383.
    """
    count, distance = len(distances), distances.astype(np.float32)
    # Two far-flung points give each axis its start, and a little noise parts the children of one parent.
    first = distance[0].argmax()
    second = distance[first].argmax()
    third = np.minimum(distance[first], distance[second]).argmax()
    start = (distance[first] - distance[second]) / 2 + 1j * (distance[third] - distance[0]) / 2
    points = (start + np.exp(2.4j * np.arange(count))).astype(np.complex64)
    inverse = (1 / np.where(distance > 0, distance, np.inf)).astype(np.float32)
    weight = inverse**2
    total = weight.sum(1)
    for _ in range(_ROUNDS):
        repulsion = inverse / np.maximum(np.abs(points[:, None] - points), 1e-4)
        points = (points * repulsion.sum(1) + ((weight - repulsion) * points).sum(1)) / total
    plane = np.column_stack([points.real, points.imag]).astype(np.float64)
    measured = (plane - plane.min(0)) / np.maximum(np.ptp(plane, axis=0), 1)
    # Mixing in each point's rank opens up the crowded middle.
    ranked = plane.argsort(0, kind="stable").argsort(0) / (count - 1)
    return np.asarray((1.3 * measured + 0.7 * ranked - 1) * _CORNER)
