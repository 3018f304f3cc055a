"""Which lanes are drawn together, and in what order."""

from itertools import pairwise, permutations

import polars as pl
from hypothesis import given
from hypothesis import strategies as st
from report_studies import changed, laid_out, planted

from themeline.analyses.rivers import lanes
from themeline.analyses.rivers.order import Tie, line_up


def test_a_theme_lies_between_its_offspring_and_what_it_absorbed():
    order = planted().rivers.sort("place")["id"].to_list()
    assert {order[order.index(1) - 1], order[order.index(1) + 1]} == {2, 3}


def test_a_theme_whose_area_ended_goes_with_the_absorber():
    rivers = planted({1: 1, 2: 2, 3: 1, 4: 3, 5: 1}).rivers
    assert sorted(rivers.filter(river="area-1")["id"]) == [1, 2, 3, 5]


def test_a_small_theme_of_the_findings_keeps_its_lane(monkeypatch):
    study = planted()
    monkeypatch.setattr(lanes, "MOST_THEMES", 2)
    findings = pl.DataFrame({"text": ["{theme:5} is growing."], "level": "theme", "id": 5})
    assert sorted(laid_out(changed(study, findings=findings)).rivers["id"]) == [1, 3, 5]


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
