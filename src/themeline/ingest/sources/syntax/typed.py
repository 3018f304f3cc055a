"""Tables whose cells need no parsing: data frames, Parquet files and workbooks."""

from collections.abc import Iterator, Sequence

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.ingest.sources import limits
from themeline.ingest.sources.document import Document
from themeline.ingest.sources.syntax.delimited import HEADER_WITHIN
from themeline.ingest.sources.syntax.layout import Layout, Table, find_header, layout_of, normal

_SAMPLE = 256  # rows, to judge how many make a batch


def read_frame(
    name: str, frame: pl.LazyFrame, layouts: Sequence[Layout], notation: str = "data frame"
) -> Table | None:
    header = frame.collect_schema().names()
    if not (layout := layout_of(header, layouts)):
        return None
    wanted = layout.wanted(name, header)
    return Table(notation, layout, set(map(normal, header)), _batches(name, frame, wanted))


def read_parquet(document: Document, layouts: Sequence[Layout]) -> Table | None:
    try:
        frame = pl.scan_parquet(document.path or document.whole(), glob=False, hive_partitioning=False)
        return read_frame(document.name, frame, layouts, "Parquet")
    except (pl.exceptions.PolarsError, OSError) as error:
        raise _damaged(document.name, error) from error


def read_sheets(document: Document, layouts: Sequence[Layout]) -> Iterator[Table]:
    """Every sheet with a known header, so one workbook can hold both papers and citations."""
    import fastexcel

    try:
        book = fastexcel.read_excel(document.whole())
    except fastexcel.FastExcelError as error:
        if "Workbook".encode("utf-16-le") in document.head or b"xl/" in document.head:
            raise _damaged(document.name, error) from error
        return  # another kind of office document
    for name in book.sheet_names:
        try:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        except fastexcel.FastExcelError as error:
            raise _damaged(document.name, error) from error
        top = [[cell or "" for cell in row] for row in sheet.head(HEADER_WITHIN).iter_rows()]
        if found := find_header(top, layouts):
            row, layout = found
            wanted = layout.wanted(document.name, top[row])
            filled = pl.any_horizontal(pl.all().str.strip_chars() != "") & (pl.int_range(pl.len()) > row)
            columns = (pl.nth(place).alias(column) for place, column in wanted.items())
            rows = sheet.select(*columns, line=pl.int_range(pl.len()) + 1).filter(
                sheet.select(filled).to_series()
            )
            yield Table("Excel", layout, set(map(normal, top[row])), iter([rows]))
        elif top:
            document.note(f'The sheet "{name}" holds no papers or citations and was skipped.')


def _batches(name: str, frame: pl.LazyFrame, wanted: dict[int, str]) -> Iterator[pl.DataFrame]:
    line = 1
    frame = frame.select(pl.nth(place).alias(column) for place, column in wanted.items())
    try:
        size = int(frame.head(_SAMPLE).collect().estimated_size()) // _SAMPLE + 16
        empty = frame.clear().collect()
        yield empty.with_columns(line=pl.lit(line, pl.Int64))
        for rows in frame.collect_batches(chunk_size=max(1, 2 * limits.PIECE // size)):
            yield rows.with_columns(line=pl.int_range(line, line + rows.height))
            line += rows.height
    except (pl.exceptions.PolarsError, OSError) as error:
        raise _damaged(name, error) from error


def _damaged(name: str, error: Exception) -> ThemelineError:
    cause = str(error).partition("\n")[0]
    return ThemelineError(f"{name} is truncated or damaged ({cause}). Download or save it again.")
