import pickle

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matching_samples import read_all, tables_of, wos

from themeline.core import corpus_writing
from themeline.core.errors import ThemelineError
from themeline.ingest.matching import entries, shelves, spool
from themeline.ingest.sources import find_inputs

PAPERS = pl.DataFrame(
    {
        "id": ["b", "007", "a", "z"],
        "year": [2001, 2000, 2001, None],
        "title": ["Newts", "Toads", "Frogs", "Efts"],
        "abstract": ["On newts.", None, "On frogs.", "On efts."],
        "doi": [None, "10.1000/toads", "10.1000/frogs", None],
    }
)


def edges(*rows):
    return pl.DataFrame(rows, {"citing": pl.String, "cited": pl.String}, orient="row")


def test_the_corpus_and_its_account(tmp_path):
    links = edges(("b", "a"), ("b", "a"), ("b", "b"), ("b", "out"), ("a", "007"), ("7", "a"), ("7", "lost"))
    corpus = read_all(tmp_path, PAPERS, links)
    assert corpus.tables()["papers"].collect().select("id", "abstract", "cited").rows() == [
        ("007", None, 1),
        ("a", "On frogs.", 1),
        ("b", "On newts.", 0),
        ("z", "On efts.", 0),
    ]
    assert corpus.citations.rows() == [("a", "007"), ("b", "a")]
    assert corpus.references["work"].to_list() == ["007", "a", "b", "out"]
    assert corpus.works.rows() == [("out", "out", None, None)]
    assert [array.tolist() for array in corpus.reference_lists] == [[0, 0, 1, 3, 3], [0, 1, 4]]
    totals = {"papers": 4, "with_year": 3, "with_abstract": 3, "with_references": 2}
    totals |= {"references": 4, "references_matched": 3, "citations": 2, "duplicates": 0}
    assert {key: corpus.account[key] for key in totals} == totals
    table = corpus.account["files"][1]
    assert (table["edges"], table["stray_edges"]) == (7, 2)
    assert "In 2 of its 7 rows" in table["notes"][0]
    assert not list(corpus.folder.glob("spool*"))


def test_ids_may_be_dois_in_any_spelling(tmp_path):
    links = edges(
        ("10.1000/FROGS", "https://doi.org/10.1000/toads"), ("b", "10.1000/X"), ("z", "doi:10.1000/x")
    )
    assert read_all(tmp_path, PAPERS, links).references.select("paper", "work").rows() == [
        ("a", "007"),
        ("b", "10.1000/x"),
        ("z", "10.1000/x"),
    ]


def test_a_table_and_an_export_share_an_outside_work(tmp_path):
    record = {
        "UT": "WOS:1",
        "TI": "Ponds",
        "PY": 2005,
        "CR": ["Alpha A, 1990, J TEST, V1, P2, DOI 10.1000/x"],
    }
    corpus = read_all(
        tmp_path, PAPERS, edges(("a", "10.1000/X"), ("a", "WOS:1")), wos(tmp_path / "a.txt", record)
    )
    assert corpus.works.select("id", "label").rows() == [("10.1000/x", "Alpha A, 1990, J TEST, V1, P2")]
    assert corpus.citations.rows() == [("a", "WOS:1")]


ids = st.sampled_from("abcdef")


@settings(max_examples=25)
@given(
    st.lists(st.tuples(ids, st.lists(ids, max_size=4)), min_size=1, max_size=6),
    st.lists(st.tuples(ids, ids), min_size=1, max_size=6),
)
def test_id_references_equal_their_slow_twin(tmp_path_factory, rows, links):
    table = pl.DataFrame(rows, {"id": pl.String, "references": pl.List(pl.String)}, orient="row")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(entries, "_BATCH", 3)
        corpus = read_all(
            tmp_path_factory.mktemp("twin"), table.with_columns(year=2000, title="id"), edges(*links)
        )
    papers = {paper for paper, _ in rows}
    expected = {(paper, work) for paper, works in rows for work in works}
    expected |= {link for link in links if link[0] in papers}
    assert set(corpus.references.select("paper", "work").rows()) == expected
    assert corpus.citations.rows() == sorted((a, b) for a, b in expected if a != b and b in papers)
    assert corpus.works["id"].to_list() == sorted({work for _, work in expected} - papers)


def test_text_that_goes_by_way_of_the_disk_keeps_its_papers(tmp_path, monkeypatch):
    number = pl.int_range(40)
    table = pl.select(id=number.cast(pl.String), year=2000 + number % 7, title=pl.lit("Newts"))
    table = table.with_columns(abstract=pl.when(number % 5 > 0).then("About paper " + pl.col("id")))
    inputs = [*table.iter_slices(9), table.head(3).with_columns(text="Body of " + pl.col("id"))]
    whole = read_all(tmp_path, *inputs)
    monkeypatch.setattr(shelves, "HEAP_BYTES", 200)
    monkeypatch.setattr(spool, "_PART_BYTES", 1)
    monkeypatch.setattr(corpus_writing, "_PART_PAPERS", 6)
    cut = read_all(tmp_path, *inputs)
    assert tables_of(cut) == tables_of(whole)
    assert len(cut.text_parts) == 7
    found = pl.concat(part.read() for part in cut.text_parts).with_columns(cut.papers["id"])
    assert found.select("id", "abstract").sort("id").equals(table.select("id", "abstract").sort("id"))
    assert found.drop_nulls("text")["text"].to_list() == ["Body of 0", "Body of 1", "Body of 2"]


