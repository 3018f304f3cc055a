"""Narrows the input to the records that may belong to a selected paper, before any is held in memory."""

from collections.abc import Sequence

import polars as pl

from themeline.ingest.matching.keys import IDENTIFIERS
from themeline.ingest.matching.pairs import BLOCK_LIMIT
from themeline.ingest.matching.spool import Spool, parts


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
