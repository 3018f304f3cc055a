"""CSV and its kin. A row with too many or too few cells is refused, never read shifted.

Polars reads a piece whose every line is one sound row. It cannot say which row is ragged, so any other
piece goes through the `csv` module.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from themeline.ingest.sources import limits
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.syntax.layout import Layout, Table, find_header, normal

HEADER_WITHIN = 30  # rows: titles and export details may stand above it

csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.RECORD))


@dataclass(frozen=True)
class _Shape:
    separator: str
    quoted: bool
    width: int
    header: list[str]
    header_line: int
    wanted: dict[int, str]

    @property
    def row(self) -> str:
        """The pattern of a line that is one sound row."""
        between = re.escape(self.separator)
        cell = rf'(?:"(?:[^"]|"")*"|[^"{between}]*)' if self.quoted else rf"[^{between}]*"
        return rf"^{cell}(?:{between}{cell}){{{self.width - 1}}}$"


def read_delimited(document: Document, layouts: Sequence[Layout]) -> Table | None:
    lines = document.opening.split("\n", 200)[:200]
    readings = [
        (number, separator, next(_rows([line[:50_000]], separator, quoted=True, strict=False)))
        for number, line in enumerate(lines[:HEADER_WITHIN], 1)
        for separator in sorted(",\t;|", key=line.count, reverse=True)
        if separator in line and not line.startswith("|")
    ]
    if not (found := find_header([cells for _, _, cells in readings], layouts)):
        return None
    (number, separator, header), layout = readings[found[0]], found[1]
    shape = _shape(document, layout, header, number, separator, lines[number:])
    if shape is None:
        return None
    notation = "TSV" if separator == "\t" else "CSV"
    return Table(notation, layout, set(map(normal, header)), _batches(document, shape))


def _rows(lines: Iterable[str], separator: str, *, quoted: bool, strict: bool) -> Any:
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict)


def _shape(
    document: Document, layout: Layout, header: list[str], line: int, separator: str, sample: list[str]
) -> _Shape | None:
    # Tab-separated files are often written without quoting, and a title may then open with a quote.
    opening = [cell for text in sample for cell in text.split("\t") if cell.startswith('"')]
    wrapped = sum(bool(re.fullmatch(r'"(?:[^"]|"")*"?', cell)) for cell in opening)
    quoted = separator != "\t" or 2 * wrapped >= len(opening)
    rows = [
        row for row in _rows(sample, separator, quoted=quoted, strict=False) if any(row) and row != header
    ]
    widths = Counter(map(len, rows))
    width, names = len(header), [normal(name) for name in header]
    usual = max(widths, key=lambda size: (widths[size], -abs(size - width)), default=width)
    if 2 * widths[usual] >= len(rows) and (surplus := usual - width):
        alike = [row for row in rows if len(row) == usual]
        if not any(names[surplus:] if surplus < 0 else ("".join(row[width:]).strip() for row in alike)):
            # Programs end every row, or the header alone, with a separator too many.
            by_design = surplus < 0 or separator == "\t" or (len(rows) > 1 and not widths[width])
            width = usual if by_design else width
        elif surplus > 0 and layout.spare in names and len(alike) > 2:
            place = names.index(layout.spare)
            header, width = [*header[:place], *[""] * surplus, *header[place:]], width + surplus
            document.note(
                f"Most rows have {surplus} more cells than the header, as when exports are joined by hand. "
                f'The surplus was taken to lie before "{header[place + surplus]}".'
            )
    # Prose may list the columns of a table.
    if line > 1 and 4 * widths[width] < max(1, len(rows)):
        return None
    return _Shape(separator, quoted, width, header, line, layout.wanted(document.name, header))


def _batches(document: Document, shape: _Shape) -> Iterator[pl.DataFrame]:
    unfinished = ""
    for line, text, last in document.pieces():
        if line == 1:
            line, text = (
                shape.header_line + 1,
                "".join(text.split("\n", shape.header_line)[shape.header_line :]),
            )
        line, text, unfinished = line - unfinished.count("\n"), unfinished + text, ""
        if (rows := _sound_rows(text, line, shape)) is None:
            rows, unfinished = _any_rows(document, text, line, shape, last)
        # Files joined by hand repeat their header.
        repeated = (pl.col(name).eq_missing(shape.header[place]) for place, name in shape.wanted.items())
        yield rows.filter(~pl.all_horizontal(repeated))


def _sound_rows(text: str, first: int, shape: _Shape) -> pl.DataFrame | None:
    lines = pl.Series([text.removesuffix("\n")]).str.split("\n").explode()
    filled = lines.str.contains(rf'[^\s"{re.escape(shape.separator)}]')
    if not filled.all():
        lines = lines.filter(filled)
        text = lines.str.join("\n").item()
    if not lines.str.contains(shape.row).all():
        return None
    places = sorted(shape.wanted)
    rows = pl.read_csv(
        text.encode(),
        has_header=False,
        separator=shape.separator,
        quote_char='"' if shape.quoted else None,
        schema={shape.wanted.get(place, f"#{place}"): pl.String for place in range(shape.width)},
        columns=places,
        raise_if_empty=False,
    )
    return rows.with_columns(line=filled.arg_true().cast(pl.Int64) + first, fault=pl.lit(None, pl.String))


def _any_rows(
    document: Document, text: str, first: int, shape: _Shape, last: bool
) -> tuple[pl.DataFrame, str]:
    """The rows of a piece, and the start of one that the next piece will finish."""
    lines = io.StringIO(text, newline="\n").readlines()
    found: list[tuple[object, ...]] = []
    start, unfinished, faults = 0, "", 0
    while start < len(lines):
        if faults > max(limits.REFUSALS, len(found) / 2):
            raise limits.too_damaged(document.name, first + start)
        cells, end = _row_at(lines, start, shape)
        if cells is None and end == len(lines) and not last:
            unfinished = "".join(lines[start:])
            if len(unfinished) > limits.RECORD:
                raise limits.record_too_large(document.name, first + start)
            break
        if cells is not None and _is_filler(cells, shape):
            pass
        elif cells is not None and len(cells) == shape.width:
            found.append((first + start, None, *(cells[place].strip() or None for place in shape.wanted)))
        else:
            if last and _breaks_off(lines, start, end, cells, shape):
                raise document.cut_short(first + start)
            fault = "a quotation mark is out of place"
            if cells is not None:
                fault = f"{len(cells)} cells where {shape.width} belong, so its columns may be shifted"
            found.append((first + start, fault, *[None] * len(shape.wanted)))
            # Lines that will be read again count too, which keeps the work linear.
            faults += 1 + (end - start) // 100
        # A stray quote must not take the following rows with it.
        start = start + 1 if cells is None else end
    schema = {"line": pl.Int64, "fault": pl.String} | dict.fromkeys(shape.wanted.values(), pl.String)
    return pl.DataFrame(found, schema, orient="row"), unfinished


def _is_filler(cells: list[str], shape: _Shape) -> bool:
    return (
        cells == shape.header
        or not "".join(cells).strip()
        or (cells[0].startswith(("```", "©")) and not any(cells[1:]))
    )


def _row_at(lines: list[str], start: int, shape: _Shape) -> tuple[list[str] | None, int]:
    """The cells of a row, or None if its quotes are wrong, and the line before which reading stopped."""

    def reader(strict: bool, stop: int) -> Any:
        rest = map(lines.__getitem__, range(start, stop))
        return _rows(rest, shape.separator, quoted=shape.quoted, strict=strict)

    rows = reader(True, len(lines))
    try:
        return next(rows), start + rows.line_num
    except csv.Error:
        end = start + rows.line_num
    if shape.separator == "\t" and lines[start].count("\t") == shape.width - 1:
        return lines[start].split("\t"), start + 1
    # Text after a closing quote does no harm while the quotes of the line pair up.
    if end == start + 1 and lines[start].count('"') % 2 == 0:
        return next(reader(False, end)), end
    return None, end


def _breaks_off(lines: list[str], start: int, end: int, cells: list[str] | None, shape: _Shape) -> bool:
    """Whether a damaged row is where the file was cut."""
    if end < len(lines):
        return False
    if cells is None:
        return (
            not pl.Series(lines[start + 1 :], dtype=pl.String)
            .str.strip_suffix("\n")
            .str.contains(shape.row)
            .any()
        )
    return len(cells) < shape.width and not lines[-1].endswith("\n")
