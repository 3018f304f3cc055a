"""Queries, as the databases' users type them."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import themeline
from themeline.core.errors import ThemelineError
from themeline.curation.screening.query import parse
from themeline.curation.screening.searching import found_by

PAPERS = {
    "a": ("Brain–computer interfaces", "A woman's EEG is read in colour.", ["deep", "learning"]),
    "b": ("The brain of a computer", "Women and Parkinson’s disease: R&D near home.", ["Deep learning"]),
    "c": ("Réseaux NAÏFS", None, None),
    "d": ("基于EEG的脑机接口研究", "Color of COVID-19 brainstems.", None),
}


@pytest.fixture(scope="module")
def corpus():
    rows = [(id, 2000, *fields) for id, fields in PAPERS.items()]
    return themeline.read(pl.DataFrame(rows, ["id", "year", "title", "abstract", "keywords"], orient="row"))


def found(corpus, query):
    return "".join(corpus.papers["id"].filter(found_by(parse(query).tree, corpus)["found"]))


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("brain", "ab"), ("brain*", "abd"), ("*stems", "d"), ("wom?n", "ab"), ("colo$r", "ad"),
        ("brain?", ""),
        ("brain eeg", "a"), ("brain and not eeg", "b"), ("brain NOT eeg", "b"), ("NOT brain", "cd"),
        ("eeg or not brain", "acd"), ("naifs OR brain AND eeg", "ac"), ("(naifs OR brain) AND eeg", "a"),
        ('"brain computer"', "a"), ("“brain-computer interface*”", "a"), ("brain-computer", "a"),
        ("'brain computer'", "a"), ("{brain computer}", "a"), ('"brain * a computer"', "b"),
        ('"deep learning"', "b"), ('"interfaces a"', ""), ('"and"', "b"), ("near home", "b"), ("R&D", "b"),
        ("Parkinson", "b"), ('"parkinson\'s disease"', "b"), ("reseaux naïfs", "c"), ("covid-19", "d"),
        ("脑机接口", "d"), ("接口脑机", ""), ("（脑?接口 OR 机器*）AND eeg", "d"), ("eeg", "ad"),
        ("TS=(brain* AND eeg)", "ad"), ("ti = (eeg)", "d"), ("AB=eeg OR AK=(learning)", "ab"),
        ('TITLE-ABS-KEY ( "deep learning" )  AND NOT  TITLE ( eeg )', "b"), ("title-abs(deep)", ""),
        ("computer NEAR/0 brain", "a"), ("computer W/2 (brain OR eeg)", "ab"), ("computer PRE/2 brain", ""),
    ],
)  # fmt: skip
def test_what_a_query_finds(corpus, query, ids):
    assert found(corpus, query) == ids


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("brain AND", "character 7, .*must follow"), ("brain OR AND eeg", "character 10, .*belongs here"),
        ("a AND (b OR c", "character 7, .*never closed"), ("a) b", "character 2, .*closes none"),
        ('a "b c', "character 3, .*no partner"), ("a ()", "character 4"), ("a OR *", "character 6, .*letter"),
        ("a AND PY=2020", "character 7, .*--years"), ("a AND PUBYEAR > 2000", "--years"),
        ('a AND LIMIT-TO ( DOCTYPE , "ar" )', "--types"), ("AU=(Alpha)", "field AU is not"),
        ("AFFIL(Oslo)", "field AFFIL is not"), ("brain[tiab]", "character 6"),
        ("brain (Topic)", "character 7"),
        ("#1 AND #2", "character 1"), ("a SAME b", "character 3"), ("a -b", "write NOT"),
        ("a, b", "AND or OR"),
        ("a | b", "character 3"), ("(a AND b) NEAR/2 c", "each side"), ("a W/99 b", "at most 50"),
        ("(" * 5000 + "a", "character 31, .*deep"), ("a " * 20_000, "Shorten"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_fault_is_pointed_at(query, message):
    with pytest.raises(ThemelineError, match=message):
        parse(query)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"()\"'*?$ {}-=ǂ脑ﾞ.\\+½", " OR ", " NOT ", " W/1 ", "TS=", "brain", "é"])))
def test_any_text_is_searched_or_refused(corpus, pieces):
    query = "".join(pieces) or "a"
    try:
        ids = found(corpus, query)
    except ThemelineError as error:
        assert "character" in str(error)
    else:
        assert sorted(ids + found(corpus, f"NOT ( {query} )")) == list(PAPERS)


def test_the_user_is_told_of_plurals_and_of_precedence():
    table = pl.DataFrame({"year": 2000, "title": ["One newt", "Two newts", "A toad and a frog"]})
    notes = " ".join(themeline.read(table, query="newt OR toad AND frog").account["notes"])
    assert "misses 1 paper by a plural" in notes and "without brackets" in notes
    notes = " ".join(themeline.read(table, query="newt* OR (toad AND frog)").account["notes"])
    assert "plural" not in notes and "brackets" not in notes
    assert parse("newt AND NOT toad AND frog").leans_on_precedence
    assert not parse("newt AND frog AND NOT toad AND NOT eft").leans_on_precedence


def test_a_pattern_past_the_engines_limit_is_refused(corpus):
    with pytest.raises(ThemelineError, match="too many wildcards"):
        found(corpus, f"{'a?*' * 6000} NEAR/5 b")
