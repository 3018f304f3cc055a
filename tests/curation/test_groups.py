import polars as pl
import pytest

from themeline.curation.groups import Anchor, Anchors, Group, Groups, current_ids, heirs_of

OLD, NEW = Group("theme", "1", "Old"), Group("theme", "2", "New")


def ids(*spans):
    return pl.Series("paper", [f"p{n}" for span in spans for n in span], pl.String)


@pytest.mark.parametrize(
    ("theme", "lost", "inherits"),
    [
        (ids(range(11)), False, True),
        (ids(range(10)), False, False),  # a splinter
        (ids(range(39)), False, True),
        (ids(range(40)), False, False),  # it was swallowed
        (ids(range(20), range(100, 200)), False, True),  # new papers do not count against it
        (ids(range(20), range(100, 200)), True, False),  # unless it is not known which are new
        (ids(range(20), range(100, 300)), False, False),
    ],
)
def test_an_heir_has_most_of_the_papers_and_is_mostly_those(theme, lost, inherits):
    anchors = Anchors({OLD: Anchor(ids(range(20)), {}, lost=lost)}, ids(range(100)))
    assert heirs_of(anchors, {NEW: theme}, ids(range(300))) == ({OLD: NEW} if inherits else {})


def test_a_few_papers_in_common_prove_nothing():
    anchors = Anchors({OLD: Anchor(ids(range(20)), {})}, ids(range(100)))
    theme = ids(range(3), range(100, 110))
    assert heirs_of(anchors, {NEW: theme}, theme) == {}


def test_a_mark_stays_with_what_it_excluded_though_most_of_its_area_was_spared():
    stray, left_out = Group("area", "1", "Stray"), Group("area", "", "Stray")
    study = Groups({})
    study.papers = {Group("area", "1", "Spared"): ids(range(15)), left_out: ids(range(15, 20))}
    study.seen = ids(range(20))
    assert study.heirs(Anchors({stray: Anchor(study.seen, {})}, study.seen)) == {stray: left_out}


def test_a_paper_is_known_again_after_a_new_record_gives_it_another_id():
    tables = {
        "papers": pl.LazyFrame({"id": ["wos:1", "wos:2", "b"]}),
        "merges": pl.LazyFrame({"paper": ["wos:1", "wos:2"], "record": ["a", None], "doi": [None, "10.1/x"]}),
    }
    assert current_ids(pl.Series(["a", "10.1/x", "b"]), tables).to_list() == ["wos:1", "wos:2", "b"]
