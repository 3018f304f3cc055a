"""Which fronts are drawn, and in what order."""

import polars as pl
import pytest

from themeline.analyses import declared
from themeline.analyses.family_tree import layout
from themeline.analyses.rivers.steps import pool_years


def drawn(took_off, origins, told=()):
    """The order of themes 1 to 9, of which each has fewer papers a year than the one before."""
    ids = list(range(1, 10))
    shares = pl.DataFrame(
        {"level": "theme", "id": id, "year": year, "papers": 100 - id}
        for id in ids
        for year in range(2000, 2010)
    )
    tables = {
        "themes": [{"snapshot": 2009, "theme": id} for id in ids],
        "theme_links": [],
        "emergence": [{"level": "theme", "id": id, "took_off": took_off.get(id)} for id in ids],
        "origins": [dict(zip(("theme", "origin", "share"), row, strict=True)) for row in origins],
        "findings": [{"level": "theme", "id": id} for id in told],
        "rivers": [{"level": "theme", "id": id} for id in ids],
    }
    tables = {name: declared()[name].from_rows(rows) for name, rows in tables.items()}
    made = layout.arrange_family(shares=shares, river_steps=pool_years(shares), **tables)
    return made["family_tree"]["theme"].to_list()


def test_nothing_is_drawn_if_nothing_took_off():
    assert drawn({}, []) == []


def test_every_origin_that_a_finding_names_is_drawn(monkeypatch):
    monkeypatch.setattr(layout, "LANES", (3, 3))
    assert set(drawn({1: 2005, 5: 2005, 7: 2002}, [(5, 9, 0.6), (5, 7, 0.3), (1, 9, 1)], [5])) == {5, 7, 9}


def test_a_line_of_descent_runs_down_the_page():
    assert drawn({3: 2002, 1: 2004, 2: 2006}, [(3, 9, 1), (1, 3, 1), (2, 1, 1)]) == [9, 3, 1, 2]


def test_no_arrow_of_a_tree_crosses_a_band():
    took_off = {2: 2002, 3: 2003, 4: 2004, 5: 2005, 6: 2006, 7: 2007, 8: 2008}
    origins = [(2, 1, 1), (3, 1, 1), (4, 2, 1), (5, 1, 1), (6, 2, 1), (7, 4, 1), (8, 1, 1)]
    order = drawn(took_off, origins)
    for theme, origin, _ in origins:
        top, bottom = sorted((order.index(theme), order.index(origin)))
        assert all(took_off.get(passed, 0) > took_off[theme] for passed in order[top + 1 : bottom])


@pytest.mark.parametrize(("told", "expected"), [((), {1, 2, 8, 9}), ((3,), {1, 3, 8, 9})])
def test_the_fronts_of_the_findings_and_the_largest_are_kept_with_their_ancestors(
    monkeypatch, told, expected
):
    monkeypatch.setattr(layout, "LANES", (4, 4))
    took_off = {1: 2005, 2: 2005, 3: 2005, 8: 2003}
    assert set(drawn(took_off, [(1, 8, 0.6), (1, 7, 0.3), (8, 9, 1)], told)) == expected
