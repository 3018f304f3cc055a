"""Abstracts and full texts in the papers' order, by way of the disk if they are many."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from themeline.core.corpus import TEXT
from themeline.ingest.matching.spool import Spool, parts

BUCKET_BYTES = 128 << 20
_ROW_BYTES = 40


def ordered_texts(spools: Sequence[Spool], records: pl.DataFrame, folder: Path) -> Iterator[pl.DataFrame]:
    """One row for each paper, with the longest abstract and the longest text of its records."""
    paper = records["paper"]
    sizes = np.bincount(paper.to_numpy(), records["size"].to_numpy() + _ROW_BYTES)
    buckets = pl.Series("bucket", (sizes.cumsum() - sizes) // BUCKET_BYTES).cast(pl.Int32)
    tables = (part.collect() for part in parts(spools, "texts"))
    tables = (table.with_columns(paper.gather(table["record"])).drop("record") for table in tables)
    if not buckets[-1]:
        yield _longest(pl.concat(tables), 0, len(sizes))
        return
    schema = pl.Schema({**TEXT, "paper": pl.Int32()})
    for number, table in enumerate(_in_heaps(tables)):
        shares = table.with_columns(buckets.gather(table["paper"])).partition_by(
            "bucket", as_dict=True, include_key=False
        )
        for (bucket,), share in shares.items():
            share.write_ipc(folder / f"bucket-{bucket}-{number}", compression="lz4")
    start = 0
    for count, bucket in buckets.rle().struct.unnest().rows():
        saved = [pl.scan_ipc(path, glob=False).collect() for path in folder.glob(f"bucket-{bucket}-*")]
        yield _longest(pl.concat([schema.to_frame(), *saved]), start, start + count)
        start += count


def _in_heaps(tables: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Joins small tables, or many small inputs would each leave a file in every bucket."""
    heap: list[pl.DataFrame] = []
    size = 0.0
    for table in tables:
        if size > BUCKET_BYTES:
            yield pl.concat(heap)
            heap, size = [], 0
        heap.append(table)
        size += table.estimated_size()
    yield pl.concat(heap)


def _longest(texts: pl.DataFrame, start: int, stop: int) -> pl.DataFrame:
    papers = pl.DataFrame({"paper": np.arange(start, stop, dtype=np.int32)})
    for name in TEXT:
        given = texts.select("paper", name).drop_nulls()
        if given["paper"].is_duplicated().any():
            given = given.sort(pl.col(name).str.len_bytes(), name).unique("paper", keep="last")
        papers = papers.join(given, on="paper", how="left", maintain_order="left")
    return papers.drop("paper")
