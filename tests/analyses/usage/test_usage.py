from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import themeline
from themeline.analyses.concepts import mine_concepts
from themeline.analyses.usage import follow_usage
from themeline.analyses.usage.bursts import find_bursts
from themeline.analyses.usage.trends import find_trends


def run(papers):
    corpus = themeline.read(papers)
    concepts = mine_concepts(corpus, themeline.Options(concepts="abbreviations"))
    return follow_usage(corpus, concepts["concept_mentions"])


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(50, 200)), min_size=2, max_size=7))
def test_bursts_are_the_cheapest_states(years):
    mentions, papers = np.array(years, float).T
    quiet = max(mentions.sum() / papers.sum(), 1e-12)

    def cost(states):
        rate = quiet * (1 + np.array(states))
        fit = -(mentions * np.log(rate) + (papers - mentions) * np.log(1 - rate)).sum()
        return fit + np.log(len(years)) * (np.diff([0, *states]) > 0).sum()

    bursts, states = find_bursts(mentions[:, None], papers), np.zeros(len(years))
    for start, end in bursts.select("start", "end").rows():
        states[start : end + 1] = 1
    assert cost(states) == pytest.approx(min(map(cost, product((0, 1), repeat=len(years)))))
    gained = cost(0 * states) - cost(states) + bursts.height * np.log(len(years))
    assert bursts["strength"].sum() == pytest.approx(gained)


def test_nothing_bursts_or_rises_where_abstracts_begin():
    rows = [
        (
            year,
            "A random forest (RF)" if n < 4 else "Notes",
            f"On {'random forest' if n < 20 else 'it'}." if year > 2016 else None,
        )
        for year, n in product(range(2000, 2020), range(100))
    ]
    papers = pl.DataFrame(rows, {"year": pl.Int32, "title": pl.String, "abstract": pl.String}, orient="row")
    tables = run(papers.with_columns(id=pl.int_range(pl.len()).cast(pl.String)))
    assert tables["bursts"].is_empty()
    assert tables["concept_trends"].select("trend", "recent", "earlier").rows() == [("steady", 60, 20)]


def test_trends_on_paper():
    years = pl.DataFrame({"year": range(2010, 2020), "exposure": 100.0})
    counts = {1: (50, 90), 2: (100, 6), 3: (50, 30), 4: (0, 2)}
    rows = [(c, year, n) for c, pair in counts.items() for year, n in zip((2012, 2017), pair, strict=True)]
    trends = find_trends(
        pl.DataFrame([*rows, (3, 2011, 99)], ["concept", "year", "papers"], orient="row"), years
    )
    assert dict(trends.select("concept", "trend").rows()) == {
        1: "rising",
        2: "declining",
        3: "steady",
        4: "steady",
    }
    assert trends.filter(concept=1).select("ratio", "earlier_from", "recent_from").row(0) == (
        241 / 81,
        2012,
        2017,
    )
