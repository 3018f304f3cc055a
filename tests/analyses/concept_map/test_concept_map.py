"""The map of the largest hierarchy."""

import numpy as np
import polars as pl

from themeline.analyses.concept_map import layout

# Two stars of eight, and concept 2, which extends both hubs.
STARS = [*((leaf, hub) for hub in (0, 1) for leaf in range(3 + 8 * hub, 11 + 8 * hub)), (2, 0), (2, 1)]


def mapped(links):
    concepts = pl.DataFrame({"concept": range(30), "papers": 1})
    table = pl.DataFrame(links, {"child": pl.Int64, "parent": pl.Int64}, orient="row")
    return layout.map_concepts(concepts, table)["concept_layout"]


def test_a_hierarchy_is_spread_with_children_near_their_own_parent():
    points = mapped(STARS).sort("concept").select("x", "y").to_numpy()
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    assert all(apart[leaf, hub] < apart[leaf, 1 - hub] for leaf, hub in STARS[:-2])
    assert apart[np.triu_indices(19, 1)].min() > 0.02
    assert np.abs(points).max() <= 0.5


def test_a_cut_map_holds_a_connected_part_of_the_largest_hierarchy(monkeypatch):
    monkeypatch.setattr(layout, "_MOST", 4)
    busier_but_smaller = [(leaf, 19) for leaf in range(20, 30)]
    assert mapped(busier_but_smaller + STARS)["concept"].to_list() == [0, 2, 1, 3]


def test_a_small_hierarchy_gets_no_map():
    assert mapped(STARS[:6]).is_empty()
    assert mapped([]).is_empty()
