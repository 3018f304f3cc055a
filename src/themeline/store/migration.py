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
    """The tables with null in each column that they lack, and the new tables that follow from them.

    A table or a column that is no longer made stays as it was saved.
    """
    from themeline.analyses import declared, in_order

    known = declared()
    tables = {name: known[name].filled(table) if name in known else table for name, table in tables.items()}
    named = (tables[name].select("id") for name in ("papers", "works") if name in tables)
    ids = pl.concat([pl.LazyFrame(schema={"id": pl.String}), *named]).collect().to_series()
    positions = pl.int_range(len(ids), dtype=pl.Int32, eager=True)

    def translated(table: pl.LazyFrame, name: str, old: pl.Series, new: pl.Series) -> pl.LazyFrame:
        return table.with_columns(pl.col(known[name].ids).replace_strict(old, new, return_dtype=new.dtype))

    for analysis in in_order(tables):
        needs = {need: translated(tables[need], need, ids, positions).collect() for need in analysis.needs}
        for name, table in analysis.compute(needs, options).items():
            tables.setdefault(name, translated(table.lazy(), name, positions, ids))
    return {name: table for name, table in tables.items() if name not in known or known[name].saved}
