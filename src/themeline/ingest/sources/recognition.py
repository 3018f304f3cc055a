"""Finds a document's format by its content."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.ingest.sources.attachments import with_files
from themeline.ingest.sources.document import Document, StrayError
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.formats import LAYOUTS, READERS, plain
from themeline.ingest.sources.syntax.delimited import read_delimited
from themeline.ingest.sources.syntax.json_records import is_json, read_json
from themeline.ingest.sources.syntax.layout import Layout, Table
from themeline.ingest.sources.syntax.typed import read_frame, read_parquet, read_sheets

_EXCEL_CELL = 32_767


def drafts(document: Document) -> Iterator[Draft]:
    """The document's records, whatever its format."""
    if found := _in_own_notation(document):
        yield from found
        return
    known = False
    for table in tables(document, (*LAYOUTS, plain.YEARLESS)):
        if table.layout is plain.YEARLESS:
            _refuse_yearless(document, table)
            continue
        known = True
        for field, column in table.layout.overlooked(table.names):
            name = table.layout.columns[field][0].partition(".")[0]
            document.note(f'The column "{column}" was not used. If it holds the {field}, call it "{name}".')
        for rows in map(table.layout.fields, table.batches):
            _note_full_cells(document, rows)
            for part in with_files(document, rows):
                draft = table.layout.draft(part)
                yield replace(draft, format=f"{draft.format} {table.notation}")
    if not known:
        raise StrayError(
            "not a known export, nor a table with the columns year and title, or citing and cited"
        )


def tables(document: Document, layouts: Sequence[Layout]) -> Iterator[Table]:
    """The tables with one of these layouts: one, or one a sheet."""
    if (frame := document.origin.frame) is not None:
        table = read_frame(document.name, frame.lazy(), layouts)
    elif document.head.startswith(b"PAR1"):
        table = read_parquet(document, layouts)
    elif document.head.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        yield from read_sheets(document, layouts)
        return
    elif document.head.startswith(b"%PDF-"):
        raise StrayError("a PDF that no table names in a column called file")
    elif document.is_binary:
        raise StrayError("binary, of no known format")
    elif not document.opening.strip() and len(document.head) < 4096:
        raise StrayError("empty")
    elif is_json(document):
        table = read_json(document, layouts)
    else:
        table = read_delimited(document, layouts)
    if table:
        yield table


def _in_own_notation(document: Document) -> Iterator[Draft] | None:
    if document.head.startswith((b"PAR1", b"PK\3\4", b"%PDF-")) or document.is_binary:
        return None
    return next(filter(None, (read(document) for read in READERS)), None)


def _refuse_yearless(document: Document, table: Table) -> None:
    """Skipping such a table would lose papers. Prose and settings that merely say "title" may go."""
    titles = 0
    for rows in map(table.layout.fields, table.batches):
        titles += rows["title"].count() - rows["fault"].count()
        if titles > (table.notation == "JSON"):
            raise ThemelineError(
                f'{document.name} has titles but no column called "year". Add the year of each paper, '
                "or leave the file out."
            )


def _note_full_cells(document: Document, rows: pl.DataFrame) -> None:
    if rows.schema.get("references") == pl.String:
        cells = rows["references"].filter(rows["references"].str.len_bytes() > _EXCEL_CELL - 10)
        if cells.str.len_chars().is_between(_EXCEL_CELL - 10, _EXCEL_CELL).any():
            document.note(
                f"Some reference lists stop at {_EXCEL_CELL:,} characters, where Excel cuts a cell short. "
                "Use an export that has not passed through Excel."
            )
