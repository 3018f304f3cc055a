"""The largest hierarchy as a network, in which concepts with several parents join the trees."""

import heapq

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.present.report.colours import AGES
from themeline.present.report.figure import Figure, vega_spec
from themeline.present.report.hierarchy import Hierarchy
from themeline.present.report.map_labels import labelled
from themeline.present.report.reading import Row, period

_MOST, _LEAST = 200, 8
_ROUNDS = 50
_CORNER = np.array([0.48, 0.31])


def hierarchy_figures(hierarchy: Hierarchy) -> dict[str, Figure]:
    groups = _components(hierarchy)
    if not groups or len(largest := max(groups, key=len)) < _LEAST:
        return {}
    ids = largest[:_MOST]
    places = {id: place for place, id in enumerate(ids)}
    ends = [
        (places[link["child"]], places[link["parent"]])
        for link in hierarchy.links
        if {link["child"], link["parent"]} <= places.keys()
    ]
    points = spread(len(ids), ends).round(3).tolist()
    concepts = [hierarchy.concepts[id] for id in ids]
    years = sorted(concept["first_year"] for concept in concepts)
    limits = sorted({years[-(-len(years) * (n + 1) // len(AGES)) - 1] for n in range(len(AGES))})
    circles: list[Row] = [
        {"x": x, "y": y, "core": 0, "link": f"concept/{id}", "solid": True}
        | {"r": round(0.003 + 0.0018 * min(100, len(hierarchy.children.get(id, ()))) ** 0.5, 4)}
        | {"colour": AGES[int(np.searchsorted(limits, concept["first_year"]))]}
        for id, concept, (x, y) in zip(ids, concepts, points, strict=True)
    ]
    order = sorted(range(len(ids)), key=lambda place: -circles[place]["r"])
    starts = [years[0], *(limit + 1 for limit in limits)]
    shapes = {
        "circles": labelled([circles[n] for n in order], [concepts[n]["name"] for n in order]),
        "links": [{"ends": points[a] + points[b], "weight": 0.4, "joins": [ids[a], ids[b]]} for a, b in ends],
        "key": [
            {"label": period(*span), "colour": colour}
            for *span, colour in zip(starts, limits, AGES, strict=False)
        ],
    }
    caption = (
        "Lines join each concept to its parents. A dot grows with the concept’s children, and is lighter "
        "the earlier it was first mentioned. Where names would overlap, the larger dot keeps its own."
        + f" These are the best linked {len(ids)} of {len(largest):,}."
        * (len(largest) > len(ids))
    )
    data = pl.DataFrame(
        {"concept": id, "name": concept["name"], "first_year": concept["first_year"], "x": x, "y": y}
        for id, concept, (x, y) in zip(ids, concepts, points, strict=True)
    )
    return {"largest-hierarchy": Figure("The largest hierarchy", caption, data, vega_spec("map"), shapes)}


def _components(hierarchy: Hierarchy) -> list[list[int]]:
    """Each hierarchy's concepts, the best linked first, in an order of which every beginning is connected."""

    def neighbours(id: int) -> list[int]:
        return [*hierarchy.parents.get(id, ()), *hierarchy.children.get(id, ())]

    ranked = sorted(filter(neighbours, hierarchy.concepts), key=lambda id: -len(neighbours(id)))
    ranks, groups = {id: rank for rank, id in enumerate(ranked)}, []
    for start in ranked:
        waiting, group = [ranks.pop(start)] if start in ranks else [], []
        while waiting:
            group.append(id := ranked[heapq.heappop(waiting)])
            for other in neighbours(id):
                if other in ranks:
                    heapq.heappush(waiting, ranks.pop(other))
        groups.append(group)
    return groups


def spread(count: int, ends: list[tuple[int, int]]) -> NDArray[np.float64]:
    """Points whose distances follow those along the links, by stress majorisation, filling the map."""
    distance = np.where(np.eye(count), 0, count).astype(np.float32)
    for a, b in ends:
        distance[a, b] = distance[b, a] = 1
    for via in range(count):
        np.minimum(distance, distance[:, via, None] + distance[via], out=distance)
    # Two far-flung points give each axis its start, and a little noise parts the children of one parent.
    first = distance[0].argmax()
    second = distance[first].argmax()
    third = np.minimum(distance[first], distance[second]).argmax()
    start = (distance[first] - distance[second]) / 2 + 1j * (distance[third] - distance[0]) / 2
    points = (start + np.exp(2.4j * np.arange(count))).astype(np.complex64)
    pull = (1 / np.where(distance > 0, distance, np.inf)).astype(np.float32)
    weight = pull**2
    total = weight.sum(1)
    for _ in range(_ROUNDS):
        push = pull / np.maximum(np.abs(points[:, None] - points), 1e-4)
        points = (points * push.sum(1) + ((weight - push) * points).sum(1)) / total
    plane = np.column_stack([points.real, points.imag]).astype(np.float64)
    measured = (plane - plane.min(0)) / np.maximum(np.ptp(plane, axis=0), 1)
    # Mixing in each point's rank opens up the crowded middle.
    ranked = plane.argsort(0, kind="stable").argsort(0) / (count - 1)
    return np.asarray((1.3 * measured + 0.7 * ranked - 1) * _CORNER)
