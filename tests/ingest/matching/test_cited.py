import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from themeline.ingest.sources.batch import REFERENCES
from themeline.ingest.sources.cited import scopus_references, wos_references


def cells(*texts):
    return pl.DataFrame({"record": range(len(texts)), "text": texts}, {"record": pl.Int32, "text": pl.String})


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Alpha AB, 1999, J TEST, V12, P34", ("Alpha AB", 1999, "J TEST", "12", "34")),
        ("Alpha, AB, 1999, J TEST, V12, P34", ("Alpha, AB", 1999, "J TEST", "12", "34")),
        ("Alpha A., 1999, J TEST, V12, pS120", ("Alpha A.", 1999, "J TEST", "12", "S120")),
        ("Alpha A, 1999, J TEST, V12, DOI 10.1000/x", ("Alpha A", 1999, "J TEST", "12", None)),
        ("Alpha A, 1999, WORKS, VXX, p[85, 95]", ("Alpha A", 1999, "WORKS", "XX", "85")),
        ("Alpha A, 1999, VISION", ("Alpha A", 1999, "VISION", None, None)),
        ("Alpha A, 1999, PIXELS", ("Alpha A", 1999, "PIXELS", None, None)),
        ("Alpha A, 2014, 2014 Meeting, Tests, P7", ("Alpha A", 2014, "2014 Meeting, Tests", None, "7")),
        ("1999, J TEST, V12, P34", (None, 1999, "J TEST", "12", "34")),
        ("*TEST ORG, LIST TESTS", ("*TEST ORG", None, "LIST TESTS", None, None)),
        ("Alpha, AB, BOOK TESTS, P3", ("Alpha, AB", None, "BOOK TESTS", None, "3")),
    ],
)
def test_wos_fields(text, fields):
    assert wos_references(cells(text)).select("author", "year", "venue", "volume", "page").rows() == [fields]


@pytest.mark.parametrize(
    ("tail", "dois"),
    [
        ("DOI DOI 10.1000/ABC", ("10.1000/abc", None)),
        ("DOI [10.1000/a, DOI 10.1000/A]", ("10.1000/a", None)),
        ("DOI [10.1000/a, 10.1000/b]", ("10.1000/a", "10.1000/b")),
        ("DOI [10. 1000/a. 1, DOI 10.1000/a.1]", ("10.1000/a.1", None)),
        ("DOI 10.1000/1(2004)068[0774:AB]2.0.CO;2", ("10.1000/1(2004)068[0774:ab]2.0.co;2", None)),
        ("DOI arXiv:2401.00001", ("10.48550/arxiv.2401.00001", None)),
        ("DOI 10.1000/", (None, None)),
    ],
)
def test_wos_dois(tail, dois):
    found = wos_references(cells(f"Alpha A, 1999, J TEST, {tail}; Beta B, 2000, BOOK"), joined=True)
    assert found.select("doi", "other_doi").rows() == [dois, (None, None)]


@pytest.mark.parametrize(
    "cell",
    [
        "Alpha, A.B., Beta, C., On tests; and, more (1999) J Test, 12 (3), pp. 4-9; "
        "Gamma, D., (2001) A Book, , Town",
        "Alpha A.B., Beta C., On tests; and, more, J Test, 12, 3, pp. 4-9, (1999); Gamma D., A Book, (2001)",
        "Alpha, Ann B., On tests; and, more, J Test, 12, 3, pp. 4-9, (1999); Gamma, Dee, A Book, (2001)",
        "Alpha A.B.; Beta C; Delta E-F, On tests; and, more, J Test, 12, pp. 4-9, (1999); "
        "Gamma D., A Book, (2001)",
        "Alpha A.B., On tests; and, more, J Test, 12, May, pp. 4-9, (1999); Gamma D., A Book, (2001)",
    ],
)
def test_scopus_styles(cell):
    found = scopus_references(cells(cell))
    assert found.select(pl.col("author").str.head(5), "year", "title", "venue", "volume", "page").rows() == [
        ("Alpha", 1999, "On tests; and, more", "J Test", "12", "4"),
        ("Gamma", 2001, "A Book", None, None, None),
    ]


def test_scopus_entry_without_a_title():
    found = scopus_references(cells("Alpha, A., (1999) J Test, 12, p. 4", "Alpha A., J Test, 12, (1999)"))
    assert found.select("title", "venue", "volume").rows() == [(None, "J Test", "12")] * 2


def test_scopus_entries_never_run_into_the_next_record():
    assert scopus_references(cells("Alpha A.", "on tests, (1999)"))["record"].to_list() == [0, 1]


@pytest.mark.parametrize("parse", [wos_references, scopus_references])
@given(st.lists(st.text("Aa1 ,.;()[]PV", max_size=30) | st.none(), max_size=4))
def test_any_entry_gives_one_row(parse, texts):
    found = parse(cells(*texts), joined=False)
    assert found.schema == REFERENCES
    assert found["record"].to_list() == [row for row, text in enumerate(texts) if text and text.strip(" ;")]
