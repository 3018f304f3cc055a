"""Theme 2 takes off in 2009, beside a level theme 1."""

import numpy as np
import polars as pl
import pytest
from planted_actors import counted, paper
from planted_history import LEVEL, history_of, papers_of, rising
from planted_themes import corpus_of

from themeline.analyses.actors import THEME_ACTORS
from themeline.analyses.history.tables import FOUNDING_WORKS

PAPERS = papers_of({1: LEVEL, 2: rising(2009)})
FIRST = PAPERS.filter(theme=2)["number"][0]


@pytest.fixture(scope="module")
def follow():
    history, corpus = history_of(PAPERS), corpus_of(PAPERS["year"].to_list())
    assert history["emergence"].drop_nulls("took_off")["id", "took_off"].rows() == [(2, 2009)]

    def followed(describe, **tables):
        """`describe` gives a paper's authors, places and venue, from its number, theme and year."""
        papers = [paper(year, *describe(at, theme, year)) for at, theme, year, _ in PAPERS.rows()]
        return THEME_ACTORS.compute(history | counted(papers, corpus=corpus) | tables, None)

    return followed


def named(tables, role, kind="author"):
    return tables["theme_leaders"].filter(theme=2, role=role, kind=kind)["name", "papers", "out_of"].rows()


def pioneering(at, theme, year):
    """Peru has a fifth of all papers, but three quarters of the front's first two years."""
    return at % 4 > 0 if theme == 2 and year <= 2010 else at % 5 == 0


def test_who_started_a_front_and_who_leads_it_now(follow):
    def describe(at, theme, year):
        leader = "Old" if theme == 1 else "Ada" if year <= 2010 else "Bo"
        guests = [f"Guest {at} {guest}" for guest in range({FIRST + 1: 2, FIRST + 4: 3}.get(at, 0))]
        return [f"Author {at}", *[leader] * (at % 4 == 0), *guests], []

    works = ({"theme": 2, "kind": "founding", "work": work} for work in (FIRST, FIRST + 1, FIRST + 4, 9999))
    tables = follow(describe, founding_works=FOUNDING_WORKS.from_rows(works))
    assert named(tables, "early") == [("Ada", 10, 40)]
    assert named(tables, "recent") == [("Bo", 15, 60)]
    assert named(tables, "all") == [("Bo", 30, 160), ("Ada", 10, 160)]
    trio = [f"Author {FIRST + 1}", f"Guest {FIRST + 1} 0", f"Guest {FIRST + 1} 1"]
    others = [(name, 1, 3) for name in (f"Author {FIRST}", *trio, f"Author {FIRST + 4}")]
    assert named(tables, "founding") == [("Ada", 2, 3), *others]


def test_no_one_leads_in_a_long_tie_or_where_most_papers_lack_the_field(follow):
    def describe(at, theme, year):
        return [f"Author {at % 10}"], ["Lima/PE"] * (year > 2010 or at % 4 == 0)

    tables = follow(describe)
    assert named(tables, "early") == named(tables, "early", "country") == []
    assert named(tables, "recent", "country") == [("Peru", 60, 60)]
    assert tables["arrivals"].is_empty()


def test_a_country_and_a_venue_that_came_early(follow):
    def describe(at, *when):
        first = pioneering(at, *when)
        return [f"Author {at}"], ["/PE" if first else "/NO"], "Andes" if first else "Fjords"

    arrivals = follow(describe)["arrivals"]
    claims = dict(arrivals["name", "arrival"].rows())
    assert claims == {"Peru": "early", "Andes": "early", "Norway": "late", "Fjords": "late"}
    # It has 19 of the 40 papers of each opening year, and 8 of 40 after.
    counts = arrivals.filter(name="Peru")["until", "opening", "expected_opening", "later", "expected_later"]
    assert counts.row(0) == pytest.approx((2010, 30, 19, 24, 24))


def test_one_labs_burst_is_no_countrys(follow):
    def describe(at, theme, year):
        first = pioneering(at, theme, year)
        return [f"Author {at}", *["Ada"] * (first and theme == 2 and year <= 2010)], [
            "/PE" if first else "/NO"
        ]

    assert follow(describe)["arrivals"].filter(name="Peru")["opening", "arrival"].row(0) == (30, None)


def test_a_country_that_grew_late_everywhere_is_not_late(follow):
    tables = follow(lambda at, _, year: ([f"Author {at}"], ["/CN" if at % 20 < 2 * (year - 2008) else "/NO"]))
    assert tables["arrivals"]["arrival"].to_list() == [None, None]


def test_the_claims_vanish_when_the_countries_are_shuffled(follow):
    first, found = [pioneering(*row[:3]) for row in PAPERS.rows()], []
    for seed in range(5):
        dealt = np.random.default_rng(seed).permutation(first)
        found.append(follow(lambda at, *_, dealt=dealt: ([], ["/PE" if dealt[at] else "/NO"]))["arrivals"])
    assert pl.concat(found)["arrival"].to_list() == [None] * 10
