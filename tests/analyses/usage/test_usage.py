from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import themeline
from themeline.analyses.concepts import mine_concepts
from themeline.analyses.usage import follow_usage
from themeline.analyses.usage.bursts import find_bursts, kleinberg_bursts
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

    bursts, states = kleinberg_bursts(mentions[:, None], papers), np.zeros(len(years))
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
    assert tables["concept_trends"].select("trend", "recent", "earlier").rows() == [("steady", 64, 32)]


YEARS = pl.DataFrame({"year": range(2008, 2020), "papers": 1000, "exposure": 1000.0})


def test_trends_on_paper():
    series = {
        "rising": [10] * 9 + [30] * 3,
        "declining": [20] * 9 + [2] * 3,
        "level": [99] * 3 + [10] * 9,
        "few": [0] * 11 + [2],
        "one odd year": [10] * 10 + [70, 10],
        "past its peak": [0] * 7 + [20, 120, 120, 90, 70],
    }
    trends = find_trends(np.arange(6), np.array(list(series.values()), float), YEARS).sort("concept")
    assert trends["trend"].to_list() == ["rising", "declining", *["steady"] * 4]
    assert trends.select("ratio", "earlier", "recent", "earlier_from", "recent_from").row(0) == (
        pytest.approx((90 / 3 + 1 / 9) / (60 / 6 + 1 / 9)),
        60,
        90,
        2011,
        2017,
    )


def test_of_thousands_of_concepts_only_the_planted_one_bursts_or_rises():
    mentions = (
        np.random.default_rng(0).poisson(np.geomspace(0.5, 50, 3000)[:, None], (3000, 12)).astype(float)
    )
    mentions[7, 8:] += 25
    assert kleinberg_bursts(mentions.T, np.full(12, 1000.0)).height > 20
    assert find_bursts(np.arange(3000), mentions, YEARS).drop("strength").rows() == [(7, 2016, 2019)]
    assert find_trends(np.arange(3000), mentions, YEARS).filter(pl.col("trend") != "steady")[
        "concept"
    ].to_list() == [7]
