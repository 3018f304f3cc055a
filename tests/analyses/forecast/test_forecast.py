from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import themeline
from themeline.analyses.concepts import mine_concepts
from themeline.analyses.forecast import forecast_concepts
from themeline.analyses.forecast.backtest import average_precision, backtest, momentum
from themeline.analyses.forecast.modifiers import first_modifiers
from themeline.analyses.forecast.predictor import Window, predict, reasons
from themeline.analyses.forecast.vintage import Vintage
from themeline.core.options import Options

OPTIONS = Options(concepts="abbreviations")
NUMBER = np.arange(400.0)
WORDS = ["".join(letters) + "ex" for letters in product("bdfgklmp", "aeiou", "lnrtv")]


def field(last=2020):
    """Concepts with new modifiers in titles gain children; others once did, and are mentioned more."""
    random, rows = np.random.default_rng(0), []
    for year, (number, word) in product(range(2000, last + 1), enumerate(WORDS[:60])):
        name, short = f"{word} machine", f"{word[0].upper()}M"
        fertile = number % 3 == 0
        drift = (year - 2000) // 4 if number % 2 else 0
        title = f"Fitting some {WORDS[100 + year % 50]} {name} well" if fertile else "Notes"
        rows += [(year, title, f"We use the {name} ({short}).")] * int(
            random.integers(2, 5) + (not fertile) + drift
        )
        if random.random() < 0.3 if fertile else year < 2003:
            first = WORDS[year - 1900]
            rows += [(year, "Notes", f"We propose the {first} {name} ({first[0].upper()}{short}).")] * 3
    papers = pl.DataFrame(rows, ["year", "title", "abstract"], orient="row")
    return papers.with_columns(id=pl.int_range(pl.len()).cast(pl.String))


def run(papers):
    corpus = themeline.read(papers)
    concepts = mine_concepts(corpus, OPTIONS)
    return concepts | forecast_concepts(corpus, **concepts)


@pytest.fixture(scope="module")
def whole():
    return run(field())


def test_a_planted_signal_is_found_and_calibrated(whole):
    scores = dict(whole["backtest"].filter(cutoff=2015).select("method", "average_precision").rows())
    assert scores["forecast"] > 2 * scores["recent mentions"]
    forecast = whole["concepts"].join(whole["concept_forecast"], on="concept")
    assert forecast.height == whole["concepts"].height
    assert set(forecast.top_k(10, by="probability")["name"]) <= {f"{word} machine" for word in WORDS[:60:3]}
    # Each of 20 fertile concepts gains a child with a probability of 0.3 a year.
    assert 1 / 1.5 < forecast["probability"].sum() / (20 * (1 - 0.7**5)) < 1.5
    assert (
        whole["calibration"]["concepts"].sum()
        == whole["backtest"].filter(method="forecast")["concepts"].sum()
    )


def test_a_back_test_scores_what_a_run_at_its_cut_off_would_have_said():
    papers = field()
    then, now = run(papers.filter(pl.col("year") <= 2015)), run(papers)
    young = now["concepts"].filter(pl.col("first_year") > 2015)
    parents = now["concept_links"].join(young, left_on="child", right_on="concept").select(concept="parent")
    extended = set(now["concepts"].join(parents, on="concept")["name"])
    said = then["concepts"].join(then["concept_forecast"], on="concept")
    truth = np.array([name in extended for name in said["name"]])
    precision = pytest.approx(average_precision(truth, said["probability"].to_numpy()))
    assert now["backtest"].filter(method="forecast").row(-1) == (
        "forecast",
        2015,
        said.height,
        truth.sum(),
        pytest.approx(said["probability"].sum()),
        precision,
    )
    assert_frame_equal(now["backtest"].filter(pl.col("cutoff") < 2015), then["backtest"], check_exact=True)


@pytest.mark.parametrize(
    ("kept", "why"),
    [
        (pl.col("id") == "0", "a back-test needs"),
        (pl.col("year") == 2003, "a back-test needs"),
        (pl.col("year") < 2004, "a back-test needs"),
        (pl.col("abstract").str.starts_with("We use"), "too little history"),
        (pl.col("year").is_in([2000, 2020]), "too little history"),
    ],
)
def test_no_ranking_without_history(whole, kept, why):
    tables = run(field().filter(kept))
    assert tables["concept_forecast"].is_empty()
    assert why in tables["notes"]["text"][0]
    assert all(tables[name].schema == table.schema for name, table in whole.items())


def vintage(**facts):
    counts = ("papers", "recent", "faded", "steady", "children", "young_children", "faded_children")
    zeros = dict.fromkeys(
        (*counts, "young_modifiers", "faded_modifiers", "longer_titles", "abbreviated", "keywords"), 0.0
    )
    facts = pl.DataFrame(zeros | {"derived": False, "young": False} | facts)
    return Vintage(2010, facts.with_columns(name=pl.format("c{}", pl.int_range(pl.len()))), 1.0)


def trial(extended, used=None, **facts):
    """A back-test of 400 concepts that the forecast ranks by their number. The baselines know nothing."""
    known = vintage(**{"faded": NUMBER, "steady": 200.0, "papers": 200.0} | facts)
    found = backtest([Window(known, extended, NUMBER if used is None else used)])
    return found, found.tables["notes"]["text"].item()


