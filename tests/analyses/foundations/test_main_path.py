import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted_themes import corpus_of

from themeline.analyses.foundations import MAIN_PATHS
from themeline.analyses.foundations.search_paths import Citations, Routes, search_path_counts
from themeline.analyses.themes.tables import MEMBERSHIPS

# Five search paths: 0-2-3-5, 0-2-4-5, 1-2-3-5, 1-2-4-5 and 0-3-5.
KITE = [(2, 0), (2, 1), (3, 0), (3, 2), (4, 2), (5, 3), (5, 4)]


def paths_of(years, citations, themes=()):
    placed = [(2020, paper, theme, None, None, None, None) for paper, theme in enumerate(themes)]
    known = {"corpus": corpus_of(years, citations), "memberships": MEMBERSHIPS.from_rows(placed)}
    return MAIN_PATHS.compute(known, None)


def ends(links):
    return np.array(sorted(links), np.int32).T


def test_search_path_counts_worked_out_on_paper():
    tables = paths_of(list(range(2000, 2006)), KITE)
    path = tables["main_path"]
    assert path.select("citing", "cited").rows() == KITE
    assert (5 * path["weight"]).to_list() == pytest.approx([2, 2, 1, 2, 2, 3, 2])
    assert path.filter("main").select("citing", "cited").rows() == [(2, 0), (3, 2), (5, 3)]
    assert tables["main_path_counts"].rows() == [(None, 7, 0, 0, pytest.approx(np.log10(5)))]
    assert tables["main_path_papers"].select("paper", "step", "lane").rows() == [
        (0, 1, 0), (1, 2, 1), (2, 3, 0), (3, 4, 0), (4, 5, 1), (5, 6, 0)
    ]  # fmt: skip


def test_a_theme_has_the_path_of_its_own_citations():
    citations = [*KITE, (6, 5), (7, 6), (8, 7), (8, 6)]
    path = paths_of(list(range(2000, 2009)), citations, [1, 3, 1, 1, 3, None, 2, 2, 2])["main_path"]
    main = path.filter("main").group_by("theme").agg("citing")
    assert dict(main.rows()) == {None: [2, 3, 5, 6, 7, 8], 1: [2, 3], 2: [7, 8]}
    assert path.filter(theme=2)["weight"].to_list() == [0.5] * 3


def test_only_citations_of_an_earlier_year_count():
    # 1 and 2 cite each other, 3 cites its own year, and 0 cites the future.
    tables = paths_of([2000, 2001, 2001, 2002, 2002], [(1, 0), (1, 2), (2, 1), (4, 1), (3, 4), (0, 3)])
    assert tables["main_path"].select("citing", "cited").rows() == [(1, 0), (4, 1)]
    assert tables["main_path_papers"]["paper"].to_list() == [0, 1, 4]
    assert tables["main_path_counts"].rows() == [(None, 6, 1, 3, 0)]


def test_an_exchange_within_a_year_does_not_draw_the_path_from_the_work_that_all_build_on():
    exchange = [(paper, cited) for paper in range(2, 12) for cited in (0, *range(2, paper))]
    following = [(1, 0), (12, 11), *((paper, 1) for paper in range(12, 20))]
    path = paths_of([2000] + [2001] * 11 + [2002] * 8, exchange + following)["main_path"]
    assert path.filter("main")["cited"].to_list() == [0, 1]


@pytest.mark.parametrize("citations", [[], [(1, 0)], [(0, 1)], [(2, 0), (3, 2), (2, 3)], [(1, "10.1000/a")]])
def test_too_few_citations_among_dated_papers_give_no_path(citations):
    tables = paths_of([2000, 2001, 2002, None], citations)
    assert tables["main_path"].is_empty() and tables["main_path_papers"].is_empty()


def test_counts_do_not_overflow():
    links = [(paper, paper // 2 * 2 - 2 + side) for paper in range(2, 2400) for side in (0, 1)]
    weights, totals = search_path_counts(
        Citations.of(*ends(links), np.arange(2400) // 2), np.zeros(2400, int)
    )
    assert totals[0] == pytest.approx(1200 * np.log(2))
    assert set(weights) == {0.25}


def test_of_a_long_path_the_ends_and_the_most_cited_are_drawn():
    citations = [(paper, paper - 1) for paper in range(1, 100)] + [(100, 93), (101, 93)]
    papers = paths_of(list(range(1900, 2002)), citations)["main_path_papers"]
    drawn = papers.filter("drawn")
    assert papers.filter(lane=0).height == 100 and drawn.height == 60
    assert {0, 93, 99} <= set(drawn["paper"]) and drawn.select((pl.col("lane") == 0).all()).item()


def test_no_line_is_drawn_through_a_paper_that_it_does_not_join():
    random = np.random.default_rng(1)
    citations = {(paper, int(cited)) for paper in range(2, 120) for cited in random.integers(0, paper, 4)}
    tables = paths_of(list(range(1900, 2020)), sorted(citations), [1 + paper % 2 for paper in range(120)])
    rows = tables["main_path_papers"]["theme", "paper", "step", "lane"].rows()
    places = {(theme, paper): (step, lane) for theme, paper, step, lane in rows}
    taken = {(theme, step, lane) for theme, _, step, lane in rows if lane}
    assert len(taken) > 10
    for theme, citing, cited in tables["main_path"]["theme", "citing", "cited"].rows():
        (first, one), (last, other) = places[theme, cited], places[theme, citing]
        assert first < last
        assert not taken & {(theme, step, max(one, other)) for step in range(first + 1, last)}


@given(
    st.sets(
        st.tuples(st.integers(0, 7), st.integers(0, 7)).filter(lambda link: link[0] != link[1]), min_size=1
    )
)
def test_counts_and_routes_are_those_of_listing_every_path(links):
    citations = Citations.of(*ends(links), years := np.array([0, 1, 1, 2, 3, 3, 4, 5]))
    assert len(citations.citing) == sum(years[cited] < years[citing] for citing, cited in links)

    def onward(paper):
        following = np.flatnonzero(citations.citing == paper).tolist()
        return [[link, *rest] for link in following for rest in onward(citations.cited[link])] or [[]]

    paths = [path for paper in set(citations.citing) - set(citations.cited) for path in onward(paper)]
    weights, _ = search_path_counts(citations, np.zeros(8, int))
    routes = Routes(citations, weights)
    for link, weight in enumerate(weights):
        through = [path for path in paths if link in path]
        route = routes.through(np.array([link])).tolist()
        assert weight == pytest.approx(len(through) / len(paths))
        assert route in through
        assert weights[route].sum() == pytest.approx(max(weights[path].sum() for path in through))
