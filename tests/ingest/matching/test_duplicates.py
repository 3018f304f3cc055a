import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matching_samples import read_all, scopus, tables_of, wos

from themeline.core.errors import ThemelineError
from themeline.ingest.matching.duplicates import _components

TITLE = "Counting newts in garden ponds"
FIRST = {"UT": "WOS:1", "AU": "Alpha, A", "TI": TITLE, "PY": 2001}


@pytest.mark.parametrize(
    ("one", "other", "rule"),
    [
        ({}, {"UT": "WOS:1", "TI": "Another title altogether"}, "id"),
        ({"DI": "10.1000/A"}, {"DI": "10.1000/a", "TI": "Molche zählen", "PY": 2003}, "doi"),
        ({"PM": 7}, {"PM": 7, "TI": "Molche zählen"}, "pmid"),
        ({"DI": "10.1000/a"}, {"TI": "COUNTING NEWTS IN GARDEN-PONDS."}, "title, year, author"),
        ({"AU": "Müller, A"}, {"AU": "Mueller, A."}, "title, year, author"),
        ({}, {"PY": 2002, "EA": "DEC 2001"}, "title, year, author"),
        ({}, {"AU": "Beta Alpha, A"}, "similar title, year, author"),
        ({"DI": "10.1000/a"}, {"DI": "10.1000/b"}, None),
        ({"PM": 7}, {"PM": 8}, None),
        ({"BP": 5}, {"BP": 60}, None),
        ({}, {"PY": 2002}, None),
        ({}, {"AU": "Beta, B"}, None),
        ({"TI": f"{TITLE}, part I"}, {"TI": f"{TITLE}, part II"}, None),
        ({"TI": f"{TITLE} by men"}, {"TI": f"{TITLE} by women"}, None),
        ({"TI": "Editorial"}, {"TI": "Editorial"}, None),
        ({"TI": "Letter to the editor"}, {"TI": "Letter to the Editor"}, None),
        ({"DI": "10.1000/reviews"}, {"DI": "10.1000/reviews", "AU": "Beta, B", "TI": "Toads"}, None),
    ],
)
def test_when_records_merge(tmp_path, one, other, rule):
    corpus = read_all(tmp_path, wos(tmp_path / "a.txt", FIRST | one, FIRST | {"UT": "WOS:2"} | other))
    assert corpus.tables()["merges"].collect()["rule"].to_list() == ([rule] * 2 if rule else [])
    assert corpus.papers.height + corpus.account["duplicates"] == 2
    assert corpus.account["duplicates"] == bool(rule)


def test_a_record_without_a_doi_does_not_bridge_two_dois(tmp_path):
    records = [
        FIRST | {"DI": "10.1000/a"},
        FIRST | {"UT": "WOS:2", "PY": 2002, "EA": "DEC 2001"},
        FIRST | {"UT": "WOS:3", "PY": 2002, "DI": "10.1000/b"},
    ]
    assert read_all(tmp_path, wos(tmp_path / "a.txt", *records)).papers.height == 3


def test_databases_may_date_proceedings_a_year_apart(tmp_path):
    row = {
        "EID": "2-s2.0-1",
        "Authors": "Alpha A.",
        "Title": f"{TITLE}: a trial",
        "Year": 2002,
        "Page start": 17,
    }
    inputs = wos(tmp_path / "a.txt", FIRST | {"BP": 17}), scopus(tmp_path / "b.csv", row)
    assert read_all(tmp_path, *inputs).papers.height == 1


