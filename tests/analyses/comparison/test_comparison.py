import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from themeline.analyses.comparison.growth import grow_groups
from themeline.analyses.comparison.stage import compare_papers
from themeline.analyses.comparison.strength import count_strengths


def frames(*lots):
    """Each lot is (papers, year, theme, names of groups), and perhaps the lab that wrote them all."""
    rows = [
        (year, theme, names, *(lab or [None]))
        for count, year, theme, names, *lab in lots
        for _ in range(count)
    ]
    schema = {"year": pl.Int32, "theme": pl.Int32, "name": pl.String, "lab": pl.Int64}
    papers = pl.DataFrame(rows, schema, orient="row").with_row_index("paper").cast({"paper": pl.Int32})
    papers = papers.with_columns(pl.col("lab").fill_null(pl.col("paper") + 1000), area=pl.lit(None, pl.Int32))
    return papers.drop("name"), papers.select("paper", pl.col("name").str.split("+")).explode("name")


def compared(*lots):
    return compare_papers(*frames(*lots), "venue")[0]


def cells(tables, name="group_strengths"):
    rows = tables[name].join(tables["groups"]["group", "name"], on="group").to_dicts()
    return {(row["name"], row["id"]): row for row in rows}


def verdicts(tables, name="group_strengths"):
    return {key: row["verdict"] for key, row in cells(tables, name).items() if row["verdict"]}


def test_the_expected_papers_follow_each_year_as_worked_out_on_paper():
    # a wrote 1/2 of 2001 and 1/4 of 2002, when theme 1 had 10 and 20 papers: 5 + 5.
    found = cells(
        compared(
            *[(8, 2001, 1, "a"), (2, 2001, 1, "b"), (2, 2001, 2, "a"), (8, 2001, 2, "b")],
            *[(7, 2002, 1, "a"), (13, 2002, 1, "b"), (3, 2002, 2, "a"), (17, 2002, 2, "b")],
        )
    )["a", 1]
    assert (found["papers"], found["expected"], found["ratio"]) == (15, 10, 1.5)
    # Jeffreys's interval for 15 of 30 is 0.328 to 0.672, where a third was expected.
    assert (found["low"], found["high"]) == pytest.approx((0.984, 2.016), abs=0.002)


def test_the_design_effect_as_worked_out_on_paper():
    # Four labs of two papers. Of the 8 ordered pairs, 3 have the first in a and 2 both.
    # So r = (1/4 - 9/64) / (15/64) = 7/15. m and M are 2, and f is 1.
    papers, _ = frames(*[(2, 2001, 1, "", lab) for lab in range(4)])
    members = pl.DataFrame({"paper": [0, 1, 2], "group": 0}).cast(pl.Int32)
    assert count_strengths(papers.rename({"theme": "id"}), members)["lots"].item() == pytest.approx(
        1 + 7 / 15 * (1 + 1)
    )


def test_strong_weak_and_absent_are_told_apart_and_few_expected_papers_are_no_absence():
    even = [(50, 2001, theme, name) for theme in range(1, 9) for name in "ab"]
    odd = [(60, 2001, 11, "a"), (10, 2001, 11, "b"), (70, 2001, 12, "b"), (3, 2001, 13, "b")]
    assert verdicts(compared(*even, *odd)) == {
        ("a", 11): "strong",
        ("b", 11): "weak",
        ("a", 12): "absent",
        ("b", 12): "strong",
    }


def test_a_group_is_not_absent_from_a_theme_that_ended_before_it_began():
    tables = compared((100, 1990, 1, "old"), (50, 2010, 2, "old"), (50, 2010, 2, "new"))
    assert verdicts(tables) == {}
    assert (cells(tables)["new", 1]["expected"], cells(tables)["new", 1]["ratio"]) == (0, None)


def test_a_group_whose_papers_are_mostly_unplaced_is_not_weak_for_that():
    lots = [(count, 2001, theme, name) for theme in (1, 2) for count, name in ((100, "a"), (10, "b"))]
    assert verdicts(compared(*lots, (300, 2001, None, "b"))) == {}


def test_one_lab_makes_no_group_strong_or_absent():
    even = [(2, 2001, theme, "ab"[lab % 2], 10 * lab + theme) for theme in range(1, 6) for lab in range(20)]
    assert verdicts(compared(*even, (40, 2001, 6, "a"))) == {("a", 6): "strong", ("b", 6): "absent"}
    assert verdicts(compared(*even, (40, 2001, 6, "a", 999))) == {}


def test_a_group_is_not_absent_for_having_one_large_lab_elsewhere():
    others = [(2, 2001, lab % 2, "b", lab) for lab in range(300)]
    assert verdicts(compared(*others, (60, 2001, 0, "a")))["a", 1] == "absent"
    assert verdicts(compared(*others, (60, 2001, 0, "a", 999))) == {}


