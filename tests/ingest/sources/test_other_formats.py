"""Reference managers, medical and Chinese databases, screening tools, and bibliometrix."""

import json

import pandas as pd
import polars as pl
import pytest
import source_samples as samples
from other_samples import DOI, EMBASE_ROWS, ENDNOTE, OTHERS, PUBMED_TEXT, VENUE
from source_samples import ABSTRACT, FIRST, SECOND, read, written

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import limits


@pytest.mark.parametrize("format", OTHERS)
def test_each_format_gives_the_same_papers(tmp_path, monkeypatch, format):
    got = read(written(tmp_path, OTHERS[format]))
    assert ({batch.format for batch in got.batches}, got.refused) == ({format}, {})
    assert (got["title"], got["year"], got["abstract"]) == ([FIRST, SECOND], [2001, 2005], [ABSTRACT, None])
    assert got.records.select("doi", "venue", "volume", "page").row(0) == (DOI, VENUE, "3", "45")
    (alpha, beta), (gamma,) = got["authors"]
    assert ("Alpha" in alpha, "Beta" in beta, "Gamma Ray" in gamma) == (True, True, True)
    assert got["keywords"][0] == (["tides", "body clocks"] if "body clocks" in OTHERS[format] else None)
    assert "has no references" in got.notes
    assert "was not used" not in got.notes
    monkeypatch.setattr(limits, "PIECE", 150)
    assert read(written(tmp_path, OTHERS[format].replace("\n", "\r\n").encode("utf-16"))).records.equals(
        got.records
    )


def test_endnote_with_the_title_first(tmp_path):
    got = read(written(tmp_path, "%T A\n%0 Book\n%D 2001\n\n%T B\n%0 Thesis\n%D 2002\n"))
    assert got.records.select("title", "type", "year").rows() == [("A", "Book", 2001), ("B", "Thesis", 2002)]


def test_a_lost_opening_line_does_not_mix_two_records(tmp_path):
    got = read(written(tmp_path, ENDNOTE + "\n" + ENDNOTE.replace("%0 Thesis\n", "")))
    assert (got["title"], list(got.refused.values())) == (
        [FIRST, SECOND],
        ["two records run into each other"],
    )


def test_embase_by_row_as_excel_saves_it(tmp_path):
    text = EMBASE_ROWS.replace('","', ";").replace('\n"', "\n").replace('"\n', ";;\n")
    got = read(written(tmp_path, text.replace("time.\n", "time. ")))
    assert (got["title"], got["authors"][0]) == ([FIRST, SECOND], ["Alpha A.", "Beta B."])


def test_pubmed_text_states_retractions_and_knows_its_end(tmp_path):
    got = read(written(tmp_path, PUBMED_TEXT.replace("Comment in", "Retraction in")))
    assert (got["pmid"], got["types"]) == (["11", "12"], [["Retracted Publication"], None])
    assert (got["abstract"][0], got["venue"][1]) == (ABSTRACT, "Shore Handbook")
    text = PUBMED_TEXT.replace("Tidal clocks in", "Retraction of").replace(": None.", ":\n\n1. None.")
    got = read(written(tmp_path, text))
    assert (got["title"], got["types"]) == (["Retraction of sand fleas", SECOND], [None, None])
    with pytest.raises(ThemelineError, match="truncated"):
        read(written(tmp_path, PUBMED_TEXT.removesuffix("PMID: 12\n")))


