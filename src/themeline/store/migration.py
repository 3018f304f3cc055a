"""Brings a study of an earlier format up to date as it is opened. Its folder changes only on saving."""

from typing import Any

import polars as pl

from themeline.core.options import Options

Lazy = dict[str, pl.LazyFrame]


def migrated_record(record: dict[str, Any]) -> dict[str, Any]:
    """A run.json of format 1, with what format 2 adds."""
    has_papers, is_analysed = "papers" in record["tables"], "notes" in record["tables"]
    return record | {
        "kind": "import" if not is_analysed else "analysis" if has_papers else "model",
        "example": "synthetic" if record["synthetic"] else None,
        # Format 1 set no paper aside.
        "selection": record["selection"] | {"keep_all": True},
        "account": record["account"] | {"excluded": {}} if has_papers else {},
    }


def migrated_tables(tables: Lazy, options: Options) -> Lazy:
    """The tables with null in each column that they lack, and the new tables that follow from them."""
    from themeline.analyses import declared, in_order

    tables = {name: declared()[name].filled(table) for name, table in tables.items()}
    for analysis in in_order(tables):
        made = analysis.compute({need: tables[need].collect() for need in analysis.needs}, options)
        tables |= {table.name: made[table.name].lazy() for table in analysis.tables if table.saved}
    return tables
