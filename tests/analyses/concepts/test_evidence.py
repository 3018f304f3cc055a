from collections import Counter

import numpy as np
from concept_corpora import concept, defining, mine
from hypothesis import given
from hypothesis import strategies as st

from themeline.analyses.concepts.uses import count_once


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2), st.sampled_from([0, 1, 4, 5]))))
def test_each_paper_counts_once(occurrences):
    occurrences.sort(key=lambda occurrence: occurrence[0])
    expected = np.zeros((3, 3), np.int32)
    for bit in (0, 2):
        for (_, group), times in Counter((p, g) for p, g, mark in occurrences if mark >> bit & 1).items():
            expected[group, bit] += 1
            expected[group, 1] += bit == 0 and times > 1
    papers, groups, marks = np.array(occurrences, np.int32).reshape(-1, 3).T.copy()
    counts = np.zeros((3, 3), np.int32)
    count_once(groups, papers, marks, counts, np.full((3, 2), -1, np.int32))
    assert counts.tolist() == expected.tolist()


def test_spellings_that_differ_in_a_mark_are_counted_apart():
    papers = [(1999, "A stop/go signal"), *defining(2000, "stop-go signal", "SGS", times=9)]
    assert concept(mine(*papers), "stop-go signal")["variants"] == [
        "stop-go signal",
        "stop/go signal",
        "stop-go signal (SGS)",
    ]


def test_the_published_method_reads_no_keywords():
    papers = [(1990, "Notes", None, ["rain gauge"]), *defining(2000, "rain gauge", "RG")]
    years = [
        concept(mine(*papers, concepts=way), "rain gauge")["first_year"] for way in ("all", "abbreviations")
    ]
    assert years == [1990, 2000]
