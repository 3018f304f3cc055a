import csv
import datetime
import io
import pickle
import shutil

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from source_samples import FIRST, FLAT, PLAIN, SECOND, read, written

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import attached_files, find_inputs, limits, read_table
from themeline.ingest.sources.small_files import read_cells, read_text


def test_every_notation_gives_the_same_records(tmp_path):
    PLAIN.write_parquet(tmp_path / "a[1]")
    FLAT.write_excel(tmp_path / "b.xlsx")
    in_pandas = pd.DataFrame(PLAIN.to_dicts())
    # pandas writes lists as Python does, and whole numbers with gaps as 3.0.
    in_pandas.to_csv(tmp_path / "c")
    expected = read(PLAIN)
    for source in (*tmp_path.iterdir(), PLAIN.lazy(), FLAT, in_pandas, in_pandas.set_index("id")):
        got = read(source)
        assert got.records.drop("line").equals(expected.records.drop("line"))
        assert got.references.select("of", "id").rows() == [(SECOND, "one")]


@pytest.mark.parametrize(
    "text",
    [
        'Year ; Title\n2001; "A; B"\n\n;\n2002;C',
        "My search\n\nyear,title,\n2001,A; B,\n2002,C,\n",
        "sep=|\nyear|title\n2001|A; B\n2002|C\n",
        'year,title\n2001,"A;\nB"\nyear,title\n2002,C\n',
        '```csv\nyear,title\n"2,001",A; B\n2002.0,C\n```\n',
        "Publication_Date\tDocument Title\n3/4/2001\tA; B\n20020304\tC\n",
        '{"Year": "2001", "title": "A; B", "abstract": NaN}\n\n{"year": 2002.0, "title": "C"},\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    got = read(written(tmp_path, text))
    assert (got.records.select("year", "title").rows(), got.refused) == ([(2001, "A; B"), (2002, "C")], {})


cells = st.text('ab ,"\n;é', max_size=6).map(lambda text: f"x{text}x")


@given(st.lists(st.lists(cells, min_size=1, max_size=3), max_size=8), st.integers(30, 200))
def test_rows_are_read_as_the_csv_module_reads_them(tmp_path_factory, rows, piece):
    sound = [["x", "x"]] * 9
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([["citing", "cited"], *sound, *rows])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "PIECE", piece)
        got = read(written(tmp_path_factory.getbasetemp(), text.getvalue()))
    assert got.edges == [tuple(row) for row in sound + rows if len(row) == 2]
    starts = [11 + sum(1 + "".join(row).count("\n") for row in rows[:place]) for place in range(len(rows))]
    assert list(got.refused) == [start for start, row in zip(starts, rows, strict=True) if len(row) != 2]


def test_a_ragged_row_is_refused_even_when_its_last_cell_is_empty(tmp_path):
    got = read(written(tmp_path, "year,title,abstract\n2001,A,\n2002,B, too,\n2003,C\n2004,D,\n"))
    assert (got["title"], list(got.refused)) == (["A", "D"], [3, 4])


def test_rows_that_are_no_papers_are_counted(tmp_path):
    got = read(written(tmp_path, "id,year,title,pages\n1,2001,A,\n1.2E+11,2001,B,\n,,,7\nTotal,2001,,\n"))
    assert (got["id"], list(got.refused)) == (["1"], [3, 4, 5])


def test_years_that_cannot_be_read_are_reported(tmp_path):
    got = read(written(tmp_path, "year,title\n2001a,A\n,B\nin press,C\n99,D\n"))
    assert got["year"] == [2001, None, None, None]
    assert "in 2 of its records, first at line 4" in got.notes
    assert read(pl.DataFrame({"year": [datetime.date(2001, 2, 3)], "title": ["A"]}))["year"] == [2001]


def test_ids_are_kept_as_written(tmp_path):
    got = read(written(tmp_path, "id,year\n0704.0010,2007\n007,2007\n12.0,2007\na b,2007\n"))
    assert got["id"] == ["0704.0010", "007", "12", "a b"]


@pytest.mark.parametrize(
    "cell", ["1;2", "1 | 2", "1, 2", "1 2", "[1, 2]", "['1', '2']", '["1","2"]', "['1' '2']"]
)
def test_lists_of_references(cell):
    got = read(pl.DataFrame({"id": [3, 4], "year": 2001, "references": [cell, "[]"]}))
    assert got.references["id"].to_list() == ["1", "2"]


def test_separators_within_ids_part_nothing():
    sici = "10.1234/0022-541X(2004)068[0774:ABC]2.0.CO;2"
    got = read(pl.DataFrame({"id": ["Alpha, 2001", "b"], "year": 2001, "references": [None, "Alpha, 2001"]}))
    assert got.references["id"].to_list() == ["Alpha, 2001"]
    got = read(pl.DataFrame({"id": ["a"], "year": 2001, "references": [f"{sici}; b"]}))
    assert got.references.select("id", "doi").rows() == [(sici, sici.lower()), ("b", None)]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("A. Alpha, B. Beta and C. Gamma", ["A. Alpha", "B. Beta", "C. Gamma"]),
        ("Alpha, Ann and van Beta, Bo", ["Alpha, Ann", "van Beta, Bo"]),
        ("Alpha, A.B., Beta, C., & Gamma, D.", ["Alpha, A.B.", "Beta, C.", "Gamma, D."]),
        ("Alpha AB, Beta C", ["Alpha AB", "Beta C"]),
        ("A. Alpha (Somewhere, Else), B. Beta", ["A. Alpha", "B. Beta"]),
        ('[{"id": 1, "name": "A \\u00c4lpha"}, {"name": "O\'Beta"}]', ["A Älpha", "O'Beta"]),
    ],
)
def test_authors(cell, names):
    assert read(pl.DataFrame({"year": [2001], "title": "T", "authors": cell}))["authors"] == [names]


