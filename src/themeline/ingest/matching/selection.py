"""Narrows the input to the records that may belong to a selected paper, before any is held in memory."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.core.runtime import map_tasks
from themeline.ingest.matching.keys import IDENTIFIERS
from themeline.ingest.matching.pairs import BLOCK_LIMIT
from themeline.ingest.matching.spool import Spool, flush, parts


def candidates(spools: Sequence[Spool], seed: pl.Expr) -> pl.Series:
    """The numbers of the records that pass `seed`, and of those that may be merged with them, ascending.

    The latter share a key with the former, or an identifier or a title with one that does. The spools are
    read a part at a time, so memory grows with the selection and not with the input.
    """

    def rows(kind: str, test: pl.Expr, *columns: str) -> pl.DataFrame:
        return pl.concat(part.filter(test).select(columns).collect() for part in parts(spools, kind))

    found = rows("records", seed, "record")["record"]
    for usable in (pl.lit(True), pl.col("by").is_in([*IDENTIFIERS, "whole"])):
        keys = rows("keys", pl.col("record").is_in(found.implode()) & usable, "key")["key"].unique()
        sharing = pl.concat(
            part.filter(pl.col("key").is_in(keys.implode())).group_by("key").head(BLOCK_LIMIT + 1).collect()
            for part in parts(spools, "keys")
        )
        # A common key joins nothing. Of a placeholder id's records, enough come along to show it for one.
        sharing = sharing.filter((pl.len().over("key") <= BLOCK_LIMIT) | pl.col("by").is_in(IDENTIFIERS))
        found = pl.concat([found, sharing.group_by("key").head(BLOCK_LIMIT + 1)["record"]]).unique()
    return found.sort()


def narrowed(spools: Sequence[Spool], records: pl.Series) -> list[Spool]:
    """New spools with these records alone, given by ascending number. The others count as filtered."""
    starts = np.cumsum([0, *(spool.records for spool in spools)])
    shares = np.split(records.to_numpy(), np.searchsorted(records.to_numpy(), starts[1:-1]))
    tasks = [(spool, share - start) for spool, share, start in zip(spools, shares, starts, strict=False)]
    return list(map_tasks(_narrowed, tasks, "Selecting"))


def _narrowed(task: tuple[Spool, NDArray[np.integer]]) -> Spool:
    old, kept = task[0], pl.Series(task[1], dtype=pl.Int32)
    spool = Spool(Path(tempfile.mkdtemp(dir=old.folder.parent)), skipped=old.skipped, records=kept.len())
    by_file: Counter[int] = Counter()
    for part in sorted({path.name[-6:] for path in old.folder.iterdir()}):
        tables: dict[str, pl.DataFrame] = {}
        for kind in ("records", "texts", "bylines", "ids", "entries", "spellings", "edges"):
            if (path := old.folder / f"{kind}-{part}").exists():
                table = pl.scan_ipc(path, glob=False)
                if kind == "spellings":
                    table = table.join(tables["entries"].lazy(), on="spelling", how="semi")
                elif kind != "edges":
                    table = table.filter(pl.col("record").is_in(kept.implode())).with_columns(
                        record=pl.lit(kept).search_sorted(pl.col("record")).cast(pl.Int32)
                    )
                tables[kind] = table.collect()
        by_file.update(tables["records"]["file"] if "records" in tables else ())
        spool.links += sum(tables[kind].height for kind in ("ids", "entries", "edges") if kind in tables)
        flush({kind: [table] for kind, table in tables.items()}, spool.folder, int(part))
    spool.files = [
        replace(file, records=by_file[number], filtered=file.filtered + file.records - by_file[number])
        for number, file in enumerate(old.files)
    ]
    return spool
