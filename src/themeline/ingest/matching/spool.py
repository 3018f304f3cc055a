"""Batches wait on disk between reading and matching, so that no input has to fit in memory."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from themeline.core.corpus import TEXT
from themeline.ingest.sources import Input, Skipped, read_input
from themeline.ingest.sources.batch import EDGES, RECORDS, REFERENCES, Batch, Refusal

FIELDS = [name for name in REFERENCES if name != "record"]
SHOWN_REFUSALS = 100
_PART_BYTES = 64 << 20


@dataclass
class FileLog:
    """What one file held."""

    name: str
    format: str
    plain: bool
    records: int = 0
    references: int = 0
    edges: int = 0
    filtered: int = 0
    refused: list[Refusal] = field(default_factory=list)
    refused_count: int = 0
    notes: list[str] = field(default_factory=list)


@dataclass
class Spool:
    """One input, read. Its tables number records and files from zero."""

    folder: Path
    files: list[FileLog] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    records: int = 0


def spool_input(folder: Path, where: pl.Expr | None, source: Input) -> Spool:
    """Reads the input into a new folder, so that a second run cannot disturb the first."""
    spool = Spool(Path(tempfile.mkdtemp(dir=folder)))
    waiting: dict[str, list[pl.DataFrame]] = defaultdict(list)
    size = parts = 0
    for name, batch in read_input(source, where):
        if isinstance(batch, Skipped):
            spool.skipped.append((name, batch.reason))
            continue
        if not spool.files or spool.files[-1].name != name:
            spool.files.append(FileLog(name, batch.format, batch.plain))
        _log(spool.files[-1], batch)
        for kind, table in _tables(batch, spool.records, len(spool.files) - 1).items():
            waiting[kind].append(table)
            size += int(table.estimated_size())
        spool.records += batch.records.height
        if size > _PART_BYTES:
            _flush(waiting, spool.folder, parts)
            size, parts = 0, parts + 1
    _flush(waiting, spool.folder, parts)
    return spool


def parts(spools: Sequence[Spool], kind: str) -> Iterator[pl.LazyFrame]:
    """The tables of one kind, an empty one first, with records and files numbered through all inputs."""
    empty = _tables(Batch(""), 0, 0)[kind]
    yield empty.lazy()
    first = {"record": 0, "file": 0}
    for spool in spools:
        for path in sorted(spool.folder.glob(f"{kind}-*")):
            shifted = (pl.col(name) + start for name, start in first.items() if name in empty)
            yield pl.scan_ipc(path, glob=False).with_columns(shifted)
        first = {"record": first["record"] + spool.records, "file": first["file"] + len(spool.files)}


def _log(log: FileLog, batch: Batch) -> None:
    log.records += batch.records.height
    log.references += batch.references.height
    log.edges += batch.edges.height
    log.filtered += batch.filtered
    log.refused += batch.refused[: SHOWN_REFUSALS - len(log.refused)]
    log.refused_count += len(batch.refused)
    log.notes += [note for note in batch.notes if note not in log.notes]


def _tables(batch: Batch, first: int, file: int) -> dict[str, pl.DataFrame]:
    """The batch by kind. References that are mere ids are kept apart, as they need no matching."""
    given = batch.references
    references = given.select(
        (pl.col(name) if name in given else pl.lit(None)).cast(kind).alias(name)
        for name, kind in REFERENCES.items()
    )
    records = batch.records.select(RECORDS.names()).cast(RECORDS)
    bare = pl.col("id").is_not_null() & pl.all_horizontal(pl.exclude("record", "id").is_null())
    bare_rows = references.select(bare).to_series()
    spelled = references.filter(~bare_rows).with_columns(spelling=pl.struct(FIELDS).hash())
    record, in_file = pl.col("record") + first, pl.lit(file, pl.Int32).alias("file")
    numbers = pl.int_range(first, first + pl.len(), dtype=pl.Int32).alias("record")
    return {
        "records": records.select(
            pl.exclude(TEXT.names()),
            in_file,
            plain=pl.lit(batch.plain),
            size=pl.sum_horizontal(pl.col(TEXT.names()).str.len_bytes()),
            abstract=pl.when(pl.col("abstract").is_not_null()).then(pl.col("abstract").hash()),
            content=_content(records, references),
        ),
        "texts": records.select(numbers, *TEXT).filter(pl.any_horizontal(pl.col(TEXT.names()).is_not_null())),
        "ids": references.filter(bare_rows).select(record, "id"),
        "entries": spelled.select(record, "spelling"),
        "spellings": spelled.drop("record").unique("spelling"),
        "edges": batch.edges.select(EDGES.names()).cast(EDGES).with_columns(in_file),
    }


def _content(records: pl.DataFrame, references: pl.DataFrame) -> pl.Series:
    """A hash of all that a record says. It puts like records without ids in a fixed order."""
    if not records["id"].has_nulls():
        return pl.zeros(records.height, pl.UInt64, eager=True)
    hashes = records.drop("line").hash_rows().to_numpy(writable=True)
    np.add.at(hashes, references["record"].to_numpy(), references.drop("record").hash_rows().to_numpy())
    return pl.Series(hashes)


def _flush(waiting: dict[str, list[pl.DataFrame]], folder: Path, part: int) -> None:
    while waiting:
        kind, tables = waiting.popitem()
        if (table := pl.concat(tables)).height:
            table.write_ipc(folder / f"{kind}-{part:06}", compression="lz4")
