from collections import Counter

import numpy as np
import polars as pl
import pytest
from grown_hierarchies import as_tables, grown
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from themeline.analyses.growth import model_growth
from themeline.analyses.growth.ageing import Ageing
from themeline.analyses.growth.attachment import Choices
from themeline.analyses.growth.hierarchy import Hierarchy, from_tables
from themeline.analyses.growth.price import Price, likeliest_phi, link_probabilities
from themeline.analyses.growth.simulation import extend, regrow
from themeline.core.options import Options
from themeline.stats.summaries import bands

PAPER_SIZE = (24_273, 7_136, 60)
EFFECTS = np.array([1.2, 0.7, 0.05, -0.5, -0.8, 1.0, 0.6])
AGEING = Ageing(EFFECTS, 0 * EFFECTS)
# Concepts 1, 2 and 3 extend 0, and 3 extends 1 too.
SMALL = Hierarchy(
    *map(np.array, ([2000, 2003], [0, 0, 0, 1, 1], [1, 2, 3, 2, 2], [1, 2, 3, 3], [0, 0, 0, 1]))
)


def value(table, **where):
    return table.filter(**where)["value"].item()


def price_at_paper_size(phi):
    parents = grown(Price(0, 0), *PAPER_SIZE).out_degrees()
    return grown(Price(phi, (phi * parents.sum() - (parents > 1).sum()) / (parents == 1).sum()), *PAPER_SIZE)


@pytest.mark.parametrize("phi", [0.3, 0.53, 0.7])
def test_phi_is_recovered_at_the_papers_size(phi):
    hierarchy = price_at_paper_size(phi)
    parameters = model_growth(*as_tables(hierarchy), Options(simulations=2))["model_parameters"]
    assert value(parameters, parameter="phi") == pytest.approx(phi, abs=0.15)
    assert likeliest_phi(hierarchy) == pytest.approx(phi, abs=0.03)


def test_the_share_of_links_by_degree_is_phi():
    hierarchy = price_at_paper_size(0.5)
    model, parents = Price.fit(hierarchy), hierarchy.out_degrees()
    assert (parents > 1).sum() + model.phi_single * (parents == 1).sum() == pytest.approx(
        model.phi * parents.sum()
    )


def test_clipping_is_reported():
    # With eight parents a concept, those with one cannot make up the share φ.
    model = Price.fit(grown(Price(0, 0), 2000, 16_000, 5))
    assert model.phi_single == 1
    assert "clipped to 1" in model.notes[0]


def test_prices_rule_on_paper():
    assert link_probabilities(SMALL, 0.5) == pytest.approx([1, 1 / 2 + 1 / 4, 1 / 2 + 1 / 6, 1 / 6])


def slow_weights(hierarchy, link, effects):
    years, cohort, words, child, parent = hierarchy
    weights = []
    for concept in range(child[link]):
        q, age = (parent[:link] == concept).sum(), years[cohort[child[link]]] - years[cohort[concept]]
        log = np.log(max(q, 1))
        traits = [q > 0, log, -(log**2), concept in child, np.log(words[concept]), -np.log(1 + age), age == 0]
        weights.append(np.exp(effects @ np.array(traits)))
    return np.array(weights) / sum(weights)


@given(st.integers(0, 1000))
def test_the_likelihood_equals_a_slow_one(seed):
    hierarchy = grown(AGEING, 25, 30, 5, seed=seed)
    slow = [slow_weights(hierarchy, link, EFFECTS)[parent] for link, parent in enumerate(hierarchy.parent)]
    assert Choices(hierarchy).probabilities(EFFECTS) == pytest.approx(slow)


@pytest.mark.parametrize("model", [AGEING, Price(0.6, 0.6)])
def test_parents_are_drawn_with_the_models_probabilities(model):
    hierarchy = SMALL._replace(child=np.append(SMALL.child, 4), parent=np.append(SMALL.parent, 0))
    drawn = Counter()
    for seed in range(4000):
        model.attach(hierarchy, 4, seed)
        drawn[hierarchy.parent[4]] += 1 / 4000
    expected = slow_weights(hierarchy, 4, EFFECTS) if model is AGEING else [0.55, 0.25, 0.1, 0.1]
    assert [drawn[concept] for concept in range(4)] == pytest.approx(expected, abs=0.025)


