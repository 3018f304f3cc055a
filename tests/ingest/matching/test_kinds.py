import polars as pl
import pytest
from matching_samples import read_all, wos

from themeline.core import corpus_writing
from themeline.ingest.matching.kinds import kinds

CASES = [
    ("Newts", ["Article", "Retracted Publication"], "retracted"),
    ("Newts", ["Journal Article", "Retraction of Publication"], "retraction notice"),
    ("Newts", ["erratum", "retracted publication"], "correction"),
    ("Newts", ["Correction, Addition"], "correction"),
    ("Newts", ["expression-of-concern"], "expression of concern"),
    ("9th Pond Workshop", ["Conference Review"], "paratext"),
    ("RETRACTED ARTICLE: Newts", None, "retracted"),
    ("WITHDRAWN: Newts", ["article"], "retracted"),
    ("Retraction: Newts", None, "retraction notice"),
    ("Retraction Note to: Newts", ["Article"], "retraction notice"),
    ("RETRACTED: Newts (Retraction of Vol 1, Pg 1, 2015)", None, "retraction notice"),
    ("Erratum to Newts", None, "correction"),
    ("Author Correction: Newts", ["article"], "correction"),
    ("Correction to “Newts”", None, "correction"),
    ("Newts (vol 3, pg 5, 2001)", None, "correction"),
    ("Editorial Board", None, "paratext"),
    ("[Front cover]", None, "paratext"),
    ("Newts", ["Publication with Expression of Concern"], None),
    ("Newts", ["Corrected and Republished Article"], None),
    ("Newts", ["Editorial Material"], None),
    ("Retraction: a study of its causes", ["Article"], None),
    ("Retraction of the tongue in newts", None, None),
    ("Retracted papers are still cited", None, None),
    ("Retraction notices: who writes them?", None, None),
    ("Correction to scaling in pond networks", None, None),
    ("Correction of blink artefacts", None, None),
    ("Error correction: a primer", None, None),
    ("Errata in zoology journals", None, None),
    ("Editorial board diversity", None, None),
    ("Index theorems", None, None),
    ('Correction of "curly tail" with splints', None, None),
    ("Correction for “drift” in pond counts", None, None),
    ("Correction of Alpha et al.'s formula", None, None),
    ("Errata: a life among newts", ["Article"], None),
    ("Withdrawn: shyness in newts", ["Article"], None),
    ("Corrections", ["Article"], None),
    ("Issue information and the pond vote", None, None),
    ("Acknowledgement of reviewers as a reward: a trial", None, None),
    ("Withdrawn: Newts", None, "retracted"),
    ("Newts [Retracted]", ["article"], "retracted"),
    ("Newts (Retracted)", ["article"], "retracted"),
    ("REMOVED: Newts", ["article"], "retracted"),
    ("Retraction for Alpha et al., Newts", ["article"], "retraction notice"),
    ("Retraction. Newts", None, "retraction notice"),
    ("Notice of Retraction Newts", ["article"], "retraction notice"),
    ("Withdrawal notice to “Newts”", ["article"], "retraction notice"),
    ("Correction for Alpha et al., Newts", ["article"], "correction"),
    ("Correction for “Newts” (Pond Life 3)", ["article"], "correction"),
    ("Newts: Correction to Alpha et al. (2019)", ["article"], "correction"),
    ("Erratum. Newts", ["article"], "correction"),
    ("Erratum regarding missing statements", ["article"], "correction"),
    ("Corrections", None, "correction"),
    ("Front Cover: Newts", ["article"], "paratext"),
    ("Issue Information - TOC", ["article"], "paratext"),
    ("Acknowledgment to the Reviewers of Ponds in 2022", ["article"], "paratext"),
    ("Editorial Board and Contents", ["article"], "paratext"),
    ("Author Index to Volume 3", ["article"], "paratext"),
    ("Additional file 1 of Newts", ["article"], "paratext"),
    (None, None, None),
]


def test_what_is_no_research():
    records = pl.DataFrame(CASES, ["title", "types", "reason"], orient="row")
    found = kinds(records.with_columns(doi=None, venue=None, abstract=pl.lit("Some text.")))
    assert records.with_columns(reason=found["excluded"]).rows() == CASES


TABLE = pl.DataFrame(
    {
        "id": ["a", "bad", "c", "notice"],
        "year": [2001, 2000, 2002, 2003],
        "title": ["Newts", "Toads", "Efts", "Toads again"],
        "abstract": ["On newts.", "On toads.", None, "We regret."],
        "type": ["Article", "Retracted Publication", None, "Retraction"],
        "references": [["bad", "x"], ["a", "w"], ["a", "bad", "x"], ["bad"]],
    }
)


@pytest.mark.parametrize("part", [1, 3, 100])
def test_analyses_cannot_see_papers_that_are_set_aside(tmp_path, monkeypatch, part):
    monkeypatch.setattr(corpus_writing, "_PART_PAPERS", part)
    corpus = read_all(tmp_path, TABLE)
    assert (corpus.papers["id"].to_list(), corpus.years.tolist()) == (["a", "c"], [2001, 2002])
    assert corpus.ids.gather(corpus.reference_lists.works).to_list() == ["x", "a", "x"]
    assert corpus.reference_lists.starts.tolist() == [0, 1, 3]
    assert pl.concat(part.read("title") for part in corpus.text_parts)["title"].to_list() == ["Newts", "Efts"]
    assert (corpus.account["citations"], corpus.citations.height) == (1, 5)
    assert corpus.tables()["papers"].collect().select("id", "abstract", "excluded", "cited").rows() == [
        ("a", "On newts.", None, 1),
        ("c", None, None, 0),
        ("bad", "On toads.", "retracted", 0),
        ("notice", "We regret.", "retraction notice", 0),
    ]
    listed = TABLE.select("id", "references").explode("references", empty_as_null=True)
    assert sorted(corpus.references.select("paper", "work").rows()) == sorted(listed.rows())


def test_the_account_counts_them_and_the_option_brings_them_back(tmp_path):
    account = read_all(tmp_path, TABLE).account
    assert (account["papers"], account["excluded"]) == (4, {"retracted": 1, "retraction notice": 1})
    assert "1 retracted or withdrawn paper and 1 retraction notice" in account["notes"][0]
    assert "--keep-all" in account["notes"][0]
    whole = read_all(tmp_path, TABLE, keep_all=True)
    assert (whole.papers.height, whole.account["excluded"], whole.account["notes"]) == (4, {}, [])


def test_one_retracted_record_retracts_the_paper_even_if_none_is_left(tmp_path):
    record = {"UT": "WOS:1", "TI": "Newts", "PY": 2001, "DT": "Article"}
    later = wos(tmp_path / "b.txt", record | {"DT": "Article; Retracted Publication"})
    corpus = read_all(tmp_path, wos(tmp_path / "a.txt", record), later)
    assert (corpus.papers.height, corpus.years.size) == (0, 0)
    assert corpus.tables()["papers"].collect()["excluded"].to_list() == ["retracted"]
    assert corpus.tables()["merges"].collect()["paper"].to_list() == ["WOS:1"] * 2
