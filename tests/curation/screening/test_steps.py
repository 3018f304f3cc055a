"""Types and languages, as users and databases name them."""

import polars as pl
import pytest

import themeline
from themeline.core.errors import ThemelineError
from themeline.curation.screening.criteria import Criteria
from themeline.curation.screening.steps import by_languages, by_types

PAPERS = {
    "a": ("Journal Article", "English"),
    "b": ("journal-article", "eng"),
    "c": ("Article; Proceedings Paper", "Spanish"),
    "d": ("Conference paper", "ger"),
    "e": ("Journal Article; Systematic Review", "en"),
    "f": ("REVIEW; Early Access", "en"),
    "g": ("Poem", "en"),
    "h": (None, None),
}


@pytest.fixture(scope="module")
def corpus():
    rows = [(id, 2000, str(ord(id)), *fields) for id, fields in PAPERS.items()]
    return themeline.read(pl.DataFrame(rows, ["id", "year", "title", "type", "language"], orient="row"))


def step(corpus, types=None, languages=None):
    criteria = Criteria.of(types, languages, None, None)
    return by_types(corpus, criteria.types) if types else by_languages(corpus, criteria.languages)


@pytest.mark.parametrize(
    ("asked", "ids"),
    [
        ({"types": "article"}, "abch"),
        ({"types": "Articles; reviews"}, "abcefh"),
        ({"types": ["Proceedings Paper"]}, "cdh"),
        ({"types": "systematic review,poem"}, "egh"),
        ({"types": "early-access"}, "fh"),
        ({"languages": "English"}, "abefgh"),
        ({"languages": "ES, deu"}, "cdh"),
        ({"languages": "Spanish and German"}, "cdh"),
    ],
)
def test_what_is_kept(corpus, asked, ids):
    taken = step(corpus, **asked)
    assert "".join(corpus.papers["id"].filter(taken.reasons.is_null())) == ids
    assert corpus.papers["id"].filter(taken.doubts).to_list() == ["h"]


def test_a_name_that_matches_nothing_is_answered_with_those_there_are(corpus):
    there = r"article \(3\), conference paper \(2\), review \(2\) and poem \(1\)"
    for types in ("article,reveiw", "thesis"):
        with pytest.raises(ThemelineError, match=there):
            step(corpus, types)
    with pytest.raises(ThemelineError, match=r"“Elvish”. Choose from English \(5\), German \(1\)"):
        step(corpus, languages="en,Elvish")
    assert (
        step(corpus, "article,thesis").notes[0].startswith("No paper has the type thesis. There are article")
    )


@pytest.mark.parametrize("asked", [{"types": " , "}, {"languages": 5}, {"query": " "}, {"exclude": ["a"]}])
def test_an_empty_or_mistyped_criterion_is_refused(asked):
    with pytest.raises(ThemelineError, match=next(iter(asked))):
        themeline.read("no file is read", **asked)
