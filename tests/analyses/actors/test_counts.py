"""Every count, on a collection small enough to work out on paper."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planted_actors import counted, paper

from themeline.analyses.actors import ACTORS
from themeline.analyses.actors.collection import growth
from themeline.analyses.actors.counts import count
from themeline.analyses.actors.tables import CREDITS

# The mean citations are 6 in 2001, 2 in 2002 and 0 in 2003.
PAPERS = [
    paper(2001, ["*Ada", "Bo"], ["*Oslo/NO", "Oslo/NO", "Bergen/NO"], "Fjords", 10),
    paper(2001, ["Ada", "*Bo", "Cy"], ["Oslo/NO", "*Lima/PE"], "Fjords", 2),
    paper(2002, ["Ada"], ["*Bergen/NO", "Lima/PE", "/SG"], "Andes", 3),
    paper(2002, ["Cy", "Ada"], ["Lima/PE"], "Fjords", 1),
    paper(2002, ["Di"]),
    paper(2003, cited=0),
    paper(None, ["Bo"], cited=5),
]


@pytest.fixture(scope="module")
def tables():
    return counted(PAPERS, [(2, 0), (3, 0), (3, 1), (3, "10.1000/outside")])


def row(table, **key):
    return table.filter(**key).row(0, named=True)


def part(found, **expected):
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_an_author_is_counted_whole_and_fractionally(tables):
    assert tables["authors"]["name"].to_list() == ["Ada", "Bo", "Cy", "Di"]
    ada = row(tables["authors"], name="Ada")
    part(ada, papers=4, fractional=1 / 2 + 1 / 3 + 1 + 1 / 2, corresponding=1, first_authored=3)
    part(ada, first_year=2001, last_year=2002, local_citations=3)


def test_citations_are_summed_normalised_by_year_and_indexed(tables):
    ada = row(tables["authors"], name="Ada")
    # 10, 3, 2, 1: two have two or more, and all four have 16.
    part(ada, citations=16, mean_citations=4, h_index=2, g_index=4)
    part(ada, normalised_citations=(10 / 6 + 2 / 6 + 3 / 2 + 1 / 2) / 4)
    # The undated paper has citations, but no year to be held against.
    part(row(tables["authors"], name="Bo"), citations=17, normalised_citations=1)


def test_a_missing_count_is_not_a_zero(tables):
    di = row(tables["authors"], name="Di")
    assert [di[name] for name in ("citations", "normalised_citations", "h_index", "g_index")] == [None] * 4


def test_a_paper_counts_once_however_many_addresses_name_a_place(tables):
    part(row(tables["institutions"], name="Oslo"), papers=2, fractional=1, corresponding=1, country="NO")
    norway = row(tables["countries"], country="NO")
    part(norway, name="Norway", papers=3, fractional=1 + 1 / 2 + 1 / 3, citations=15, international=2)
    part(norway, corresponding=2, single_country=1, multi_country=1)
    part(row(tables["countries"], country="PE"), papers=3, corresponding=1, single_country=0)


def test_fractions_add_up_to_the_papers_that_have_the_field(tables):
    main = row(tables["main_figures"], papers=7)
    for kind, name in (("author", "authors"), ("institution", "institutions"), ("country", "countries")):
        assert tables[name]["fractional"].sum() == pytest.approx(main[f"with_{kind}"])


def test_the_main_figures(tables):
    main = row(tables["main_figures"], papers=7)
    part(main, authors=4, institutions=3, countries=3, venues=2, references=4, cited_works=3)
    part(main, authorships=10, authors_per_paper=10 / 6, single_authored=3, sole_authors=3, international=2)
    part(main, citations=21, mean_citations=3.5, median_citations=2.5, h_index=3, local_citations=3)
    part(main, with_year=6, with_author=6, with_country=4, with_times_cited=6, with_corresponding_country=3)
    # 2003 looks incomplete.
    part(main, growth_until=2002, annual_growth=0.5, fitted_growth=0.5)


def test_the_two_rates_of_growth():
    rates = growth(np.repeat([2001, 2002, 2003], [1, 4, 4]), 2003)
    assert rates["annual_growth"] == 1
    # Counts as 1 : r : r² have the observed mean age of 4/3 where 2r² − r − 4 = 0.
    assert 1 + rates["fitted_growth"] == pytest.approx((1 + 33**0.5) / 4)


def test_the_years_and_the_most_cited_papers(tables):
    yearly = tables["yearly_output"]["year", "papers", "citations", "mean_citations", "international"]
    assert yearly.rows() == [(2001, 2, 12, 6, 1), (2002, 3, 4, 2, 1), (2003, 1, 0, 0, 0)]
    cited = tables["most_cited_papers"]
    assert cited["paper"].to_list() == [0, 6, 2, 1, 3]
    part(row(cited, rank=1), times_cited=10, normalised_citations=10 / 6, local_citations=2, venue="Fjords")


def test_local_citations_never_stand_in_for_the_databases():
    tables = counted([paper(2001, ["Ada"]), paper(2002, ["Bo"])], [(1, 0)])
    assert tables["authors"]["name", "citations", "local_citations"].rows() == [
        ("Ada", None, 1),
        ("Bo", None, 0),
    ]
    assert tables["most_cited_papers"]["paper", "times_cited"].rows() == [(0, None)]
    assert tables["main_figures"]["citations", "h_index"].row(0) == (None, None)


def test_a_collection_with_no_field_has_only_its_years():
    tables = counted([paper(2001)])
    assert {table.name for table in ACTORS.tables if tables[table.name].height} == {
        "main_figures",
        "yearly_output",
    }


def test_a_consortium_is_counted_but_is_in_no_network():
    members = [f"Member {number}" for number in range(5000)]
    places = [f"Laboratory {number}/CH" for number in range(500)]
    small = [paper(2001, ["Ada", "Bo", "Cy"])] * 2
    tables = counted([*small, *[paper(2002, ["Ada", *members], places)] * 3])
    part(row(tables["authors"], name="Member 7"), papers=3, fractional=3 / 5001)
    assert tables["main_figures"]["large_teams"].item() == 3
    assert tables["coauthor_nodes"]["label", "papers"].rows() == [("Ada", 2), ("Bo", 2), ("Cy", 2)]
    assert tables["coauthor_links"]["papers", "weight"].rows() == [(2, 1)] * 3
    assert tables["institution_nodes"].is_empty()


def test_the_order_of_the_rows_that_it_is_given_changes_nothing(tables):
    turned = {need: tables[need] if need == "corpus" else tables[need].reverse() for need in ACTORS.needs}
    assert all(table.equals(tables[name]) for name, table in ACTORS.compute(turned, None).items())


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.none() | st.integers(0, 12)), min_size=1, max_size=20))
def test_the_indices_are_those_of_their_definitions(rows):
    credits = CREDITS.from_rows(("venue", venue, at, 1.0, False) for at, (venue, _) in enumerate(rows))
    papers = pl.DataFrame({"times_cited": pl.Series([cited for _, cited in rows], dtype=pl.Int32)})
    found = count(credits, papers.with_columns(year=2000, normalised=1.0, cited=0))
    for venue, h, g in found["actor", "h_index", "g_index"].rows():
        own = sorted((cited for one, cited in rows if one == venue and cited is not None), reverse=True)
        ranks = range(len(own) + 1)
        assert h == (max(r for r in ranks if sum(cited >= r for cited in own) >= r) if own else None)
        assert g == (max(r for r in ranks if sum(own[:r]) >= r * r) if own else None)
