"""Text comes out right, or with a message."""

from contextlib import nullcontext

import pytest
from source_samples import read, written

from themeline.core.errors import ThemelineError, ThemelineWarning
from themeline.ingest.sources import limits
from themeline.ingest.sources.small_files import read_cells, read_text

PHRASES = [
    ("utf-8", "TNFα in mice"),
    ("utf-8", "µ"),
    ("utf-16", "TNFα in 海"),
    ("cp1252", "Poincaré maps"),
    ("cp1252", "naïve Bayes"),
    ("cp1252", "Children’s “health” – a review"),
    ("cp1250", "Sieci neuronowe i złożoność"),
    ("cp1250", "Řízení rizik"),
    ("cp1251", "Нейронные сети"),
    ("gbk", "神经网络"),
    ("cp932", "潮汐リズムの研究"),
]
ENGLISH = "id,year,title\r\n" + "".join(f"p{n},2001,Notes on shore life\r\n" for n in range(300))


@pytest.mark.parametrize(("encoding", "phrase"), PHRASES)
@pytest.mark.parametrize("piece", [2000, limits.PIECE])
def test_one_late_phrase_among_english(tmp_path, monkeypatch, encoding, phrase, piece):
    monkeypatch.setattr(limits, "PIECE", piece)
    path = written(tmp_path, f"{ENGLISH}z,2002,{phrase}\r\n".encode(encoding))
    got = read(path)
    assert (len(got["title"]), got["title"][-1]) == (301, phrase)
    assert ("save the file as UTF-8" in got.notes) == (not encoding.startswith("utf"))
    with nullcontext() if encoding.startswith("utf") else pytest.warns(ThemelineWarning, match="Read as"):
        assert read_cells(path)[-1] == ["z", "2002", phrase]


@pytest.mark.parametrize("piece", [2000, limits.PIECE])
def test_a_stray_byte_in_utf8_is_reported_with_its_line(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(limits, "PIECE", piece)
    text = ENGLISH.replace("Notes", "Größe", 1).encode() + b"z,2002,Poincar\xe9 maps\r\n"
    got = read(written(tmp_path, text))
    assert got["title"][0] == "Größe on shore life"
    assert "first at line 302" in got.notes
    with pytest.raises(ThemelineError, match="line 302: a character cannot be read"):
        read_text(tmp_path / "export")


def test_an_accent_as_the_last_byte(tmp_path):
    with pytest.warns(ThemelineWarning, match="If “Poincaré” looks wrong"):
        assert read_text(written(tmp_path, b"Poincar\xe9")) == "Poincaré"


def test_a_small_file_keeps_its_no_break_spaces(tmp_path):
    assert read_cells(written(tmp_path, "a,b\u00a0c\n")) == [["a", "b\u00a0c"]]
