"""Areas that are off topic, and areas that merely differ."""

import numpy as np
import pytest
from planted_themes import corpus_of, describe_themes, tables_of

from themeline.analyses.findings.parts import tabulate
from themeline.analyses.findings.sentences import describe_structure
from themeline.analyses.off_topic.strays import coupling, find_strays
from themeline.core.corpus import ReferenceLists
from themeline.core.options import Options

NEWTS = ["Newt pond breeding", "Newt pond larvae", "Newt pond predators", "Newt pond migration"]


def collection(titles, citations=(), size=20):
    """An area for each title."""
    areas = np.arange(len(titles), dtype=np.int32).repeat(size)
    return corpus_of([2000] * len(areas), list(citations), [titles[area] for area in areas]), areas


def flagged(corpus, areas):
    return find_strays(corpus, areas).filter("off_topic")["area"].to_list()


@pytest.mark.parametrize(
    ("titles", "strays"),
    [
        ([*NEWTS, "Tax reform"], [4]),
        ([*NEWTS, "Tax reform voters", "Tax reform banks", "Tax reform wages"], [4, 5, 6]),
        ([*NEWTS, *NEWTS, "Tax reform", "Laser optics"], [8, 9]),
        ([*NEWTS, "Newt toxin channel receptor binding assay"], []),
        (["Newt pond", "Tax reform", "Laser optics", "Roman coins", "Jazz rhythm"], []),
        (["Newt pond", "Tax reform"], []),
        (["Newt pond"], []),
    ],
)
def test_only_what_lacks_the_common_subject_is_flagged(titles, strays):
    assert flagged(*collection(titles)) == strays


def test_an_area_that_cites_the_rest_is_on_topic_whatever_its_words():
    within = [(paper, paper - 1) for paper in range(1, 100) if paper % 20]
    assert flagged(*collection([*NEWTS, "Triturus wetland"], within)) == [4]
    across = [(paper, paper - 80) for paper in range(80, 100)] + [(paper, 0) for paper in range(81, 100)]
    assert flagged(*collection([*NEWTS, "Triturus wetland"], within + across)) == []


def test_the_flag_vanishes_when_papers_are_shuffled():
    corpus, areas = collection([*NEWTS, "Tax reform"])
    assert flagged(corpus, np.random.default_rng(0).permutation(areas)) == []


def test_coupling_worked_out_on_paper():
    # The rest, 0 and 1, share work 3 but not work 4: 2 of 3. Paper 2 cites 0 and 4, but also 5 and 6: 2 of 4.
    lists = ReferenceLists(np.array([0, 1, 3, 7]), np.array([3, 3, 4, 0, 4, 5, 6], np.int32))
    assert coupling(lists, np.array([0, 0, 1]), np.array([False, True])) == pytest.approx((2 / 4) / (2 / 3))


def test_the_findings_say_so_and_do_not_call_it_the_largest():
    corpus, themes = collection(["Tax reform", "Tax reform", *NEWTS[:3]])
    themes = (themes + 1).tolist()
    tables = tables_of(corpus, {2000: themes}, {1: 1, 2: 1, 3: 2, 4: 3, 5: 4})
    made = describe_themes(corpus, tables, Options(cuts=(2000,)))
    assert made["areas"]["off_topic"].to_list() == [True, False, False, False]
    first, second = tabulate(list(describe_structure(tables | made)))["findings"]["text"]
    assert "in 4 areas, of which 1 seems off topic. The largest of the others are {area:2}" in first
    assert second.startswith("{area:1} (40 papers) seems off topic") and "“newt”, “pond” or" in second
    assert "`exclude`" in second and "labels.csv" in second
