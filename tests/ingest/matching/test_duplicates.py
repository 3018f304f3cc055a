import polars as pl
import pytest
from matching_samples import read_all, scopus, tables_of, wos

from themeline.core.errors import ThemelineError

TITLE = "Counting newts in garden ponds"
FIRST = {"UT": "WOS:1", "AU": "Alpha, A", "TI": TITLE, "PY": 2001}


@pytest.mark.parametrize(
    ("one", "other", "rule"),
    [
        ({}, {"UT": "WOS:1", "TI": f"{TITLE}: a trial"}, "id"),
        ({}, {"UT": "WOS:1", "TI": "Another title altogether"}, None),
        ({"DI": "10.1000/A"}, {"DI": "10.1000/a", "TI": "Counting newts", "PY": 2003}, "doi"),
        ({"PM": 7}, {"PM": 7, "TI": "Counting newts in garden pnods"}, "pmid"),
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
        ({"DI": "10.1000/s", "BP": "S4"}, {"DI": "10.1000/s", "BP": "S4", "TI": "Toads on roads"}, None),
        ({"DI": "10.1000/b", "BP": 5}, {"DI": "10.1000/b", "BP": 60, "TI": f"{TITLE} by night"}, None),
        ({"DI": "10.1000/r", "TI": "Reviews"}, {"DI": "10.1000/r", "TI": "Reviews", "AU": "Beta, B"}, None),
        ({"AU": "Alpha, Li"}, {"AU": "Alpha, Lei"}, None),
        ({}, {"AU": "Alpha, B"}, None),
        ({"AU": "Alpha, Xiao-Ming"}, {"AU": "ALPHA, XIAOMING"}, "title, year, author"),
        ({"AU": "Alpha, Ann B."}, {"AU": "Alpha, AB"}, "title, year, author"),
        ({"AU": "Alpha, Bill", "BP": 5}, {"AU": "Alpha, William", "BP": 5}, "title, year, author"),
        ({"VL": 3}, {"VL": 77}, None),
        ({"VL": 3}, {"VL": 3}, None),
        ({"VL": 3, "BP": 5}, {"VL": 3, "BP": 5}, "title, year, author"),
        ({"TI": "Newts and TNF-alpha"}, {"TI": "Newts and TNF-α"}, "title, year, author"),
        ({"TI": "The colour of newts"}, {"TI": "The color of newts"}, "title, year, author"),
        ({}, {"TI": f"{TITLE} [Retracted]"}, "title, year, author"),
        ({"DI": "10.1000/b", "TI": f"{TITLE} B"}, {"DI": "10.1000/b", "TI": f"{TITLE} C"}, None),
        ({"TI": f"{TITLE} by men"}, {"UT": "WOS:1", "TI": f"{TITLE} by women"}, None),
        ({"DI": "10.1000/a"}, {"DI": "10.1000/a", "TI": "Molche zählen im Gartenteich"}, "doi"),
        ({}, {"UT": "WOS:1", "TI": "池塘里的蝾螈", "AU": "王, 伟"}, None),
        ({"SO": "POND LIFE"}, {"SO": "AMPHIBIAN STUDIES"}, None),
        ({"SO": "J POND BIOL"}, {"SO": "Journal of Pond Biology"}, "title, year, author"),
        ({"SO": "2001 IEEE NEWT SENSORS"}, {"SO": "Proceedings of Sensors"}, "title, year, author"),
        ({"SO": "Pond Workshop", "AB": "We count."}, {"SO": "Herpetology", "AB": "We count."}, None),
        ({"AB": "We asked gardeners."}, {"AB": "A new trap is built."}, None),
        ({"TI": "Teaching C++ to newts"}, {"TI": "Teaching C# to newts"}, None),
        ({"TI": "Teaching C++ to newts"}, {"TI": "Teaching C to newts"}, None),
        ({}, {"TI": f"{TITLE}*"}, "title, year, author"),
        ({}, {"TI": f"RETRACTED: {TITLE} (Retracted article. See vol. 9, 2005)"}, "title, year, author"),
        ({}, {"DT": "Correction"}, None),
        ({"DI": "10.1000/a", "DT": "Retracted Publication"}, {"DI": "10.1000/a", "DT": "Retraction"}, None),
    ],
)
def test_when_records_merge(tmp_path, one, other, rule):
    corpus = read_all(tmp_path, wos(tmp_path / "a.txt", FIRST | one, FIRST | {"UT": "WOS:2"} | other))
    assert corpus.tables()["merges"].collect()["rule"].to_list() == ([rule] * 2 if rule else [])
    assert corpus.papers.height + corpus.excluded.height + corpus.account["duplicates"] == 2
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
            "title": [TITLE, TITLE, "Toads", "TOADS."],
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
    assert corpus.papers.select("id", "title").rows() == [("1~1", "Newts"), ("1~2", "Toads")]
    assert any("'1'" in note for note in corpus.account["notes"])
    with pytest.raises(ThemelineError, match=r"id '1' at data frame 1, line \d and data frame 2"):
        read_all(tmp_path, one, other, pl.DataFrame({"citing": ["1"], "cited": ["2"]}))


def test_many_equal_titles_stay_apart(tmp_path):
    # All pairs of these would not fit in memory.
    letters = pl.int_range(100_000).cast(pl.String).str.replace_many(list("0123456789"), list("bcdfghklmn"))
    table = pl.select(authors="Q" + letters + ", A", year=2001, title=pl.lit(TITLE))
    assert read_all(tmp_path, table).papers["id"].n_unique() == 100_000