def test_fields_and_references_are_united_in_any_order(tmp_path):
    record = FIRST | {"TI": TITLE.upper(), "DI": "10.1000/a", "AB": "Short.", "DE": "newt"}
    record["CR"] = ["Beta B, 1990, J TEST, V1, P10", "Gamma C, 1991, J TEST, V2, P20"]
    row = {"EID": "2-s2.0-1", "Authors": "Alpha A.", "Title": TITLE, "Year": 2001, "DOI": "10.1000/a"}
    row["Abstract"] = "A longer abstract."
    row["References"] = "Beta B., Toads, Journal of Tests, 1, pp. 10-12, (1990); Delta D., Frog spawn, (1992)"
    corpora = [
        read_all(tmp_path, wos(tmp_path / first, record), scopus(tmp_path / second, row))
        for first, second in (("a.txt", "b.csv"), ("d.txt", "c.csv"))
    ]
    assert tables_of(corpora[0]) == tables_of(corpora[1])
    papers = corpora[0].tables()["papers"].collect()
    assert papers.select("id", "title", "abstract", "keywords").rows() == [
        ("WOS:1", TITLE, "A longer abstract.", ["newt"])
    ]
    assert sorted(corpora[0].works["year"]) == [1990, 1991, 1992]
    assert corpora[0].references.height == 3
    assert [file["duplicates"] for file in corpora[0].account["files"]] == [0, 1]


def test_a_part_saved_twice_changes_no_reference(tmp_path):
    listed = ["[Anonymous], 1990, REPORT"] * 2 + [
        "Beta B, 1990, TOADS WORLD, P3",
        "Beta B, 1990, TOADS WORLD, P9",
    ]
    one, copy = (wos(tmp_path / name, FIRST | {"CR": listed}) for name in ("a.txt", "b.txt"))
    references = read_all(tmp_path, one).references
    assert (references.height, references["work"].n_unique()) == (4, 3)
    assert read_all(tmp_path, one, copy).references.equals(references)


def test_plain_ids_are_different_papers_unless_they_share_a_doi(tmp_path):
    table = pl.DataFrame(
        {
            "id": ["a", "b", "c", "d"],
            "doi": [None, None, "10.1000/x", "10.1000/X"],
            "title": [TITLE, TITLE, "Toads", "Frogs and more"],
            "references": [["d"], ["c", "d"], ["a"], ["a", "b"]],
        }
    ).with_columns(year=2001, authors=pl.lit("Alpha, A"))
    corpus = read_all(tmp_path, table)
    assert corpus.papers["id"].to_list() == ["a", "b", "c"]
    assert corpus.citations.rows() == [("a", "c"), ("b", "c"), ("c", "a"), ("c", "b")]


def test_rows_without_ids_get_ids_from_their_content(tmp_path):
    table = pl.DataFrame(
        {
            "title": ["Editorial"] * 3 + [TITLE],
            "abstract": ["One.", "Two.", "Two.", None],
            "references": [["x"], ["y"], ["z"], []],
        }
    ).with_columns(year=2001)
    corpus = read_all(tmp_path, table)
    assert corpus.papers["id"].n_unique() == 4
    assert tables_of(corpus) == tables_of(read_all(tmp_path, table.reverse()))
    assert read_all(tmp_path, table.tail(1)).papers["id"].item() in corpus.papers["id"]


def test_tables_that_number_their_rows_alike_lose_no_paper(tmp_path):
    one, other = (
        pl.DataFrame({"id": ["1"], "year": [2001], "title": [title]}) for title in ("Newts", "Toads")
    )
    corpus = read_all(tmp_path, other, one)
    assert corpus.papers.select("id", "title").rows() == [("1", "Newts"), ("1~2", "Toads")]
    assert any("'1'" in note for note in corpus.account["notes"])
    with pytest.raises(ThemelineError, match=r"id '1' at data frame 1, line \d and data frame 2"):
        read_all(tmp_path, one, other, pl.DataFrame({"citing": ["1"], "cited": ["2"]}))


def test_many_equal_titles_stay_apart(tmp_path):
    # All pairs of these would not fit in memory.
    letters = pl.int_range(100_000).cast(pl.String).str.replace_many(list("0123456789"), list("bcdfghklmn"))
    table = pl.select(authors="Q" + letters + ", A", year=2001, title=pl.lit(TITLE))
    assert read_all(tmp_path, table).papers["id"].n_unique() == 100_000


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=14))
def test_components_equal_their_slow_twin(pairs):
    expected = list(range(12))
    for pair in pairs:
        low, high = sorted(expected[record] for record in pair)
        expected = [low if first == high else first for first in expected]
    one, other = np.array(pairs, np.int32).reshape(-1, 2).T
    assert _components(np.arange(12, dtype=np.int32), one, other).tolist() == expected
