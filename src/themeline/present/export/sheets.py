"""All tables, as CSV files or as one workbook."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from warnings import warn

import polars as pl
import polars.selectors as cs

from themeline.core.errors import ThemelineWarning
from themeline.core.runtime import steps
from themeline.core.spreadsheet import flat, for_csv
from themeline.core.wording import counted
from themeline.present.export.latest import has_themes, last_snapshot, papers_with_themes
from themeline.store.data import StudyData

_MOST_ROWS, _MOST_CHARACTERS = 1_048_575, 32_767
_FIRST = ("papers", "themes", "areas", "concepts", "concept_links")


def _tables(study: StudyData) -> dict[str, pl.LazyFrame]:
    names = [name for name in dict.fromkeys([*_FIRST, *study.names]) if name in study]
    tables = {name: papers_with_themes(study) if name == "papers" else study.scan(name) for name in names}
    if "findings" in tables:
        tables["findings"] = study.stated_findings().with_columns(text="sentence").drop("sentence").lazy()
    if "finding_counts" in tables:
        # These are places in the sentences before the names were put in.
        tables["finding_counts"] = tables["finding_counts"].drop("start", "stop")
    if "origins" in tables and has_themes(study):
        labels = dict(last_snapshot(study, "themes").select("theme", "label").collect().rows())
        named = pl.col("theme", "origin").replace_strict(labels, return_dtype=pl.String).name.suffix("_label")
        tables["origins"] = tables["origins"].with_columns(named)
    return tables


def write_csv(study: StudyData, folder: Path) -> None:
    for name, table in steps(list(_tables(study).items()), "Writing tables"):
        # Without the byte order mark, Excel garbles every accent.
        for_csv(table).sink_csv(folder / f"{name}.csv", include_bom=True)


def write_xlsx(study: StudyData, folder: Path) -> None:
    from xlsxwriter import Workbook

    tables = _tables(study)
    rows = {name: table.select(pl.len()).collect().item() for name, table in tables.items()}
    fitting = {name: flat(table) for name, table in tables.items() if rows[name] <= _MOST_ROWS}
    lost = {name: "left out, as it is too long for a sheet" for name in tables if name not in fitting}
    for name, table in fitting.items():
        too_long = (cs.string().str.len_chars() > _MOST_CHARACTERS).sum()
        if cut := table.select(pl.sum_horizontal(too_long, 0)).collect().item():
            lost[name] = f"{counted(cut, 'cell')} cut at Excel's limit of {_MOST_CHARACTERS:,} characters"
    remarks = {name: f"{loss}: export it as csv to have it whole" for name, loss in lost.items()}
    contents = pl.LazyFrame(
        [(name, count, remarks.get(name)) for name, count in rows.items()],
        {"table": pl.String, "rows": pl.Int64, "note": pl.String},
        orient="row",
    )
    # Its working files go where they are cleared away, whatever happens.
    with TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        settings = {"constant_memory": True, "nan_inf_to_errors": True, "use_zip64": True, "tmpdir": scratch}
        # Packed in memory: a zip file that meets a full disk complains again as it is collected.
        book = Workbook(packed := BytesIO(), settings)
        bold = book.add_format({"bold": True})
        for name, table in steps([("contents", contents), *fitting.items()], "Writing sheets"):
            _fill(book.add_worksheet(name), table.collect(), bold)
        book.close()
    (folder / "study.xlsx").write_bytes(packed.getbuffer())
    for name, remark in remarks.items():
        warn(f"In study.xlsx, {name}: {remark}.", ThemelineWarning, stacklevel=4)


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
