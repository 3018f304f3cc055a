import math

import numpy as np
import polars as pl
import pytest

from themeline.analyses.actors.laws import fit_laws, pearson, sum_zones, with_zones


def law_of(papers):
    return fit_laws({"author": np.asarray(papers)})["laws"].row(0, named=True)


def test_pearsons_statistic_on_paper():
    # Of 50, the inverse square expects 50 · 6/π² with one paper, a quarter of that with two, 25/144 of it
    # with three or four, and the rest with more.
    one = 300 / math.pi**2
    expected = [one, one / 4, one * 25 / 144, 50 - one * (1 + 1 / 4 + 25 / 144)]
    statistic = sum((seen - due) ** 2 / due for seen, due in zip([30, 10, 6, 4], expected, strict=True))
    assert pearson(np.repeat([1, 2, 3, 4, 40], [30, 10, 3, 3, 4]), 2) == pytest.approx((statistic, 4))


def test_the_exponent_is_the_most_likely_one():
    # At α = 2, the mean of ln x is −ζ′(2)/ζ(2) = 0.56996. So it is where 82.23% have two papers.
    law = law_of(np.repeat([1, 2], [1777, 8223]))
    assert law["exponent"] == 2
    assert law["distance"] == pytest.approx(6 / math.pi**2 - 0.1777)
    assert law["p"] < 1e-9 and law["classic_p"] < 1e-9


def test_a_true_power_law_is_rejected_and_missed_about_once_in_twenty():
    laws = [law_of(np.random.default_rng(seed).zipf(2.6, 2000)) for seed in range(100)]
    assert 1 <= sum(law["p"] < 0.05 for law in laws) <= 10
    assert 90 <= sum(law["low"] <= 2.6 <= law["high"] for law in laws) <= 99
    assert all(law["classic_p"] < 0.001 for law in laws)


def test_too_few_are_not_fitted_or_not_tested():
    for papers in ([], [1, 2, 3], [1] * 200):
        tables = fit_laws({"author": np.array(papers, int)})
        assert tables["laws"].is_empty() and not tables["productivity"]["fitted"].count()
    assert law_of([1] * 60 + [2] * 3)["p"] is None


def test_a_collection_that_obeys_bradford_has_equal_multipliers():
    venues = with_zones(pl.DataFrame({"papers": [9, 3, 3, 3, *[1] * 9]}))
    assert sum_zones(venues).rows() == [(1, 1, 9, None), (2, 3, 9, 3), (3, 9, 9, 3)]


@pytest.mark.parametrize("papers", [[], [500], [90, 5, 5]])
def test_one_journal_makes_no_zones(papers):
    assert sum_zones(with_zones(pl.DataFrame({"papers": papers}, {"papers": pl.Int32}))).is_empty()
