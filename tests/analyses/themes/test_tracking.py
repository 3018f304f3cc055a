from collections import Counter
from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeline.analyses.themes import modularity, stability, track
from themeline.analyses.themes.tracking import compare, lasting_ids
from themeline.core.errors import ThemelineError

# Each row: so many papers go from this theme to that.
FLOWS = [
    (6, "A", "a"),  # A is stable
    (3, "A", "n"),  # n breaks away from A
    (1, "A", "b"),  # breaks the rules: into another stable theme
    (5, "B", "b"),  # B is stable
    (1, "B", "n"),  # breaks the rules: n did not break away from B
    (2, "C", "b"),  # b absorbs C
    (1, "C", "a"),  # breaks the rules: not where C went
    (1, "D", "n"),  # breaks the rules: absorbed by a theme that is new
    (4, "B", None),  # counts in CSC2, but not in TMC
    (3, None, "z"),  # z breaks away from nothing
]
BEFORE = [old for count, old, _ in FLOWS for _ in range(count)]
AFTER = [new for count, _, new in FLOWS for _ in range(count)]


def test_maps_worked_out_on_paper():
    found = track(BEFORE, AFTER)
    assert found.map1 == {"A": "a", "B": "b", "C": "b", "D": "n"}
    assert found.map2 == {"a": "A", "b": "B", "n": "A"}
    assert found.stable == {"A": "a", "B": "b"}
    assert found.absorbed == {"C": "b", "D": "n"}
    assert found.new == {"n": "A", "z": None}


def test_coefficients_worked_out_on_paper():
    assert stability(BEFORE, AFTER) == pytest.approx((100 * 2 / 4, 100 * 20 / 24, 100 * 4 / 20))


def test_tmc_with_a_cut_keeps_the_maps_of_all_papers():
    # Alone, paper 9 would make A continue as b.
    assert stability(BEFORE, AFTER, among=[9]).tmc == 100
    assert stability(BEFORE, AFTER, among=[0, 6, 9, 10]).tmc == 25
    assert stability(BEFORE, AFTER, among=[]).tmc is None


def test_the_smaller_label_wins_a_tie():
    assert track([1, 1], [9, 8]).stable == {1: 8}
    assert track([9, 8], [1, 1]).stable == {8: 1}


def test_partitions_come_in_any_form():
    expected = stability([1, 1, 2, 2, None], [1, 1, 1, 2, 2, 2])
    assert stability(np.array([1, 1, 2, 2, np.nan]), pl.Series([1, 1, 1, 2, 2, 2])) == expected
    assert stability({"d": 2, "c": 2, "b": 1, "a": 1}, dict(zip("abcdef", "xxxyyy", strict=True))) == expected


def test_nothing_to_compare():
    assert stability([], []) == (None, None, None)
    assert stability({"a": 1}, {"b": 1}) == (0, 0, None)
    assert track({"a": 1}, {}).absorbed == {1: None}


def test_mixed_labels_are_refused():
    with pytest.raises(ThemelineError, match="all numbers or all strings"):
        track([1, "a"], [1, 1])


def test_modularity_worked_out_on_paper():
    # Two triangles and a bridge: 7 links, 3 inside each triangle, 7 link ends in each.
    links = [(1, 0), (2, 0), (2, 1), (4, 3), (5, 3), (5, 4), (3, 2)]
    assert modularity("aaabbb", links) == pytest.approx(6 / 7 - 1 / 2)
    ignored = [(0, 1), (1, 0), (2, 2), (2, "outside")]
    assert modularity("aaabbb", links + ignored) == pytest.approx(6 / 7 - 1 / 2)
    assert modularity([*"aaa", None, None, None], links) == pytest.approx(3 / 7 - (49 + 9 + 4 + 4) / 196)
    assert modularity("aaaaaa", pl.DataFrame(links, ["citing", "cited"], orient="row")) == 0
    assert modularity("ab", []) is None
    assert modularity([], []) is None


partitions = st.lists(st.none() | st.integers(0, 4), min_size=8, max_size=20)


@given(partitions, st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=30))
def test_modularity_equals_the_matrix_formula(partition, citations):
    a = np.zeros((len(partition),) * 2)
    for x, y in [*citations, (0, 1)]:
        a[x, y] = a[y, x] = x != y
    labels = np.array([-1 - paper if theme is None else theme for paper, theme in enumerate(partition)])
    excess = a - np.outer(a.sum(0), a.sum(0)) / a.sum()
    expected = excess[labels[:, None] == labels].sum() / a.sum()
    assert modularity(partition, [*citations, (0, 1)]) == pytest.approx(expected)


@given(partitions, partitions)
def test_tmc_equals_the_rules_applied_paper_by_paper(before, after):
    moves = [move for move in zip(before, after, strict=False) if None not in move]
    shared = Counter(moves)

    def map1(old):
        return max(range(5), key=lambda new: shared[old, new])

    def map2(new):
        return max(range(5), key=lambda old: shared[old, new])

    def keeps(old, new):
        continues = map1(map2(new)) == new
        return (continues and new == map1(old)) or (not continues and map2(map1(old)) == old == map2(new))

    expected = 100 * sum(not keeps(*move) for move in moves) / len(moves) if moves else None
    assert stability(before, after).tmc == pytest.approx(expected)


@settings(max_examples=300)
@given(st.lists(st.lists(st.integers(-1, 4), min_size=3, max_size=12), min_size=2, max_size=4))
def test_a_theme_keeps_its_id_exactly_if_it_is_stable(series):
    series = [np.array(partition, np.int32) for partition in sorted(series, key=len)]
    named, used = lasting_ids(series), set()
    for partition, ids in zip(series, named, strict=True):
        assert len(set(zip(partition, ids, strict=True))) == len(set(ids)) == len(set(partition))
        assert ((ids < 0) == (partition < 0)).all()
    for before, after in pairwise(named):
        step, used = compare(before, after), used | set(before)
        stable = np.flatnonzero(step.stable)
        assert (step.map1[stable] == stable).all()
        assert set(stable) == (used & set(after)) - {-1}