def test_the_ageing_models_effects_are_recovered():
    fitted = Ageing.fit(grown(AGEING, *PAPER_SIZE))
    assert (abs(fitted.effects - EFFECTS) < 3.5 * fitted.errors).all()
    assert fitted.errors.max() < 0.1


@pytest.mark.parametrize("model", [AGEING, Price(0.5, 0.5)])
@given(seed=st.integers(0, 1000))
def test_simulated_hierarchies_are_sound(model, seed):
    real, random = grown(AGEING, 30, 70, 4, seed=seed), np.random.default_rng(seed)
    again, later = regrow(model, real, random), extend(model, real, 3, random)
    assert len(again.cohort) == len(real.cohort) + model.founders
    assert again.new_concepts()[1:].tolist() == real.new_concepts()[1:].tolist()
    assert later.until(4).parent.tolist() == real.parent.tolist()
    for one in (again, later):
        assert (one.parent < one.child).all()
        assert len(set(zip(one.child, one.parent, strict=True))) == len(one.child)


def test_bands():
    runs = np.column_stack([np.arange(201.0), np.where(np.arange(201) < 100, 1, np.nan)])
    np.testing.assert_allclose(bands(runs), [[100, np.nan], [5, np.nan], [195, np.nan]])


@pytest.fixture(scope="module")
def aged():
    hierarchy = grown(AGEING, 4000, 2000, 25)
    return as_tables(hierarchy), model_growth(*as_tables(hierarchy), Options())


def test_the_true_model_wins_and_the_others_misfit_is_told(aged):
    tables = aged[1]
    scores = tables["model_scores"].filter(measure="held_out_log_likelihood")
    assert value(scores, model="ageing") > value(scores, model="price") + 0.1
    said = dict(zip(("held out", "price", "ageing"), tables["notes"]["text"], strict=True))
    assert "better than the published" in said["held out"]
    assert "year gap" in said["price"].partition("misses")[2]
    assert "year gap" in said["ageing"].partition("misses")[0]


def test_the_projection_starts_from_the_real_hierarchy(aged):
    tables = aged[1]
    largest = tables["projection"].filter(model="ageing", property="largest_hierarchy")
    assert largest["year"].to_list() == list(range(1974, 1980))
    assert set(largest.select("mean", "low", "high").row(0)) == {
        tables["hierarchy_summary"]["largest"].item()
    }
    assert largest["mean"].is_sorted()
    assert largest["low"][-1] < largest["mean"][-1] < largest["high"][-1]


def test_row_order_and_threads_change_nothing(aged, monkeypatch):
    monkeypatch.setenv("THEMELINE_THREADS", "1")
    again = model_growth(*(table.reverse() for table in aged[0]), Options())
    for name, table in aged[1].items():
        assert_frame_equal(again[name], table, check_exact=True)
    assert not model_growth(*aged[0], Options(seed=1))["model_fit"].equals(again["model_fit"])


@pytest.mark.parametrize("kept", [0, 1, 30])
def test_too_little_gives_empty_tables_and_a_reason(aged, kept):
    tables = model_growth(aged[0][0].head(kept), aged[0][1], Options())
    assert {name: table.schema for name, table in tables.items()} == {n: t.schema for n, t in aged[1].items()}
    assert tables["model_fit"].is_empty()
    assert "No growth model" in tables["notes"]["text"][-1]


@given(st.integers(0, 1000), st.integers(20, 80), st.integers(1, 4), st.integers(0, 2))
def test_small_hierarchies_run(seed, size, years, ahead):
    concepts, links = as_tables(grown(AGEING, size, size, years, seed=seed))
    tables = model_growth(concepts, links, Options(simulations=2, years_ahead=ahead))
    fitted = years > 1 and links.height >= 20
    assert tables["model_fit"].is_empty() != fitted
    assert tables["projection"].is_empty() != (fitted and ahead > 0)


def test_parents_come_first_within_a_year():
    concepts = pl.DataFrame({"concept": range(50), "name": "a", "first_year": 2000})
    hierarchy, _ = from_tables(concepts, pl.DataFrame({"child": range(49), "parent": range(1, 50)}), 0)
    assert (hierarchy.parent + 1 == hierarchy.child).all()
