"""The stages in their order, from files to a study."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from themeline._version import __version__
from themeline.core.corpus import Corpus
from themeline.core.cuts import choose_cuts, usable_cuts
from themeline.core.errors import ThemelineError
from themeline.core.options import Options
from themeline.core.runtime import timed, using
from themeline.core.tables import Tables, notes
from themeline.ingest import reading
from themeline.ingest.origin import Selection, checksum, checksums, note_origin, origin_of
from themeline.ingest.sources import find_inputs
from themeline.pipeline import cluster, memory
from themeline.pipeline.study import Study, load
from themeline.store import workspace
from themeline.store.stages import Stages, fingerprint

Location = str | PathLike[str]


def read(
    inputs: Any, *, years: tuple[int, int] | None = None, containing: str | None = None, scheduler: Any = None
) -> Corpus:
    """Reads exports and tables, merges their duplicates and resolves their references.

    Args:
        inputs: A file, folder, archive or data frame, or a list of them.
        years: Keep only the papers from the first to the last of these years.
        containing: Keep only the papers with this text in title or abstract, in any letter case.
        scheduler: A Dask scheduler's address, or a `distributed.Client`.

    The corpus lives in a temporary folder for as long as it, or a study of it, is in use.

    >>> papers = pl.DataFrame({"id": ["a", "b"], "year": [2020, 2021], "title": ["First", "Second"]})
    >>> read([papers, pl.DataFrame({"citing": ["b"], "cited": ["a"]})]).citations.rows()
    [('b', 'a')]
    """
    with _Job(None, scheduler).running() as job:
        return job.corpus(inputs, Selection(years, containing))


def run(
    source: Any,
    output: Location | None = None,
    *,
    thesaurus: Location | None = None,
    years: tuple[int, int] | None = None,
    containing: str | None = None,
    scheduler: Any = None,
    **options: Any,
) -> Study:
    """Finds a corpus's themes and concepts, follows them through time, and models their growth.

    Args:
        source: A Corpus, or anything that `read` takes.
        output: A folder in which to save the study. Finished stages are kept there, and a rerun resumes.
        thesaurus: A file that merges, renames and excludes concepts.
        years, containing, scheduler: As for `read`.
        options: The fields of `Options`, such as `cuts=[1999, 2001]` or `method="eqrank"`.
    """
    selection = Selection(years, containing)
    return analyse(source, output, Options(**options), _path(thesaurus), selection, scheduler)


def analyse(
    source: Any,
    output: Location | None,
    options: Options,
    thesaurus: Path | None = None,
    selection: Selection | None = None,
    scheduler: Any = None,
    synthetic: bool = False,
) -> Study:
    """`run`, with its arguments gathered."""
    from themeline.analyses.concepts import mine_concepts, read_thesaurus
    from themeline.analyses.forecast import forecast_concepts
    from themeline.analyses.growth import model_growth
    from themeline.analyses.synthesis import describe_themes, join_halves
    from themeline.analyses.themes import find_themes

    with _Job(output, scheduler).running() as job:
        synonyms = read_thesaurus(thesaurus) if thesaurus else None
        corpus = job.corpus(source, selection or Selection(), options.method)
        memory.check_fits(len(corpus.years), len(corpus.reference_lists.works), options.method)
        options, left_out = _with_cuts(options, corpus)
        origin, extra = origin_of(corpus), [checksum(thesaurus)] if thesaurus else []

        def key(cause: object, *names: str) -> str:
            return fingerprint(cause, [getattr(options, name) for name in names])

        themes_key = key(origin, "cuts", "method", "mix", "least_theme_size", "seed")
        concepts_key = key([origin, extra], "concepts")
        growth_key = key(concepts_key, "simulations", "years_ahead", "seed")
        stage = job.stages.tables
        themes = stage("themes", themes_key, lambda: find_themes(corpus, options))
        labels = stage("labels", themes_key, lambda: describe_themes(corpus, themes, options))
        concepts = stage("concepts", concepts_key, lambda: mine_concepts(corpus, options, synonyms))
        growth = stage(
            "growth",
            growth_key,
            lambda: model_growth(concepts["concepts"], concepts["concept_links"], options),
        )
        forecast = stage("forecast", growth_key, lambda: forecast_concepts(corpus, concepts, options))
        tables = _overlay({"notes": left_out}, themes, labels, concepts, growth, forecast)
        joins = stage("joins", key([themes_key, growth_key]), lambda: join_halves(corpus, tables))
        shown = {
            name: table for name, table in _overlay(tables, joins).items() if not name.startswith("vintage_")
        }
        shown |= {name: shown[name].with_columns(automatic_label="label") for name in ("themes", "areas")}
        return job.finish(shown, options, corpus, extra, synthetic)


def import_only(
    inputs: Any, output: Path, years: tuple[int, int] | None, containing: str | None, scheduler: Any
) -> Study:
    """Saves the corpus's own tables and its account. A later `run` into the same folder starts from them."""
    if workspace.is_study(output) and "notes" in load(output):
        raise ThemelineError(
            f"{output} holds a full study, which an import would replace. Name another folder."
        )
    with _Job(output, scheduler).running() as job:
        return job.finish({}, Options(), job.corpus(inputs, Selection(years, containing)))


