"""The user's own small files, such as a thesaurus, read as tolerantly as any input."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from warnings import warn

import polars as pl

from themeline.core.errors import ThemelineError, ThemelineWarning
from themeline.ingest.sources.document import Document, StrayError
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.inputs import Input
from themeline.ingest.sources.recognition import tables
from themeline.ingest.sources.syntax.layout import Layout, normal
from themeline.ingest.sources.unpacking import documents

_STATED = re.compile(r'(?i)"?sep=(.)"?[,;\t]*\n')


def read_text(path: Path) -> str:
    """A text file's content, with every line end as a line feed."""
    text = ""
    for document in documents(Input(str(path), path)):
        if document.is_binary:
            raise ThemelineError(f"{path} is not a text file. Save it as CSV in UTF-8.")
        text += "".join(document.decoded())
        _insist_on_text(document)
    return re.sub(r"\r\n?", "\n", text)


def _insist_on_text(document: Document) -> None:
    if document.damaged_line:
        raise ThemelineError(
            f"{document.name}, line {document.damaged_line}: a character cannot be read. "
            "Mend it, and save the file as UTF-8."
        )
    # These files are in no account, and a guess at their code page must not pass in silence.
    for note in document.notes:
        warn(f"{document.name}: {note}", ThemelineWarning, stacklevel=1)


def read_cells(path: Path) -> list[list[str]]:
    """Every row of a delimited text file as typed. An empty line is an empty row; Excel's `sep=` is none.

    Raises:
        ThemelineError: If a quotation mark is out of place, so that cells cannot be told apart.
    """
    text = read_text(path)
    lines = io.StringIO(text).readlines()
    first = 1 if _STATED.match(text) else 0
    reader = csv.reader(lines[first:], delimiter=separator_of(text), strict=True)
    rows, read = [], 0
    try:
        for row in reader:
            rows.append(row)
            read = reader.line_num
    except csv.Error:
        raise ThemelineError(
            f"{path}, line {first + read + 1}: a quotation mark is out of place. Mend that row."
        ) from None
    return rows


def separator_of(text: str) -> str:
    """The one that Excel's `sep=` states, or else the one that fits best."""
    stated = _STATED.match(text)
    return stated[1] if stated else max(",;\t|", key=lambda mark: _fit(text, mark))


def named_rows(path: Path, required: Sequence[str], lacking: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells, by the header's names. A row may be short: editors strip a closing tab.

    Raises:
        ThemelineError: If a row is too long, or with the words `lacking` if no row has the required names.
    """
    header: list[str] = []
    for line, cells in enumerate(read_cells(path), 1):
        row = [" ".join(cell.split()) for cell in cells]
        if not header:
            names = [cell.lower().replace("_", " ") for cell in row]
            header = names if set(required) <= set(names) else []
        elif any(row[len(header) :]):
            raise ThemelineError(
                f"{path}, line {line}: there are more cells than columns. Check its quotation marks."
            )
        elif any(row):
            yield line, dict(zip(header, row, strict=False))
    if not header:
        raise ThemelineError(f"{path} {lacking}")


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows the separator divides, and how many of them equally."""
    rows = csv.reader(text.split("\n", 200)[:200], delimiter=separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total(), max(widths.values(), default=0)


def read_table(path: Path, required: Sequence[str]) -> pl.DataFrame:
    """`line` and the named columns as text, from CSV, TSV, Excel, Parquet or JSON. Empty cells are null.

    Raises:
        ThemelineError: If a column is missing or a row is damaged.
    """
    columns = {name: (normal(name),) for name in required}
    layout = Layout(lambda names: names >= set(map(normal, required)), columns, lambda rows: Draft("", rows))
    wanted = f"a table with the columns {', '.join(required)}"
    batches = []
    try:
        for document in documents(Input(str(path), path)):
            batches += [layout.fields(rows) for table in tables(document, [layout]) for rows in table.batches]
            _insist_on_text(document)
    except StrayError as stray:
        raise ThemelineError(f"{path} is {stray}. It should be {wanted}.") from None
    if not batches:
        raise ThemelineError(f"{path} is not {wanted}. Check its header.")
    rows = pl.concat(batches)
    if (damaged := rows.drop_nulls("fault")).height:
        raise ThemelineError(f"{path}, line {damaged['line'][0]}: {damaged['fault'][0]}. Mend that row.")
    return rows.drop("fault").with_columns(pl.col(pl.String).str.strip_chars().replace("", None))
