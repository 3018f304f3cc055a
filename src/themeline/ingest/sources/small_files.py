"""The user's own small files, such as a thesaurus, read as tolerantly as any input."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.ingest.sources.document import StrayError
from themeline.ingest.sources.draft import Draft
from themeline.ingest.sources.inputs import Input
from themeline.ingest.sources.recognition import tables
from themeline.ingest.sources.syntax.layout import Layout, normal
from themeline.ingest.sources.unpacking import documents


def read_text(path: Path) -> str:
    """A text file's content, with every line end as a line feed."""
    return "".join(block for document in documents(Input(str(path), path)) for block in document.blocks())


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> pl.DataFrame:
    """`line` and the named columns as text, from CSV, TSV, Excel, Parquet or JSON. Empty cells are null.

    Raises:
        ThemelineError: If a required column is missing or a row is damaged.
    """
    columns = {name: (normal(name),) for name in (*required, *optional)}
    layout = Layout(lambda names: names >= set(map(normal, required)), columns, lambda rows: Draft("", rows))
    wanted = f"a table with the columns {', '.join(required)}"
    try:
        found = (
            table for document in documents(Input(str(path), path)) for table in tables(document, [layout])
        )
        batches = [layout.fields(rows) for table in found for rows in table.batches]
    except StrayError as stray:
        raise ThemelineError(f"{path} is {stray}. It should be {wanted}.") from None
    if not batches:
        raise ThemelineError(f"{path} is not {wanted}. Check its header.")
    rows = pl.concat(batches)
    if (damaged := rows.drop_nulls("fault")).height:
        raise ThemelineError(f"{path}, line {damaged['line'][0]}: {damaged['fault'][0]}. Mend that row.")
    return rows.drop("fault").with_columns(pl.col(pl.String).str.strip_chars().replace("", None))
