"""The methods name no step for which the records gave nothing to go by."""

import polars as pl
import pytest
from report_studies import changed

import themeline
from themeline.present.report.methods import methods


def told(study):
    return " ".join(methods(study)["text"])


@pytest.fixture(scope="module")
def titles():
    subjects = ["tidal clocks of sand fleas", "glacier melt in alpine valleys", "yeast prions and ageing"]
    rows = [
        {"id": f"p{n}", "year": 2001 + n % 10, "title": f"On {subjects[n % 3]}", "side": "ab"[n // 60]}
        for n in range(120)
    ]
    return pl.DataFrame([*rows, {"id": "undated", "year": None, "title": "On fleas", "side": "a"}])


def test_titles_alone_bring_no_word_of_authors_venues_or_citations(titles):
    text = told(themeline.run(titles, group="side"))
    assert "links papers by text." in text and "rested on one year other than the very last" in text
    assert "A strong group needed 5 papers" in text
    assert "No snapshot held the other 1 paper," in text and "Of the last snapshot’s 120 papers" in text
    for word in ("author", "venue", "volume", "editorial", " labs", "citation", "references"):
        assert word not in text


def test_authors_without_ids_addresses_or_references_are_joined_by_what_there_is(titles):
    text = told(themeline.run(titles.with_columns(authors=pl.format("Alpha, Ann; Beta{}, Bo", "side"))))
    assert "joined if the names agreed and they shared a co-author (after" in text
    assert "is mostly one author’s work." in text and "ORCID" not in text


def test_the_graph_has_every_kind_of_link_though_it_is_no_papers_main_evidence(field_study):
    by_text = changed(field_study, memberships=field_study.memberships.with_columns(evidence=pl.lit("text")))
    assert "links papers by citations, co-citation, shared references and text." in told(by_text)
