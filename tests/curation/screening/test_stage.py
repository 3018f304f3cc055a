"""Screening as a stage: what it sets aside, what stays cited, and what is not done again."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import themeline
from themeline.core import corpus_writing
from themeline.core.errors import ThemelineError
from themeline.curation.screening.criteria import Criteria
from themeline.ingest.origin import Selection
from themeline.pipeline.job import started
from themeline.pipeline.running import import_only

TABLE = pl.DataFrame(
    [
        ("survey", 2000, "All about newts", "Review", "Alpha, A.; Beta, B.", "Of newts.", "x"),
        ("a", 2001, "Newts in ponds", "Article", "Gamma, C.", "Of ponds.", "survey;x;bad"),
        ("bad", 2001, "RETRACTED: Toads", "Article", "Delta, D.", "Of toads.", "a"),
        ("talk", 2002, "Efts on land", "Proceedings Paper", "Eta, E.", None, "a;y"),
        ("b", 2003, "Efts in ponds", "Journal Article", "Zeta, Z.", "Of efts.", "survey;a;talk"),
    ],
    ["id", "year", "title", "type", "authors", "abstract", "references"],
    orient="row",
)


def shown(corpus, name="papers"):
    return corpus.tables()[name].collect()


def cited_by(corpus):
    starts, works = corpus.reference_lists
    return {
        id: corpus.ids.gather(works[starts[p] : starts[p + 1]]).to_list()
        for p, id in enumerate(corpus.papers["id"])
    }


@pytest.mark.parametrize("part", [1, 100])
def test_a_screened_paper_is_in_no_count_but_is_still_a_cited_work(monkeypatch, part):
    monkeypatch.setattr(corpus_writing, "_PART_PAPERS", part)
    corpus = themeline.read(TABLE, types="article")
    assert shown(corpus).select("id", "abstract", "excluded", "screened_by", "cited").rows() == [
        ("a", "Of ponds.", None, None, 1),
        ("b", "Of efts.", None, None, 0),
        ("bad", "Of toads.", "retracted", None, 0),
        ("survey", "Of newts.", "type: review", "types", 0),
        ("talk", None, "type: conference paper", "types", 0),
    ]
    assert cited_by(corpus) == {"a": ["survey", "x"], "b": ["a", "survey", "talk"]}
    assert corpus.works["label"].to_list()[:2] == [
        "Alpha et al. 2000, All about newts",
        "Eta 2002, Efts on land",
    ]
    assert corpus.authorships.select("paper", "name").rows() == [(0, "Gamma, C."), (1, "Zeta, Z.")]
    assert pl.concat(part.read("paper", "abstract") for part in corpus.text_parts).rows() == [
        (0, "Of ponds."),
        (1, "Of efts."),
    ]
    assert corpus.account["excluded"] == {"retracted": 1, "type: conference paper": 1, "type: review": 1}


@pytest.fixture(scope="module")
def whole():
    return themeline.read(TABLE)


def marking(corpus, ids):
    marks = pl.DataFrame({"id": ids}, {"id": pl.String}).with_columns(reason=pl.lit("retracted"))
    with started("import", None, None) as job:
        return job.set_aside(corpus, marks)


@settings(max_examples=8, deadline=None)
@given(*[st.lists(st.sampled_from(["survey", "a", "bad", "talk", "absent"]))] * 2)
def test_two_screenings_are_as_one_and_lose_no_reference(whole, first, second):
    twice, once = marking(marking(whole, first), second), marking(whole, first + second)
    assert shown(twice).equals(shown(once))
    assert cited_by(twice) == cited_by(once)
    for name in ("references", "citations", "works"):
        assert sorted(shown(twice, name).rows()) == sorted(shown(whole, name).rows())
    for id, works in cited_by(twice).items():
        assert sorted(works) == sorted(cited_by(whole)[id])


def test_with_nothing_to_screen_the_corpus_is_the_same(whole):
    assert themeline.read(whole) is whole


def test_new_criteria_do_not_read_the_files_again(tmp_path):
    TABLE.write_csv(file := tmp_path / "papers.csv")
    (dropped := tmp_path / "drop.txt").write_text("a\n")

    def read(**criteria):
        study = import_only(file, tmp_path / "study", Selection(), Criteria(**criteria), None)
        return study.record["resumed"], study.papers.filter(pl.col("excluded").is_null())["id"].to_list()

    assert read(types=("review",)) == ([], ["survey"])
    assert read(types=("review",)) == (["corpus", "screening"], ["survey"])
    assert read(query="ponds") == (["corpus"], ["a", "b"])
    assert read(query="ponds", exclude=dropped) == (["corpus"], ["b"])
    dropped.write_text("b\n")
    assert read(query="ponds", exclude=dropped) == (["corpus"], ["a"])
    assert read() == (["corpus"], ["survey", "a", "talk", "b"])


def test_the_first_step_that_a_paper_fails_gives_its_reason():
    papers = shown(themeline.read(TABLE, types="article,review", query="newts"))
    assert papers.drop_nulls("screened_by").select("id", "screened_by").rows() == [
        ("talk", "types"),
        ("b", "query"),
    ]


def test_screening_everything_out_is_refused_with_the_counts():
    with pytest.raises(ThemelineError, match=r"3 by --types and 1 by --query\. No paper"):
        themeline.read(TABLE, types="review", query="efts")


def test_the_languages_that_are_read_follow_the_papers_kept():
    english = "The breeding of newts in the ponds of the north and the growth of their young"
    spanish = "La reproducción de los tritones en las charcas del norte y el crecimiento de sus crías"
    titles = [f"{title} {year}" for title in (english, spanish) for year in range(2000, 2005)]
    table = pl.DataFrame({"title": titles, "year": [*range(2000, 2005)] * 2})
    assert "English and Spanish" in " ".join(themeline.read(table).account["notes"])
    corpus = themeline.read(table, languages="en")
    assert (corpus.languages, corpus.account["excluded"]) == ({}, {"language: Spanish": 5})
    assert "Spanish" not in " ".join(corpus.account["notes"])


def test_notes_on_the_years_are_of_the_papers_kept():
    table = pl.DataFrame(
        {"year": [2000] * 30 + [2001] * 30 + [2002] * 2, "type": ["Article"] * 50 + ["Letter"] * 12}
    )
    table = table.with_row_index("id").with_columns(title=pl.format("Newt {}", "id"))
    assert "after 2001" in " ".join(themeline.read(table).account["notes"])
    assert "after 2001" not in " ".join(themeline.read(table, types="article").account["notes"])


def test_a_file_of_decisions_among_the_inputs_adds_no_records_unless_it_is_named(tmp_path):
    TABLE.write_csv(tmp_path / "papers.csv")
    decisions = tmp_path / "decisions.csv"
    decisions.write_text("id,year,title,included\na,2001,Newts in ponds,0\nelse,2002,Of another search,1\n")
    corpus = themeline.read(tmp_path, exclude=decisions)
    assert (corpus.papers["id"].to_list(), corpus.account["duplicates"]) == (["survey", "talk", "b"], 0)
    assert [(file["file"], "--exclude" in file["reason"]) for file in corpus.account["skipped"]] == [
        ("decisions.csv", True)
    ]
    assert themeline.read(decisions, exclude=decisions).papers["id"].to_list() == ["else"]
    assert "else" in themeline.read([tmp_path, decisions], exclude=decisions).papers["id"]
