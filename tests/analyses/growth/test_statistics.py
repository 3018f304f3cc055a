import numpy as np
import polars as pl
import pytest
from grown_hierarchies import as_tables, grown
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.special import zeta

from themeline.analyses.growth import model_growth
from themeline.analyses.growth.hierarchy import from_tables
from themeline.analyses.growth.measures import by_year, tree_depths
from themeline.analyses.growth.price import Price
from themeline.core.options import Options
from themeline.graph.hierarchies import hierarchies_by_size
from themeline.stats.power_law import fit_power_law

CONCEPTS = pl.DataFrame(
    [
        (1, "net", 2000),
        (2, "least squares", 2000),
        (3, "deep net", 2002),
        (4, "least-squares deep net", 2003),
        (5, "tree", 2003),
        (6, "red tree", 2002),
        (7, "alone", 2002),
        (8, "undated net", None),
    ],
    ["concept", "name", "first_year"],
    orient="row",
)
LINKS = pl.DataFrame({"child": [3, 4, 4, 6, 8], "parent": [1, 3, 2, 5, 1]})


def test_a_hierarchy_worked_out_on_paper():
    tables = model_growth(CONCEPTS, LINKS, Options())
    assert tables["hierarchy_summary"].row(0) == (7, 6, 4, 2, 1, 3, 4, 3, 4 / 6, 2, 1, 2, 1)
    counts = {
        name: dict(rows.select("value", "count").rows())
        for (name,), rows in tables["hierarchy_distributions"].group_by("property")
    }
    assert counts == {
        "degree": {1: 4, 2: 2},
        "in_degree": {0: 2, 1: 4},
        "out_degree": {0: 3, 1: 2, 2: 1},
        "size": {2: 1, 4: 1},
        "depth": {1: 2, 2: 1},
        "year_gap": {1: 1, 2: 1, 3: 1},
    }
    assert tables["concept_years"].rows() == [
        (2000, 2, 0, 0, 1.5),
        (2002, 3, 2, 2 / 3, 5 / 3),
        (2003, 2, 2, 1, 2.5),
    ]
    assert tables["phrase_lengths"].rows() == [(0, 3, 4 / 3), (1, 2, 2), (2, 1, 4)]
    said = " ".join(tables["notes"]["text"])
    assert "older than its parent (1 of 4)" in said
    assert "no year (1)" in said
    assert tables["exponents"].is_empty()


def slow_power_law(values):
    fits = []
    for cutoff in np.unique(values[values > 0]):
        tail = values[values >= cutoff]
        if len(tail) < 50 or len(set(tail)) < 3:
            continue
        exponent = minimize_scalar(
            lambda a, tail=tail: a * np.log(tail).mean() + np.log(zeta(a, tail.min())), bounds=(1.01, 20)
        ).x
        x = np.arange(cutoff, tail.max() + 2)
        distance = abs(zeta(exponent, x) / zeta(exponent, cutoff) - (tail[:, None] >= x).mean(axis=0)).max()
        fits.append((distance, exponent, cutoff, len(tail)))
    return min(fits)[1:] if fits else None


@given(st.integers(0, 1000), st.floats(1.8, 4), st.integers(30, 400), st.integers(0, 3))
def test_the_exponent_equals_a_slow_fit(seed, exponent, size, noise):
    random = np.random.default_rng(seed)
    values = np.minimum(random.zipf(exponent, size), 500) + random.integers(0, noise + 1, size)
    slow = slow_power_law(values)
    assert fit_power_law(values) == (slow and pytest.approx(slow, abs=2e-3))


def test_no_exponent_from_too_few_points():
    assert fit_power_law(np.arange(1, 50)) is None
    assert fit_power_law(np.array([1, 2] * 500)) is None


@given(st.integers(0, 1000), st.integers(5, 1500))
def test_the_yearly_measures_equal_those_of_each_cut(seed, size):
    concepts, links = as_tables(grown(Price(0.5, 0.5), size, size // 2, 6, seed=seed))
    # Some children become older than their parents.
    concepts = concepts.with_columns(pl.col("first_year") - 2 * (pl.col("concept") % 7 == 0))
    hierarchy, _ = from_tables(concepts, links, seed)
    found = by_year(hierarchy)
    for year in range(len(hierarchy.years)):
        cut = hierarchy.until(year + 1)
        sizes = np.bincount(hierarchies_by_size(len(cut.cohort), cut.child, cut.parent))[1:]
        laws = fit_power_law(cut.in_degrees() + cut.out_degrees()), fit_power_law(sizes)
        expected = [*(law.exponent if law else np.nan for law in laws), sizes.max(initial=0), len(sizes)]
        np.testing.assert_array_equal([values[year] for values in found.values()], expected)

    def height(concept):
        return max((1 + height(child) for child in hierarchy.child[hierarchy.parent == concept]), default=0)

    roots = sorted(set(hierarchy.parent) - set(hierarchy.child))
    assert tree_depths(hierarchy).tolist() == [height(root) for root in roots]
    assert len(hierarchy.forward().child) == (hierarchy.gaps() >= 0).sum()
