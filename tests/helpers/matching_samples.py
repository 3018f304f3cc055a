"""Small exports for the tests of matching."""

import tempfile
from pathlib import Path

import polars as pl

from themeline.ingest.origin import Selection
from themeline.ingest.reading import read
from themeline.ingest.sources import find_inputs


def read_all(folder, *inputs, check=None, **selection):
    folder = Path(tempfile.mkdtemp(dir=folder))
    return read(find_inputs(inputs), folder=folder, selection=Selection(**selection), check=check)


def wos(path, *records):
    """Web of Science plain text. A record is a dict by tag, in which a list gives one line an item."""
    lines = ["FN Clarivate Analytics Web of Science", "VR 1.0"]
    for record in records:
        for tag, value in {"PT": "J", **record}.items():
            lines.append(f"{tag} " + "\n   ".join(value if isinstance(value, list) else [str(value)]))
        lines += ["ER", ""]
    path.write_text("\n".join([*lines, "EF", ""]), encoding="utf-8")
    return path


def scopus(path, *records):
    columns = ["Authors", "Title", "Year", "Source title", "Volume", "Page start", "DOI", "Abstract"]
    columns += ["Author Keywords", "References", "Source", "EID"]
    rows = [{"Source": "Scopus", **{name: str(value) for name, value in row.items()}} for row in records]
    pl.DataFrame(rows, schema=dict.fromkeys(columns, pl.String)).write_csv(path)
    return path


def tables_of(corpus):
    return {name: table.collect().rows() for name, table in corpus.tables().items()}
