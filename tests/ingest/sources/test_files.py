"""Folders, archives, strays, bad files and limits."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from source_samples import (
    FIRST,
    JATS,
    PLAIN,
    PUBMED,
    SAMPLES,
    SCOPUS_CSV,
    SECOND,
    WOS_FRAME,
    WOS_TEXT,
    read,
    ris,
    written,
)

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import find_inputs, limits

RUN = '{"format": 1, "themeline": "1.0", "tables": []}'
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
TABLE = b"year,title\n" + b"".join(b"2001,Paper %d\n" % number for number in range(2000))


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def tarred(members):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, member in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(member)
            archive.addfile(info, io.BytesIO(member))
    return content.getvalue()


def saved(write):
    write(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_archives_are_read_in_place(tmp_path, pack, compress):
    members = {
        "../a.txt": WOS_TEXT.encode(),
        "b/scopus.gz": gzip.compress(SCOPUS_CSV.encode()),
        "c.zip": zipped({"sheet": saved(WOS_FRAME.write_excel), "table": saved(PLAIN.write_parquet)}),
        "__MACOSX/a.txt": WOS_TEXT.encode(),
        "picture": PICTURE,
    }
    got = read(written(tmp_path, compress(pack(members)), "in/all"))
    assert got["title"] == [FIRST, SECOND] * 4
    assert set(got.skipped) == {"all/__MACOSX/a.txt", "all/picture"}
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["all", "in"]


def test_strays_are_skipped_and_named(tmp_path):
    strays = {
        "README": "Like this:\n\n" + ris(),
        "notes.txt": "The columns are\nid, year, title, abstract\nand so on.\nThat is all",
        ".DS_Store": b"\0\0\0\1Bud1",
        "empty.csv": "",
        "picture.txt": PICTURE,
        "paper.pdf": "%PDF-1.4",
        "letter.docx": zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<a/>"}),
        "labels.csv": "level,id,label\ntheme,1,Clocks\n",
        "shares.csv": "level,id,year,share\ntheme,1,2001,0.5\n",
        "about.json": '{\n "title": "My data"\n}',
        "run.json": '{"tool": "another"}',
        "in/run.json": "{}",
        "settings.json": '{"broken": ',
    }
    for name, content in {**strays, "old/run.json": RUN, "old/papers.csv": TABLE, "in/a": WOS_TEXT}.items():
        written(tmp_path, content, name)
    (tmp_path / "in" / "loop").symlink_to(tmp_path)
    got = read(tmp_path)
    assert got["title"] == [FIRST, SECOND]
    assert set(got.skipped) == {*strays, "old"}
    assert got.skipped["old"] == "an earlier study"


def test_names_are_relative_distinct_and_in_order(tmp_path):
    a, b = (written(tmp_path, WOS_TEXT, f"{folder}/savedrecs.txt") for folder in "ab")
    for inputs in ([a, b], [b.parent, a.parent, b], [tmp_path]):
        assert [source.name for source in find_inputs(inputs)] == ["a/savedrecs.txt", "b/savedrecs.txt"]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "is empty"),
        (PICTURE, "is binary"),
        ("Dear reader,\nhello.", "is not a known export"),
        ("year,title\n", "holds no records"),
        ("year,title\n,A\nsoon,B\n", "no record has a year"),
        ("year,title\n2001\n", "Line 2: 1 cells where 2"),
        (zipped({"picture": PICTURE}), "holds no export"),
        (zipped({}), "holds no export"),
    ],
    ids=range(8),
)
def test_a_named_file_that_gives_nothing_is_refused(tmp_path, content, problem):
    with pytest.raises(ThemelineError, match=rf"^bad\.csv.*{problem}"):
        read(written(tmp_path, content, "bad.csv"))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("id,title\n1,A\n", 'no column called "year"'),
        ('{"title": "A"}\n', 'no column called "year"'),
        ("year,title,Year\n2001,A,2002\n", 'two columns called "year"'),
        (gzip.compress(TABLE)[:2000], "truncated"),
        (gzip.compress(TABLE)[:-8] + bytes(8), "damaged"),
        (zipped({"a": TABLE})[:2000], "truncated"),
        (tarred({"a": TABLE})[:2000], "truncated"),
        (tarred({"a": b"year,title\n2001,A\n", "b": TABLE})[:1100], "truncated"),
        (saved(PLAIN.write_parquet)[:-20], "truncated"),
        (saved(WOS_FRAME.write_excel)[:-200], "truncated"),
    ],
    ids=range(10),
)
def test_a_damaged_or_yearless_export_stops_the_reading_of_its_folder(tmp_path, content, problem):
    with pytest.raises(ThemelineError, match=rf"^bad\.csv.*{problem}"):
        read(written(tmp_path, content, "bad.csv").parent)


def test_what_is_no_input(tmp_path):
    written(tmp_path, RUN, "study/run.json")
    for wrong, problem in (
        (tmp_path / "gone", "does not exist"),
        (tmp_path / "study", "is a study"),
        (3, "not int"),
    ):
        with pytest.raises(ThemelineError, match=problem):
            find_inputs(wrong)


@pytest.mark.parametrize("format", ["plain CSV", "plain JSONL", "plain JSON", "RIS", "BibTeX", "PubMed XML"])
@pytest.mark.parametrize("size", [6000, 60_000])
def test_the_limit_on_a_record(tmp_path, monkeypatch, format, size):
    monkeypatch.setattr(limits, "PIECE", 2000)
    monkeypatch.setattr(limits, "RECORD", 5000)
    with pytest.raises(ThemelineError, match=r"export: the record at line \d+ is larger than the limit"):
        read(written(tmp_path, SAMPLES[format][0].replace("keep time", "x" * size)))


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a": content})])
def test_the_limit_on_expansion(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE", 1000)
    assert read(written(tmp_path, pack(TABLE))).records.height == 2000
    with pytest.raises(ThemelineError, match="export expands beyond the limit"):
        read(written(tmp_path, pack(b"year,title\n" + b"2001,A\n" * 100_000)))


def test_the_limit_on_packing(tmp_path):
    content = TABLE
    for _ in range(limits.PACKING_DEPTH):
        content = zipped({"a": content})
    assert read(written(tmp_path, content)).records.height == 2000
    with pytest.raises(ThemelineError, match="layers deep"):
        read(written(tmp_path, zipped({"a": content})))


def test_the_limit_on_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REFUSALS", 10)
    for text in ("year,title\n" + "2001\n" * 50, '{"year": 2001, "title": "A"}\n' + "x\n" * 50):
        with pytest.raises(ThemelineError, match="export: most records"):
            read(written(tmp_path, text))


def test_the_limits_on_nesting(tmp_path):
    deep = '{"year": 2001, "title": "A", "x": ' + "[" * 50_000 + "]" * 50_000 + "}"
    for text in (f"[{deep}]", deep, "[" * 50_000):
        with pytest.raises(ThemelineError, match="export is nested deeper than the limit"):
            read(written(tmp_path, text))
    got = read(written(tmp_path, deep + '\n{"year": 2002, "title": "B"}\n'))
    assert (got["title"], "nested deeper" in got.refused[1]) == (["B"], True)
    got = read(written(tmp_path, PUBMED.replace("<i>sand fleas</i>", "<i>" * 300 + "</i>" * 300)))
    assert (got["title"], "nested deeper" in got.refused[3]) == ([SECOND], True)


@pytest.mark.parametrize("text", [PUBMED.partition("\n")[2], JATS], ids=["PubMed", "JATS"])
def test_xml_entities_are_not_resolved(tmp_path, text):
    secret = written(tmp_path, "Secret", "secret.txt").as_uri()
    doctype = f'<!DOCTYPE x SYSTEM "{secret}" [<!ENTITY outer SYSTEM "{secret}"><!ENTITY inner "Secret">]>'
    got = read(written(tmp_path, doctype + text.replace("Lunar", "&outer;&inner;Lunar")))
    assert got["title"] == [FIRST, SECOND]
