"""The geometry of the river and the map."""

from itertools import combinations, pairwise, permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from report_studies import changed, planted

from themeline.present.report import figures, river
from themeline.present.report.colours import hue
from themeline.present.report.concept_map import spread
from themeline.present.report.map_labels import place_labels
from themeline.present.report.order import Tie, line_up


@pytest.fixture(scope="module")
def study():
    return planted()


def heights(figure):
    return {node["link"].removesuffix("?new"): node["h"] for node in figure.shapes["nodes"]}


def test_width_is_papers(study):
    drawn = heights(figures(study)["river-themes"])
    sizes = {"1/2001": 12, "2/2001": 6, "5/2001": 6, "1/2002": 16, "3/2002": 10, "4/2002": 8, "5/2002": 6}
    unit = drawn["papers/theme/1/2002"] / 16
    assert drawn == pytest.approx(
        {f"papers/theme/{key}": unit * size for key, size in sizes.items()}, abs=0.2
    )


def test_width_can_be_new_papers(study):
    drawn = heights(figures(study)["river-themes-new"])
    unit = drawn["papers/theme/1/2001"] / 12
    assert [drawn[f"papers/theme/{theme}/2002"] / unit for theme in (1, 3, 4)] == pytest.approx(
        [2, 6, 8], abs=0.05
    )


def test_each_event_is_a_band_of_its_papers(study):
    figure = figures(study)["river-themes"]
    bands = {(band["kind"], band["link"]): band["ends"] for band in figure.shapes["bands"]}
    unit = heights(figure)["papers/theme/1/2002"] / 16
    assert bands["breakaway", "flow/theme/2001/1/3"][1::2] == pytest.approx((4 * unit, 10 * unit), abs=0.2)
    assert bands["absorption", "flow/theme/2001/2/1"][1::2] == pytest.approx((6 * unit, 6 * unit), abs=0.2)
    assert bands["birth", "theme/4"][1::2] == pytest.approx((0, 8 * unit), abs=0.2)


def test_weak_support_is_marked_and_explained(study):
    support = pl.when(theme=3).then(0.2).otherwise(0.9)
    figure = figures(changed(study, themes=study.themes.with_columns(support=support)))["river-themes"]
    assert [band["link"] for band in figure.shapes["bands"] if band["weak"]] == ["flow/theme/2001/1/3"]
    assert "weak support" in figure.caption
    assert "weak support" not in figures(study)["river-themes"].caption


@pytest.mark.parametrize("areas", [None, {1: 1, 2: 2, 3: 1, 4: 3, 5: 1}])
def test_every_theme_is_in_some_river(areas, monkeypatch):
    monkeypatch.setattr(river, "LANES_A_RIVER", 2)
    rivers = [figure for name, figure in figures(planted(areas)).items() if name.startswith("river-")]
    assert {theme for figure in rivers if "theme" in figure.data for theme in figure.data["theme"]} == {
        1,
        2,
        3,
        4,
        5,
    }


def test_lanes_never_overlap_and_keep_their_colour(field_study):
    colours = {}
    for name, figure in figures(field_study).items():
        if name.startswith("river-"):
            nodes = sorted(figure.shapes["nodes"], key=lambda node: (node["column"], node["y"]))
            assert all(a["y"] + a["h"] < b["y"] for a, b in pairwise(nodes) if a["column"] == b["column"])
            for node in nodes:
                lane = "/".join(node["link"].split("/")[1:3])
                assert colours.setdefault(lane, node["colour"]) == node["colour"]
    circles = figures(field_study)["map-themes-2024"].shapes["circles"]
    assert all(circle["colour"] == colours[circle["link"]] for circle in circles)


def test_neighbouring_colours_differ_without_colour_vision():
    def luminance(colour):
        return (np.array([*bytes.fromhex(colour[1:])]) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) + 0.05

    assert len({hue(place) for place in range(25)}) == 25
    assert np.abs(np.diff(np.log([luminance(hue(place)) for place in range(26)]))).min() > np.log(1.5)


def test_the_map_holds_still(field_study):
    maps = pl.concat(
        figure.data for name, figure in figures(field_study).items() if name.startswith("map-themes")
    )
    assert maps["theme"].n_unique() == maps.n_unique(["theme", "x", "y"]) < maps.height


@given(st.permutations(range(7)))
def test_a_chain_of_ties_is_laid_out_without_crossings(chain):
    order = line_up({lane: [0] for lane in range(7)}, [Tie(a, b, 0, 1) for a, b in pairwise(chain)])
    assert order in (list(chain), list(chain)[::-1])


def test_a_lane_that_is_not_there_yet_is_no_obstacle():
    steps, ties = (
        {1: [0, 1], 2: [0, 1], 3: [0, 1], 4: [1]},
        [Tie(1, 2, 0, 1), Tie(1, 3, 0, 1), Tie(1, 4, 1, 1)],
    )

    def crossings(order):
        spans = ((sorted((order.index(tie.one), order.index(tie.other))), tie.step) for tie in ties)
        return sum(step in steps[lane] for (low, high), step in spans for lane in order[low + 1 : high])

    assert crossings(line_up(steps, ties)) == min(map(crossings, permutations(steps))) == 0


@given(st.integers(0, 1000), st.integers(200, 5000))
def test_labels_that_show_never_overlap(seed, width):
    random = np.random.default_rng(seed)
    points, boxes = random.random((40, 2)), random.integers(15, 120, (40, 2)).astype(float)
    placed = enumerate(place_labels(points, boxes))
    shown = [(points[n] * width + (0, shift), boxes[n]) for n, (scale, shift) in placed if scale <= width]
    assert len(shown) > 1
    assert all((np.abs(p - q) >= (a + b) / 2 - 1e-6).any() for (p, a), (q, b) in combinations(shown, 2))


def test_a_hierarchy_is_spread_with_children_near_their_own_parent():
    stars = [(leaf, hub) for hub in (0, 1) for leaf in range(3 + 8 * hub, 11 + 8 * hub)]
    points = spread(19, [*stars, (2, 0), (2, 1)])
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    assert all(apart[leaf, hub] < apart[leaf, 1 - hub] for leaf, hub in stars)
    assert apart[np.triu_indices(19, 1)].min() > 0.02
    assert np.abs(points).max() <= 0.5