def test_references_and_bylines_that_go_by_way_of_the_disk_give_the_same_corpus(tmp_path, monkeypatch):
    records = [
        wos_record(
            n,
            [
                f"Author{m} A, {1990 + m % 3}, J TEST, V{m}, P{m}1" + f", DOI 10.1000/{m}" * (n % 2)
                for m in range(n, n + 9)
            ]
            + [f"Author{n % 5} A, 2000, BOOK {'NEWTS' if n % 2 else 'NEWT'}", "[Anonymous]"],
        )
        for n in range(30)
    ]
    path = tmp_path / "savedrecs.txt"
    path.write_text("FN Clarivate\nVR 1.0\n" + "".join(records) + "EF\n")
    whole = read_all(tmp_path, path)
    monkeypatch.setattr(shelves, "ROWS", 40)
    monkeypatch.setattr(shelves, "HEAP_BYTES", 2000)
    monkeypatch.setattr("themeline.ingest.reading._MOST_RECORDS_ABREAST", 0)
    cut = read_all(tmp_path, path)
    assert tables_of(cut) == tables_of(whole)
    assert cut.authorships.equals(whole.authorships)
    assert cut.affiliations.equals(whole.affiliations)
    assert len(list((cut.folder / "works").iterdir())) > 1
    assert {"doi", "author, year, volume, page", "no identity"} <= set(cut.references["rule"])
    assert cut.citations.height


def wos_record(n, references):
    return (
        f"PT J\nAU Author{n}, A\n   Other, B\nTI Newts of pond number {n}\nSO J TEST\n"
        f"C1 Univ Test{n % 4}, Oslo, Norway.\n"
        f"CR {(chr(10) + '   ').join(references)}\n"
        f"PY {1990 + n % 3}\nVL {n}\nBP {n}1\nUT WOS:{n:015}\nER\n\n"
    )


def test_an_input_can_be_spooled_twice_and_sent_to_a_worker(tmp_path):
    [source] = pickle.loads(pickle.dumps(find_inputs(PAPERS)))
    one, other = (pickle.loads(pickle.dumps(spool.spool_input(tmp_path, source))) for _ in range(2))
    records = [pl.concat(spool.parts([found], "records")).collect() for found in (one, other)]
    assert records[0].height == 4
    assert records[0].equals(records[1])


def test_a_selection_is_counted(tmp_path):
    corpus = read_all(tmp_path, PAPERS, years=(2001, 2001))
    assert (corpus.account["papers"], corpus.account["filtered"]) == (2, 2)
    with pytest.raises(ThemelineError, match="None of the 4 records of data frame 1"):
        read_all(tmp_path, PAPERS, years=(1900, 1900))


def test_the_check_sees_the_counts_so_far(tmp_path):
    seen = []
    read_all(tmp_path, PAPERS, edges(("a", "b")), check=lambda *counts: seen.append(counts[:2]))
    assert seen == [(4, 0), (4, 1)]


def test_the_account_says_how_to_get_references(tmp_path):
    assert "`references`" in read_all(tmp_path, PAPERS).account["notes"][0]
    export = wos(tmp_path / "a.txt", {"UT": "WOS:1", "TI": "Ponds", "PY": 2005, "NR": 12})
    assert "no references" in read_all(tmp_path, export).account["files"][0]["notes"][0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("README.md", "Exports go here.", r"no papers to read: found README\.md \("),
        ("links.csv", "citing,cited\na,b\n", r"citations but no papers in links\.csv"),
        ("papers.csv", "year,title\n,Newts\n", r"No record of papers\.csv has a year"),
    ],
)
def test_a_folder_without_dated_papers_is_refused(tmp_path, name, content, message):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / name).write_text(content)
    with pytest.raises(ThemelineError, match=message):
        read_all(tmp_path, tmp_path / "in")


def test_identical_files_are_named_as_a_missed_batch(tmp_path):
    newts, toads = ({"UT": f"WOS:{title}", "TI": title, "PY": 2005} for title in ("Newts", "Toads"))
    files = [
        wos(tmp_path / name, record)
        for name, record in (("a.txt", newts), ("b.txt", toads), ("c.txt", newts))
    ]
    [note] = read_all(tmp_path, *files).account["notes"]
    assert note.startswith("a.txt and c.txt hold identical records.")
    assert "batch was probably missed" in note
    assert read_all(tmp_path, *files[:2]).account["notes"] == []


def test_strays_are_named(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "README.md").write_text("Exports go here.")
    PAPERS.write_csv(tmp_path / "in" / "papers.csv")
    assert [stray["file"] for stray in read_all(tmp_path, tmp_path / "in").account["skipped"]] == [
        "README.md"
    ]
