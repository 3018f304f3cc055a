"""Every publication type that a record states is kept, since retractions and notices are told by them."""

import json

import polars as pl
import pytest
import source_samples as samples
from source_samples import SAMPLES, read, written


@pytest.mark.parametrize(
    ("format", "old", "new", "types"),
    [
        (
            "Web of Science plain text",
            "DT Article",
            "DT Article; Retracted\n   Publication",
            ["Article", "Retracted Publication"],
        ),
        ("Scopus CSV", ",Article,", ",Erratum.,", ["Erratum"]),
        ("RIS", "VL  -", "M3  - Preprint\nVL  -", ["Article", "preprint"]),
        (
            "PubMed MEDLINE",
            "JT  -",
            "PT  - Review\nRIN - J Tides. 2003\nJT  -",
            ["Journal Article", "Review", "Retracted Publication"],
        ),
        (
            "PubMed XML",
            "<KeywordList>",
            '<CommentsCorrectionsList><CommentsCorrections RefType="ErratumFor"/>'
            '<CommentsCorrections RefType="CommentIn"/></CommentsCorrectionsList><KeywordList>',
            ["Journal Article", "Published Erratum"],
        ),
        ("JATS XML", "research-article", "retraction", ["retraction"]),
        (
            "OpenAlex JSONL",
            '"type"',
            '"is_retracted": true, "is_paratext": false, "type"',
            ["article", "retracted publication"],
        ),
        (
            "Crossref JSONL",
            '"journal-article"',
            '"posted-content", "subtype": "preprint"',
            ["posted-content", "preprint"],
        ),
        ("plain CSV", "Article", "Article; Retracted", ["Article", "Retracted"]),
        ("plain JSONL", '"Article"', '["Article", "Review"]', ["Article", "Review"]),
    ],
)
def test_every_stated_type_is_kept(tmp_path, format, old, new, types):
    assert read(written(tmp_path, SAMPLES[format][0].replace(old, new, 1)))["types"][0] == types


def test_openalex_flags_in_a_table():
    frame = pl.read_csv(samples.OPENALEX_CSV.encode())
    got = read(
        frame.with_columns(is_retracted=pl.Series(["False", "TRUE"]), is_paratext=pl.Series([True, False]))
    )
    assert got["types"] == [["article", "paratext"], ["retracted publication"]]


@pytest.mark.parametrize(
    ("key", "doi", "kind", "added"),
    [
        ("update-to", "10.1234/other", "correction", ["correction"]),
        ("update-to", "10.1234/one", "correction", []),
        ("update-to", "10.1234/one", "retraction", ["retracted publication"]),
        ("updated-by", "10.1234/other", "correction", []),
        ("updated-by", "10.1234/other", "retraction", ["retracted publication"]),
    ],
)
def test_crossref_tells_a_notice_from_its_paper(tmp_path, key, doi, kind, added):
    works = [samples.CROSSREF[0] | {key: [{"DOI": doi, "type": kind}]}, samples.CROSSREF[1]]
    assert read(written(tmp_path, json.dumps(works)))["types"] == [["journal-article", *added], None]
