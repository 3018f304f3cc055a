import polars as pl
import pytest
from concept_corpora import names

import themeline
from themeline.analyses.concepts import mine_concepts

ADDED = [
    "Task analysis",
    "Sea measurements",
    "Monte Carlo methods",
    "Training",
    "Stroke (medical condition)",
    "Ions",
]
OWN = ["Tide gauge", "storm surge", "GPS"]


def read(*lists, venue="IEEE Shores", doi=None):
    """Two of IEEE's usual lists, and then these."""
    rows = [(ADDED + OWN, "IEEE Shores", None)] * 2 + [(each, venue, doi) for each in lists]
    papers = pl.DataFrame(rows, ["keywords", "venue", "doi"], orient="row")
    number = pl.int_range(pl.len())
    return themeline.read(papers.with_columns(id=number, year=2020, title=pl.format("Notes {}", number)))


def parted(*lists, **record):
    return read(*lists, **record).papers["index_terms", "keywords"].row(-1)


@pytest.mark.parametrize(
    ("added", "own"),
    [
        (ADDED, OWN),
        (ADDED[:4], ["Tide gauge (TG)", "storm surge"]),
        (ADDED[:4], ["Tide gauge", "GPS", "storm surge"]),
        (ADDED[:4], ["storm surge", "Tide gauge"]),
        (ADDED[:4], ["Tide Gauge", "Storm Surge"]),
        (ADDED[:4], None),
        (["Sand", "Waves", "Boats", "Nets", "Ropes"], OWN),
    ],
)
def test_the_publishers_terms_are_kept_apart(added, own):
    assert parted(added + (own or [])) == (added, own)


def test_a_doi_tells_the_publisher_too():
    added = ["Sand", "Waves", "Boats", "Nets", "Ropes"]
    assert parted(added + OWN, venue="Shores", doi="10.1109/x.1") == (added, OWN)


@pytest.mark.parametrize(
    ("own", "venue"),
    [
        (OWN, "IEEE Shores"),
        (["Tide gauge", "Storm surge", "Sea level", "Training"], "IEEE Shores"),
        (["Kalman filter", "Markov chain", "Bayes rule", "Fourier series", "tides"], "IEEE Shores"),
        (["Salmo trutta", "Esox lucius", "Norway", "Sweden", "Finland", "Baltic", "diet"], "Fish Letters"),
        ([term.upper() for term in ADDED + OWN], "IEEE Shores"),
    ],
)
def test_the_authors_capitals_are_left_alone(own, venue):
    assert parted(own, venue=venue) == (None, own)


def test_concepts_do_not_see_them():
    found = names(mine_concepts(read(*[ADDED + OWN] * 6), themeline.Options()))
    assert "storm surge" in found
    assert not {name.lower() for name in found} & {term.lower() for term in ADDED}