def model(
    path: Location,
    output: Location | None = None,
    *,
    new_concepts: Location | None = None,
    scheduler: Any = None,
    **options: Any,
) -> Study:
    """Fits the growth models to a hierarchy in the concept paper's file format.

    Args:
        path: A file, folder or zip archive of lines `child, parent, child's year, parent's year`.
        output: A folder in which to save the study.
        new_concepts: A table of new concepts by year. Without it, the fit covers linked concepts only.
        scheduler: As for `read`.
        options: `simulations`, `years_ahead` and `seed`.
    """
    from themeline.analyses.growth import model_published

    path, counts, chosen = Path(path), _path(new_concepts), Options(**options)
    with _Job(output, scheduler).running() as job:
        with timed("growth"):
            tables = model_published(path, counts, chosen)
        files = [file for file in (path, *sorted(path.rglob("*")), counts) if file and file.is_file()]
        return job.finish(tables, chosen, None, [checksum(file) for file in files])


def _path(location: Location | None) -> Path | None:
    return None if location is None else Path(location)


def _overlay(*parts: Tables) -> Tables:
    """A later stage's table replaces an earlier one of its name, but all notes are kept."""
    tables = {name: table for part in parts for name, table in part.items()}
    return tables | {"notes": pl.concat(part["notes"] for part in parts if "notes" in part)}


def _with_cuts(options: Options, corpus: Corpus) -> tuple[Options, pl.DataFrame]:
    """The options with the cuts that will be used, and a note on each that is left out."""
    years = corpus.years
    if not (cuts := usable_cuts(options.cuts, years) if options.cuts else choose_cuts(years)):
        raise ThemelineError(
            f"No paper is as old as the last cut, {options.cuts[-1]}. "
            f"Choose cuts from {years[0]} to {years[-1]}."
        )
    texts = [f"The cut {cut} adds no paper, so it was left out." for cut in options.cuts if cut not in cuts]
    return replace(options, cuts=cuts), notes("data", *texts)


class _Job:
    """One run: its output folder if it has one, its cluster, its finished stages and their times."""

    def __init__(self, output: Location | None, scheduler: Any) -> None:
        self.output, self.scheduler = _path(output), scheduler
        self.place: workspace.Workspace | None = None
        self.stages = Stages(None)
        self.seconds: dict[str, float] = {}

    @contextmanager
    def running(self) -> Iterator["_Job"]:
        with ExitStack() as stack:
            if self.output:
                self.place = stack.enter_context(workspace.opened(self.output))
                self.stages = Stages(self.place.stages.resolve())
            stack.enter_context(cluster.connected(self.scheduler))
            stack.enter_context(using(seconds=self.seconds))
            yield self

    def corpus(self, source: Any, selection: Selection, method: str | None = None) -> Corpus:
        if isinstance(source, Corpus):
            if selection != Selection():
                raise ThemelineError("years and containing choose what is read. Give them to themeline.read.")
            return source
        with timed("read"):
            inputs = find_inputs(source)
            origin = {"inputs": checksums(inputs), "selection": asdict(selection)}

            def write(folder: Path) -> None:
                check = memory.Watch([input.path for input in inputs], method)
                note_origin(reading.read(inputs, folder=folder, where=selection.where, check=check), origin)

            if self.place:
                # The account names the strays too, and what is a stray depends on how a file was named.
                key = fingerprint(origin, [(input.name, input.named) for input in inputs])
                return Corpus(self.stages.files("corpus", key, write))
            corpus = Corpus(Path(tempfile.mkdtemp(prefix="themeline-")))
            weakref.finalize(corpus, shutil.rmtree, corpus.folder, ignore_errors=True)
            write(corpus.folder)
            return corpus

    def finish(
        self,
        tables: Tables,
        options: Options,
        corpus: Corpus | None,
        inputs: list[dict[str, Any]] | None = None,
        synthetic: bool = False,
    ) -> Study:
        """The study, saved if there is a folder."""
        lazy = {name: table.lazy() for name, table in tables.items()}
        origin: dict[str, Any] = (
            origin_of(corpus) if corpus else {"inputs": [], "selection": asdict(Selection())}
        )
        if corpus:
            lazy = corpus.tables() | {name: corpus.named(table) for name, table in lazy.items()}
        record = {
            "themeline": __version__,
            "synthetic": synthetic,
            "options": asdict(options) | {"cuts": list(options.cuts)},
            "selection": origin["selection"],
            "inputs": origin["inputs"] + (inputs or []),
            "account": corpus.account if corpus else {},
            "resumed": self.stages.resumed,
            "seconds": self.seconds,
        }
        study = Study(lazy, record, corpus)
        if not self.place:
            return study
        study.save_in(self.place)
        return load(self.place.folder)