@pytest.mark.parametrize("piece", [40, limits.PIECE])
def test_ris_with_its_type_in_mid_record(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(limits, "PIECE", piece)
    text = "".join(f"TI  - Paper {n}\nTY  - JOUR\nPY  - 200{n}\nER  - \n\n" for n in range(4))
    got = read(written(tmp_path, text))
    assert got.records.select("title", "year").rows() == [(f"Paper {n}", 2000 + n) for n in range(4)]


def test_ris_of_books_and_from_ebscohost(tmp_path):
    text = "TY  - BOOK\nBT  - A\nPY  - 2001\nER  - \n"
    text += f"TY  - JOUR\nT1  - B\nT2  - Bé\nJF  - J\nL3  - {DOI}\nER  - \n"
    got = read(written(tmp_path, text))
    assert (got["title"], got["venue"][1], got["doi"][1]) == (["A", "B"], "J", DOI)


def bibliometrix(*references, **columns):
    frame = {"AU": "ALPHA A;BETA B", "TI": "T", "PY": 2001, "DB": "ISI", "CR": references, **columns}
    return read(pl.DataFrame(frame))


def test_bibliometrix_parts_lists_by_bare_semicolons():
    sici = "10.1002/(SICI)1&LT;2::AID&GT;3.0.CO;2-X"
    got = bibliometrix(
        f"ALPHA A, 1999, J TIDES, V3, P45, DOI {sici};BETA B, 1998, BOOK;;2002, REPORT",
        "NA",
        DE="TIDES;;BODY CLOCKS;T(9;22)",
        UT="WOS000000000000001",
    )
    assert got.references.select("year", "doi").rows() == [(1999, sici.lower()), (1998, None), (2002, None)]
    assert (got["authors"][0], got["id"][0]) == (["ALPHA A", "BETA B"], "WOS:000000000000001")
    assert got["keywords"][0] == ["TIDES", "BODY CLOCKS", "T(9;22)"]


def test_bibliometrix_has_references_in_each_databases_style():
    styles = (samples.WOS_REFERENCE, samples.OLD_STYLE, samples.NEW_STYLE)
    lists = [f"{style};{style}".upper() for style in styles] + ["W1;https://openalex.org/W2"]
    for got in (bibliometrix(*lists), bibliometrix(*["NA"] * 4, CR_raw=lists)):
        assert got.references.select("year", "volume", "page").rows()[:6] == [(2001, "3", "45")] * 6
        assert got.references["id"].to_list()[6:] == ["W1", "W2"]


@pytest.mark.parametrize(
    ("dois", "other"),
    [
        ("[DOI 10.1234/one, https://doi.org/10.1234/one]", None),
        ("[10.1234/one, DOI http://dx.doi.org/10.1234/two]", "10.1234/two"),
        ("[10.1234/one, 10.1234/two, DOI 10.1234/ONE]", "10.1234/two"),
    ],
)
def test_a_doi_given_twice_is_one(dois, other):
    got = bibliometrix(f"Alpha A, 2001, J TIDES, DOI {dois}")
    assert got.references.select("doi", "other_doi").rows() == [(DOI, other)]


@pytest.mark.parametrize(
    "header",
    [
        "作者,文献标题,年份,来源出版物名称,卷,起始页码,DOI,摘要,作者关键字,参考文献,文献类型,EID",
        "作者,文獻標題,年份,來源出版物名稱,卷,起始頁碼,DOI,摘要,作者,參考文獻,文獻類型,EID",
        "Автор (ы),Название документа,Год,Название источника,Том,Страница начала,DOI,Краткое описание,"
        "Ключевые слова автора,Пристатейные ссылки,Тип документа,EID",
    ],
)
def test_scopus_with_translated_headers(tmp_path, header):
    expected = read(written(tmp_path, samples.SCOPUS_CSV))
    got = read(written(tmp_path, header + "\n" + samples.SCOPUS_CSV.partition("\n")[2]))
    assert got.records.equals(expected.records)
    assert got.references.equals(expected.references)


def test_semantic_scholar(tmp_path):
    papers = [
        {
            "paperId": "a1",
            "externalIds": {"DOI": DOI, "PubMed": "11", "CorpusId": 1},
            "title": FIRST,
            "year": 2001,
            "venue": "",
            "journal": {"name": VENUE, "volume": "3", "pages": " 45-49 "},
            "publicationTypes": ["JournalArticle", "Review"],
            "authors": [{"authorId": None, "name": "A Alpha"}],
            "references": [{"paperId": "b2", "title": "On {braces}"}, {"paperId": None, "title": "A book"}],
        }
    ]
    got = read(written(tmp_path, json.dumps({"total": 1, "data": papers})))
    assert got.references.select("id", "title").rows() == [("b2", "On braces"), (None, "A book")]
    del papers[0]["references"][0]["title"]
    pd.DataFrame(papers).to_csv(tmp_path / "table")
    table = read(tmp_path / "table")
    assert table.references["id"].to_list() == ["b2"]
    for one in (got, table):
        row = one.records.select("doi", "pmid", "venue", "page", "authors", "types").row(0)
        assert row == (DOI, "11", VENUE, "45", ["A Alpha"], ["JournalArticle", "Review"])


def test_springer_runs_names_together():
    cell = "Ann AlphaBo McBetaC. D. GammaÉva Delta Jr.YoungJin Du"
    got = read(
        pl.DataFrame({"Item Title": ["T"], "Item DOI": DOI, "Publication Year": 2001, "Authors": cell})
    )
    assert got["authors"] == [["Ann Alpha", "Bo McBeta", "C. D. Gamma", "Éva Delta Jr.", "YoungJin Du"]]


def test_a_likely_column_that_goes_unused_is_named():
    columns = ["title", "Autoren", "Paper DOI", "Journal Abbrev", "author count", "authority"]
    frame = pl.DataFrame({"year": [2001], **dict.fromkeys(columns, "x")})
    notes = read(frame).notes
    assert 'The column "autoren" was not used. If it holds the authors, call it "authors".' in notes
    assert (notes.count("was not used"), '"paper doi"' in notes, '"journal abbrev"' in notes) == (
        3,
        True,
        True,
    )
    assert not read(frame.with_columns(authors=pl.lit("x"), doi=pl.lit("x"), venue=pl.lit("x"))).notes