def test_files_that_look_like_batches_get_a_word_on_folders():
    def notes(*names):
        return compare_papers(*frames(*[(10, 2001, 1, name) for name in names]), "file")[0]["notes"]["text"]

    assert "--group folder" in notes("savedrecs.txt", "savedrecs (1).txt").item()
    assert notes("newts.txt", "frogs.txt").is_empty()


def test_a_group_that_opened_a_theme_is_early():
    steady = [(30, year, 1, name) for year in range(2001, 2009) for name in "ab"]
    opening = [(count, year, 2, name) for year in (2001, 2002) for count, name in ((28, "a"), (2, "b"))]
    later = [(count, year, 2, name) for year in range(2003, 2009) for count, name in ((10, "a"), (20, "b"))]
    tables = compared(*steady, *opening, *later)
    assert verdicts(tables, "group_arrivals")["a", 2] == "early"
    found = cells(tables, "group_arrivals")["a", 2]
    assert (found["until"], found["opening"], found["later"]) == (2002, 56, 60)


def test_claims_vanish_when_labs_get_their_groups_at_random():
    random, false = np.random.default_rng(0), 0
    sizes = random.zipf(2.2, 500).clip(max=40)
    homes = [(size, 2001 + random.integers(8), random.integers(10)) for size in sizes]
    for _ in range(20):
        tables = compared(*[(*home, random.choice(list("aabcd")), lab) for lab, home in enumerate(homes)])
        false += bool(verdicts(tables) or verdicts(tables, "group_arrivals"))
    assert false <= 1


def test_a_paper_may_be_in_several_groups_or_none_and_only_the_largest_are_compared():
    many = [(10 + n, 2001, 1, f"Journal {n}") for n in range(14)]
    tables = compared(*many, (5, 2001, 1, "Journal 0+Journal 1"), (7, 2001, 1, None), (9, 2001, 2, "Small"))
    assert tables["group_summary"].row(0) == ("venue", 15, 252, 245, 5)
    assert set(tables["groups"]["name"]) == {f"Journal {n}" for n in range(14) if n not in (2, 3)}
    assert "".join(tables["groups"]["code"]) == "ABCDEFGHIJKL"
    assert tables["group_papers"].height == tables["groups"]["papers"].sum()


@pytest.mark.parametrize(
    "lots", [[(50, 2001, 1, "a"), (9, 2001, 2, None)], [(9, 2001, 1, "a"), (9, 2001, 1, "b")]]
)
def test_one_group_or_only_small_ones_are_not_compared_and_a_note_says_why(lots):
    tables = compared(*lots)
    assert tables["groups"].is_empty() and tables["group_strengths"].is_empty()
    assert "none is compared" in tables["notes"]["text"].item()


def test_the_order_of_rows_does_not_matter():
    papers, named = frames(*[(3 + n % 7, 2001 + n % 5, n % 3, "abcd"[n % 4]) for n in range(60)])
    one, other = (compare_papers(papers, rows, "venue")[0] for rows in (named, named.reverse()))
    for name, table in one.items():
        assert_frame_equal(table, other[name], check_exact=True)


def grown(years, groups, mentions, links=()):
    papers = pl.DataFrame({"paper": range(len(years)), "year": years})
    mentions = pl.DataFrame(mentions, ["paper", "concept"], orient="row")
    concepts = mentions.group_by("concept").agg(pl.min("paper"))
    links = pl.DataFrame(list(links), {"child": pl.Int64, "parent": pl.Int64}, orient="row")
    return grow_groups(papers, papers.select("paper", group=pl.Series(groups)), concepts, mentions, links, 0)


def test_a_group_has_a_link_once_it_has_both_ends():
    mentions = [(0, 1), (1, 2), (1, 3), (2, 2), (2, 4), (3, 3)]
    growth = grown([2001, 2001, 2002, 2003], [0, 1, 0, 0], mentions, [(2, 1), (3, 2)]).filter(group=0)
    values = dict(growth.group_by("measure").agg("value").rows())
    assert values == {"concepts": [1, 3, 4], "links": [0, 1, 2], "born": [1, 2, 2], "largest": [3]}


def test_neither_size_nor_missing_abstracts_set_a_group_apart_but_a_narrow_subject_does():
    random, groups = np.random.default_rng(0), [0] * 300 + [1] * 40 + [2] * 80 + [3] * 20
    counts, choices = [6] * 340 + [0, 6] * 40 + [6] * 20, [900] * 420 + [30] * 20
    mentions = [(n, one) for n in range(440) for one in random.choice(choices[n], counts[n], replace=False)]
    found = grown([2001] * 440, groups, mentions).filter(measure="concepts")
    assert found["value"][0] > 3 * found["value"][1]
    assert (found["value"] / found["expected"])[:3].is_between(0.93, 1.1).all()
    assert found["value"][3] < found["low"][3]