def test_one_workbook_holds_papers_and_citations(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "field.xlsx") as book:
        pl.DataFrame({"About": ["My field"]}).write_excel(book, "Notes")
        pl.DataFrame({"id": [1, 2], "year": 2001, "title": ["A", "B"]}).write_excel(book, "Papers")
        pl.DataFrame({"citing": [2, 2], "cited": [1, None]}).write_excel(book, "Links")
    got = read(tmp_path)
    assert (got["id"], got.edges, got.refused) == (["1", "2"], [("2", "1")], {3: "citing or cited is empty"})
    assert '"Notes"' in got.notes


def test_a_large_table_comes_in_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PIECE", 20_000)
    edges = pl.DataFrame({"citing": range(20_000)}).with_columns(cited=pl.col("citing") // 2)
    edges.write_parquet(tmp_path / "a")
    edges.write_csv(tmp_path / "b")
    for source in (edges, *tmp_path.iterdir()):
        got = read(source)
        assert got.edges == edges.cast(pl.String).rows()
        assert max(batch.edges.height for batch in got.batches) < 6000


def test_a_column_of_another_kind_is_refused_by_name():
    with pytest.raises(ThemelineError, match="data frame 1 has a column of an unexpected type"):
        read(pl.DataFrame({"year": [2001], "title": [{"en": "A"}]}))


def pdf(*lines):
    page = "BT /F 9 Tf 12 TL 20 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(page)}>>stream\n{page}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF"


PDF = pdf("Sand fleas rely on tidal entrain-", "ment.", "References", "Alpha, A. 1999. Old clocks.")


def test_files_named_by_a_table(tmp_path):
    folder, secret = tmp_path / "field", written(tmp_path, "Secret.", "secret.txt")
    files = ["texts/a.pdf", "texts\\b.txt", "../secret.txt", str(secret), "link.txt", "gone.pdf", "bad.pdf"]
    written(folder, PDF, "texts/a.pdf")
    written(folder, "year,title\n2001,Not a table, but text.", "texts/b.txt")
    written(folder, "%PDF-1.4 and no more", "bad.pdf")
    (folder / "link.txt").symlink_to(secret)
    pl.DataFrame({"year": 2001, "title": FIRST, "file": files}).write_csv(folder / "papers.csv")
    got = read(folder)
    assert got["text"][:2] == [
        "Sand fleas rely on tidal entrainment.",
        "year,title\n2001,Not a table, but text.",
    ]
    assert got["text"][2:] == [None] * 5
    assert "line 4, 5, 6, 7 is missing or outside" in got.notes
    assert "line 8 holds no text" in got.notes
    assert set(got.skipped) == {"link.txt"}
    [table] = find_inputs(folder / "papers.csv")
    assert [path.name for path in attached_files(pickle.loads(pickle.dumps(table)))] == [
        "bad.pdf",
        "a.pdf",
        "b.txt",
    ]


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_files_named_by_a_table_in_an_archive(tmp_path, kind):
    written(tmp_path, PDF, "all/field/a.pdf")
    written(tmp_path, "Other text.", "all/other.txt")
    written(tmp_path, "year,title,file\n2001,A,a.pdf\n2002,B,../other.txt\n", "all/field/papers.csv")
    archive = shutil.make_archive(tmp_path / "all", kind, tmp_path / "all")
    got = read(archive)
    assert got["text"] == ["Sand fleas rely on tidal entrainment.", None]
    assert [name.rpartition("/")[2] for name in got.skipped] == ["other.txt"]


def test_small_files(tmp_path):
    path = written(tmp_path, "My labels\r\nID;Replace by\r\n1; é\r\n2;\r\n".encode("utf-16"))
    assert read_table(path, ["id", "replace by"]).rows() == [(3, "1", "é"), (4, "2", None)]
    assert read_text(path) == "My labels\nID;Replace by\n1; é\n2;\n"
    with pytest.raises(ThemelineError, match="export is not a table with the columns id, label"):
        read_table(path, ["id", "label"])
    with pytest.raises(ThemelineError, match="line 3: 3 cells"):
        read_table(written(tmp_path, "id,label\n1,a\n2,b,c\n3,d\n"), ["id", "label"])


@pytest.mark.parametrize("mark", ",;\t|")
@pytest.mark.parametrize("stated", [False, True])
def test_cells_are_as_typed(tmp_path, mark, stated):
    rows = [["Mine"], ["id", "label", ""], [], ["1", " a, b; c ", 'say "x"\ntwice'], ["2", "é"]]
    text = io.StringIO()
    text.write(f"sep={mark}\r\n" if stated else "")
    csv.writer(text, delimiter=mark).writerows(rows)
    assert read_cells(written(tmp_path, text.getvalue().encode("utf-8-sig"))) == rows


def test_cells_with_a_stray_quote(tmp_path):
    with pytest.raises(ThemelineError, match="line 4: a quotation mark"):
        read_cells(written(tmp_path, 'id,label\n1,"a\nb"\n2,"c\n3,d\n'))
