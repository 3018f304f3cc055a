"""All tables, as CSV files or as one workbook."""

from pathlib import Path
from typing import Any

import polars as pl

from themeline.core.runtime import steps
from themeline.core.spreadsheet import flat, for_csv
from themeline.present.export.latest import papers_with_themes
from themeline.store.data import StudyData

_MOST_ROWS = 1_048_575
_FIRST = ("papers", "themes", "areas", "concepts", "concept_links")


def _tables(study: StudyData) -> dict[str, pl.LazyFrame]:
    names = [name for name in dict.fromkeys([*_FIRST, *study.names]) if name in study]
    tables = {name: papers_with_themes(study) if name == "papers" else study.scan(name) for name in names}
    if "findings" in tables:
        tables["findings"] = (
            study["findings"].with_columns(text=pl.Series(study.findings_text(), dtype=pl.String)).lazy()
        )
    return tables


def write_csv(study: StudyData, folder: Path) -> None:
    for name, table in steps(list(_tables(study).items()), "Writing tables"):
        # Without the byte order mark, Excel garbles every accent.
        for_csv(table).sink_csv(folder / f"{name}.csv", include_bom=True)


def write_xlsx(study: StudyData, folder: Path) -> None:
    from xlsxwriter import Workbook

    tables = _tables(study)
    rows = {name: table.select(pl.len()).collect().item() for name, table in tables.items()}
    fitting = {name: table for name, table in tables.items() if rows[name] <= _MOST_ROWS}
    too_long = "left out, as it is too long for a sheet: export it as csv"
    contents = pl.LazyFrame(
        [(name, count, None if name in fitting else too_long) for name, count in rows.items()],
        {"table": pl.String, "rows": pl.Int64, "note": pl.String},
        orient="row",
    )
    settings = {"constant_memory": True, "nan_inf_to_errors": True, "use_zip64": True}
    with Workbook(folder / "study.xlsx", settings) as book:
        bold = book.add_format({"bold": True})
        for name, table in steps([("contents", contents), *fitting.items()], "Writing sheets"):
            _fill(book.add_worksheet(name), flat(table).collect(), bold)


def _fill(sheet: Any, table: pl.DataFrame, bold: Any) -> None:
    # The writer takes text between <r> and </r> for its own markup.
    table = table.with_columns(pl.col(pl.String).str.replace("^<r>", " <r>"))
    # Each cell is written by its column's type, so that no text is ever taken for a formula or a link.
    writers = [
        sheet.write_string
        if kind == pl.String
        else sheet.write_boolean
        if kind == pl.Boolean
        else sheet.write_number
        for kind in table.dtypes
    ]
    for column, (name, kind) in enumerate(table.schema.items()):
        sheet.set_column(column, column, 32 if kind == pl.String else max(10, len(name) + 3))
    sheet.write_row(0, 0, table.columns, bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.height, table.width - 1)
    for row, values in enumerate(table.iter_rows(), 1):
        for column, value in enumerate(values):
            if value is not None:
                writers[column](row, column, value)
