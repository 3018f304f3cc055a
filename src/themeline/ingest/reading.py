"""From inputs to a corpus."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from themeline.core.corpus import Corpus, write_corpus
from themeline.core.runtime import map_tasks, progress
from themeline.ingest.matching.account import account_of, insist_on_papers, notes_on_ids
from themeline.ingest.matching.entries import link_references
from themeline.ingest.matching.papers import merge_records
from themeline.ingest.matching.spool import Spool, parts, spool_input
from themeline.ingest.matching.texts import ordered_texts
from themeline.ingest.matching.works import resolve_spellings
from themeline.ingest.sources import Input


def read(
    inputs: Sequence[Input],
    *,
    folder: Path,
    where: pl.Expr | None = None,
    check: Callable[[int, int], object] | None = None,
) -> Corpus:
    """Reads the inputs, merges duplicate records, resolves references, and stores the corpus.

    Args:
        inputs: What `find_inputs` gave.
        folder: An empty folder for the corpus. On a cluster, the workers must see it too.
        where: A condition on records. Those that fail it are only counted.
        check: Called with the records and references so far, after each input. It may raise.

    Raises:
        ThemelineError: If an input is unusable, or no paper has a year.
    """
    with tempfile.TemporaryDirectory(dir=folder, prefix="spool-", ignore_cleanup_errors=True) as name:
        spools: list[Spool] = []
        count = links = 0
        for spool in map_tasks(partial(spool_input, Path(name).absolute(), where), inputs, "Reading"):
            spools.append(spool)
            count += spool.records
            links += sum(file.references + file.edges for file in spool.files)
            if check:
                check(count, links)
        progress("Merging duplicates")
        records = pl.concat(parts(spools, "records")).collect()
        insist_on_papers(spools, records)
        papers, records = merge_records(records)
        merges = records.filter(pl.col("rule").is_not_null()).select(
            "paper", pl.col("rule").cast(pl.String), pl.col("id").alias("record"), "doi", "year", "title"
        )
        resolved = resolve_spellings(spools, records, papers["id"])
        notes = notes_on_ids(spools, records)
        records = records.select("id", "paper", "rule", "file", "size")
        entries = link_references(spools, records, papers, resolved)
        progress("Storing the corpus")
        return write_corpus(
            folder,
            papers,
            ordered_texts(spools, records, Path(name)),
            entries.works,
            entries.batches(),
            merges.sort(pl.all()),
            account_of(spools, records, entries.stray_edges, notes),
        )