@pytest.mark.parametrize(
    ("row", "papers"),
    [
        ({"Title": "Molche zählen im Gartenteich", "Abstract": "Wir zählen Molche."}, 1),
        ({"Title": "Подсчёт тритонов", "Authors": "Альфа А."}, 1),
        ({"Title": "COUNTING NEWTS IN GAR", "Source title": "Pond Biol."}, 1),
        ({"Title": TITLE, "Page start": "e1234", "Year": 2003}, 1),
        ({"Title": TITLE, "Page start": 104512, "Authors": "Newt Study Group"}, 1),
        ({"Title": "A count of the newts of garden pools", "Page start": 5}, 1),
        ({"Title": "Toads on roads"}, 2),
        ({"Title": "Toads on roads", "Page start": 5}, 2),
        ({"Title": "Toads on roads", "Page start": 60}, 2),
        ({"Title": "Toads on roads", "Abstract": "Cars kill many of the toads that cross by night."}, 2),
        ({"Title": "Toads on roads", "Authors": "Beta B."}, 2),
    ],
)
def test_one_doi_in_two_databases(tmp_path, row, papers):
    record = FIRST | {
        "DI": "10.1000/a",
        "SO": "POND BIOLOGY",
        "BP": 5,
        "AB": "We count all the newts we find.",
    }
    row = {"EID": "2-s2.0-1", "Authors": "Alpha A.", "Year": 2001, "DOI": "10.1000/a"} | row
    inputs = wos(tmp_path / "a.txt", record), scopus(tmp_path / "b.csv", row)
    assert read_all(tmp_path, *inputs).papers.height == papers


@pytest.mark.parametrize(
    ("one", "other", "papers"),
    [
        ({"TI": f"{TITLE}: Part I"}, {"Title": f"{TITLE}: Part II"}, 2),
        ({"DT": "Correction", "VL": 4, "BP": 9}, {}, 1),
        ({"DT": "Correction", "VL": 4, "BP": 9}, {"Abstract": "We count."}, 2),
        ({"TI": f"{TITLE} (vol 3, pg 4, 2000)"}, {"Title": f"Erratum to “{TITLE}” [Pond Life 3]"}, 1),
        ({"DI": "10.1000/a", "SO": "PONDS", "VL": 12}, {"DOI": "", "Source title": "Efts", "Volume": 12}, 2),
        (
            {"SO": "LECTURE NOTES", "DT": "Proceedings Paper", "AB": "We count."},
            {"DOI": "", "Source title": "Herpetology", "Abstract": "We count."},
            2,
        ),
    ],
)
def test_parts_notices_and_venues_in_two_databases(tmp_path, one, other, papers):
    row = {"EID": "2-s2.0-1", "Authors": "Alpha A.", "Title": TITLE, "Year": 2001, "DOI": "10.1000/a"}
    inputs = (
        wos(tmp_path / "a.txt", FIRST | {"DI": "10.1000/a"} | one),
        scopus(tmp_path / "b.csv", row | other),
    )
    assert read_all(tmp_path, *inputs).account["papers"] == papers


def test_a_longer_title_with_another_plain_id_is_another_chapter(tmp_path):
    table = pl.DataFrame({"id": ["1", "2"], "title": ["Counting newts", TITLE]})
    table = table.with_columns(year=2001, authors=pl.lit("Alpha, A"), doi=pl.lit("10.1000/book"))
    assert read_all(tmp_path, table).papers.height == 2


def test_a_record_with_initials_does_not_bridge_two_namesakes(tmp_path):
    names = ("Alpha, Ann", "Alpha, A", "Alpha, Arthur")
    records = [FIRST | {"UT": f"WOS:{n}", "AU": name} for n, name in enumerate(names)]
    assert read_all(tmp_path, wos(tmp_path / "a.txt", *records)).papers.height == 3


def test_a_placeholder_id_merges_only_copies(tmp_path):
    # All pairs of these would not fit in memory.
    table = pl.select(id=pl.lit("0"), year=2001, title="Pond " + pl.int_range(60_000).cast(pl.String))
    corpus = read_all(tmp_path, table, table.head(5))
    assert (corpus.papers["id"].n_unique(), corpus.account["duplicates"]) == (60_000, 5)


def test_a_shared_doi_is_cited_as_the_book_that_it_is(tmp_path):
    chapters = pl.DataFrame({"title": ["Newts", "Toads"], "year": 2001, "doi": "10.1000/book"})
    citing = pl.DataFrame({"id": ["a", "b"], "year": 2005, "title": ["Efts", "Frogs"]})
    citing = citing.with_columns(references=pl.Series([["10.1000/book"], []]))
    corpus = read_all(tmp_path, chapters, citing, pl.DataFrame({"citing": ["b"], "cited": ["10.1000/BOOK"]}))
    assert (corpus.papers.height, corpus.citations.height) == (4, 0)
    assert corpus.references.select("paper", "work").rows() == [("a", "10.1000/book"), ("b", "10.1000/book")]


def test_a_shared_doi_and_an_author_of_two_chapters_reach_neither(tmp_path):
    chapters = [
        FIRST | {"UT": f"WOS:{page}", "TI": title, "BP": page, "DI": "10.1000/book"}
        for page, title in ((5, "Newts"), (60, "Toads"))
    ]
    citing = {"UT": "WOS:9", "TI": "Efts", "PY": 2005, "CR": ["Alpha A, 2001, PONDS, DOI 10.1000/book"]}
    assert read_all(tmp_path, wos(tmp_path / "a.txt", *chapters, citing)).citations.is_empty()