@pytest.mark.parametrize("baseline", ["recent", "children"])
def test_the_forecast_must_beat_every_baseline(baseline):
    extended = (NUMBER >= 300) & (NUMBER % 2 == 0)
    assert trial(extended)[0].passed
    found, note = trial(extended, **{baseline: 1.0 * extended})
    assert not found.passed
    assert "no better than a baseline" in note


def test_a_lead_that_one_concept_makes_is_chance():
    recent = np.where(NUMBER == 399, 0, NUMBER)
    found, note = trial((NUMBER >= 300) & (NUMBER % 2 == 1), recent=recent)
    _, ours, mentions = found.tables["backtest"]["average_precision"]
    assert ours > mentions
    assert not found.passed
    assert "chance" in note


def test_no_ranking_where_use_has_no_momentum():
    found, note = trial(NUMBER >= 300, used=np.random.default_rng(0).permutation(NUMBER))
    assert not found.passed
    assert "shuffled" in note


def test_momentum_worked_out():
    # The rises are -1, 0 and 2 standard errors, and the centred ranks -1/4, 0 and 1/4.
    known = vintage(faded=[2.0, 4, 8], steady=4.0, papers=10.0)
    assert momentum([Window(known, np.zeros(3, bool), np.array([1.0, 2, 3]))]) == pytest.approx(3 / 5**0.5)


def test_young_concepts_lead_only_if_they_were_ranked_well():
    young, extended = NUMBER % 4 == 0, NUMBER >= 300
    found, _ = trial(extended, young=young)
    assert found.young_lead
    assert found.tables["young_backtest"]["method", "concepts", "extended", "average_precision"].rows() == [
        ("children so far", 100, 25, 0.25),
        ("forecast", 100, 25, 1.0),
        ("recent mentions", 100, 25, 0.25),
    ]
    for found, note in trial(np.where(young, NUMBER < 100, extended), young=young), trial(extended):
        assert found.passed and not found.young_lead
        assert "ranked apart" in note


def test_young_concepts_come_first(whole, monkeypatch):
    monkeypatch.setattr("themeline.analyses.forecast.backtest._young_verdict", lambda young: (True, ""))
    tables = run(field())
    forecast = tables["concept_forecast"].join(tables["concepts"], on="concept", maintain_order="left")
    young = forecast.head(forecast["young"].sum())
    assert young.height == (forecast["first_year"] > 2015).sum() > 0
    assert (young["first_year"] > 2015).all()
    assert young["probability"].is_sorted(descending=True)
    assert whole["concept_forecast"]["young"].is_null().all()


def test_a_collections_first_years_are_no_back_test():
    assert run(field().filter(pl.col("year") >= 2003))["backtest"]["cutoff"].min() == 2010


def test_no_ranking_with_the_years_shuffled():
    assert run(field().with_columns(pl.col("year").shuffle(0)))["concept_forecast"].is_empty()


@pytest.mark.parametrize("name", ["phenomenology", "capture-recapture"])
def test_no_ranking_for_a_real_collection_with_its_years_shuffled(data, name):
    papers = themeline.read(data / "collections" / name).tables()["papers"].collect()
    corpus = themeline.read(papers.select("id", "title", "abstract", "keywords", pl.col("year").shuffle(0)))
    tables = forecast_concepts(corpus, **mine_concepts(corpus, Options()))
    assert tables["backtest"].height
    assert tables["concept_forecast"].is_empty()


def test_the_weights_learn_from_the_corpus():
    derived = np.arange(4000) % 2 == 0
    known = vintage(derived=derived)
    before, after = (
        predict(known, past)["probability"] for past in ([], [Window(known, derived, np.zeros(4000))])
    )
    assert before[0] < before[1]
    assert after[0] > after[1]


def test_each_modifier_counts_once_in_its_first_year():
    titles = [
        "Red random forests",
        "On red random-forest fits",
        "Green: random forest",
        "The random forest, tall",
    ]
    titles += ["Random forests and sparse random forests"]
    corpus = themeline.read(pl.DataFrame({"year": range(2001, 2006), "title": titles}))
    found = first_modifiers(corpus, pl.Series(["Random forest"]))
    assert found.select("year", "modifiers").rows() == [(2001, 1), (2005, 1)]


def test_reasons():
    known = vintage(
        recent=[30.0, 0],
        faded=[20.0, 0],
        steady=[20.0, 0],
        children=[3.0, 0],
        young_children=[1.0, 0],
        faded_children=[3.0, 0],
    )
    assert reasons(known, predict(known, [])).to_list() == [
        "For: in 30 papers of the last 3 years; 3 children, 1 from the last 5 years.",
        "Against: in no papers of the last 3 years; no children.",
    ]


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4)), min_size=1).filter(lambda rows: max(rows)[0]))
def test_average_precision_equals_its_definition(rows):
    truth, score = map(np.array, zip(*rows, strict=True))
    slow = np.mean([truth[score >= own].mean() for own in score[truth]])
    assert average_precision(truth, score) == pytest.approx(slow)


def test_an_early_access_record_changes_nothing(whole):
    early = field().head(1).with_columns(id=pl.lit("early"), year=pl.lit(2021, pl.Int64))
    found = run(pl.concat([field(), early]))
    for name in ("concept_forecast", "backtest"):
        assert_frame_equal(found[name], whole[name])
