"""From inputs to a corpus."""

import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from operator import add
from pathlib import Path

import polars as pl

from themeline.core.corpus import Corpus
from themeline.core.corpus_writing import write_corpus
from themeline.core.runtime import map_tasks, progress, thread_pool
from themeline.core.tables import Tables
from themeline.ingest.affiliations import with_places
from themeline.ingest.grouping import write_places
from themeline.ingest.matching.account import account_of, insist_on_papers, is_searched, notes_on_ids
from themeline.ingest.matching.bylines import bylines_of
from themeline.ingest.matching.entries import link_references
from themeline.ingest.matching.papers import merge_records, number_papers
from themeline.ingest.matching.selection import candidates, narrowed, sure_counts, with_phrase
from themeline.ingest.matching.spool import Spool, parts, save_spools, saved_spools, spool_input
from themeline.ingest.matching.texts import ordered_texts
from themeline.ingest.matching.works import resolve_spellings
from themeline.ingest.matching.years import notes_on_span, without_implausible_years
from themeline.ingest.origin import Selection
from themeline.ingest.sources import Input
from themeline.text.languages.choice import choose_languages
from themeline.text.languages.detection import loading_ahead, with_languages

_Check = Callable[[int, int, int], object]
_Keep = Callable[[Callable[[Path], None]], Path]
# Bylines are placed beside the matching of references. With more records, their memory would add up.
_MOST_RECORDS_ABREAST = 200_000


def read(
    inputs: Sequence[Input],
    *,
    folder: Path,
    selection: Selection,
    check: _Check | None = None,
    keep: _Keep | None = None,
) -> Corpus:
    """Reads the inputs, merges duplicate records, resolves references, and stores the corpus.

    Args:
        inputs: What `find_inputs` gave.
        folder: An empty folder for the corpus. On a cluster, the workers must see it too.
        selection: Which papers to keep, once their records are merged. The others are only counted.
        check: Called with the sum of the `sure_counts` so far, after each input. It may raise.
        keep: Keeps the parsed records for another selection. It gives a folder that the function passed to
            it has filled, now or earlier from the same inputs.

    Raises:
        ThemelineError: If an input is unusable, or no paper has a year.
    """
    with (
        tempfile.TemporaryDirectory(dir=folder, prefix="spool-", ignore_cleanup_errors=True) as name,
        loading_ahead(sum(input.size for input in inputs)),
        thread_pool() as pool,
    ):
        scratch = Path(name).absolute()
        spools = _spools(inputs, selection, check, keep or scratch)
        stated = None
        if selection.narrows:
            # A year is odd or not by the whole input, whatever is selected.
            stated = pl.concat(parts(spools, "records")).select("year").collect().to_series()
            # A paper may have the phrase from one record and its year from another.
            seed = with_phrase(spools, selection) if selection.containing else selection.in_years
            spools = narrowed(spools, candidates(spools, seed, scratch), scratch)
        progress("Merging duplicates")
        records = pl.concat(parts(spools, "records")).collect()
        records = records.with_columns(has_phrase=with_phrase(spools, selection))
        papers, records = merge_records(records, pl.concat(parts(spools, "texts")))
        # A completion whose export is not among the inputs would make a paper with no title.
        papers = papers.filter(pl.col("group").is_in(records.filter(is_searched(spools))["group"].implode()))
        if selection.keep_all:
            papers = papers.with_columns(excluded=None)
        papers, on_years = without_implausible_years(
            papers.filter(selection.where), papers["year"] if stated is None else stated
        )
        papers, records = number_papers(papers.filter(selection.where), records)
        if records.height < sum(spool.records for spool in spools):
            spools = narrowed(spools, records["record"], scratch)
        insist_on_papers(spools, records)
        searched = records.filter(is_searched(spools))
        merges = searched.filter(pl.col("rule").is_not_null(), pl.col("paper").is_duplicated()).select(
            "paper", pl.col("rule").cast(pl.String), pl.col("id").alias("record"), "doi", "year", "title"
        )
        pmids = records.select("paper", "pmid").drop_nulls().unique().sort(pl.all())
        notes = notes_on_ids(spools, records) + on_years + notes_on_span(papers)
        write_places(folder, inputs, spools, searched, papers["id"])
        del searched
        described: Callable[[], tuple[pl.DataFrame, Tables]]
        described = partial(_with_bylines, spools, records["paper"], papers, scratch)
        if records.height <= _MOST_RECORDS_ABREAST:
            described = pool.submit(described).result
        resolved = resolve_spellings(spools, records, papers["id"], scratch)
        records = records.select("id", "doi", "paper", "rule", "file", "size")
        entries = link_references(spools, records, papers, resolved, scratch)
        del resolved
        papers, bylines = described()
        del described
        progress("Storing the corpus")
        corpus = write_corpus(
            folder,
            papers,
            with_languages(papers, ordered_texts(spools, records, scratch)),
            entries.works,
            entries.batches(),
            merges.sort(pl.all()),
            account_of(spools, papers, records, entries.stray_edges, notes),
            bylines | {"pmids": pmids},
        )
    return corpus.read_in(*choose_languages(corpus))


def _spools(
    inputs: Sequence[Input], selection: Selection, check: _Check | None, place: _Keep | Path
) -> list[Spool]:
    """Parses the inputs unless they were kept. Each is checked as it comes, so that a refusal is early."""
    totals: list[tuple[int, ...]] = [(0, 0, 0)]

    def checked(spool: Spool) -> Spool:
        totals.append(tuple(map(add, totals[-1], sure_counts(spool, selection))))
        if check:
            check(*totals[-1])
        return spool

    def parse(folder: Path) -> list[Spool]:
        return list(map(checked, map_tasks(partial(spool_input, folder), inputs, "Reading")))

    if isinstance(place, Path):
        return parse(place)
    spools = saved_spools(place(lambda folder: save_spools(folder, parse(folder))))
    return spools if totals[1:] else list(map(checked, spools))


def _with_bylines(
    spools: Sequence[Spool], paper: pl.Series, papers: pl.DataFrame, scratch: Path
) -> tuple[pl.DataFrame, Tables]:
    """The papers with their places, and their authorships and affiliations. `paper` is each record's."""
    bylines = bylines_of(spools, paper, papers["authors"], scratch)
    papers, bylines["affiliations"] = with_places(papers, bylines["affiliations"])
    return papers, bylines
