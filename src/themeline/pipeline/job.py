"""One run: its output folder if it has one, its cluster, its finished stages and their times."""

import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from themeline._version import __version__
from themeline.core.corpus import Corpus
from themeline.core.corpus_tables import CORPUS_TABLES
from themeline.core.errors import ThemelineError, explaining_disk_errors
from themeline.core.folders import ANCHORS, LABELS, SEARCH
from themeline.core.options import Options
from themeline.core.prisma import prisma
from themeline.core.runtime import progress, timed, using
from themeline.core.tables import NOTES
from themeline.curation.anchor_file import read_anchors
from themeline.curation.label_sheet import read_sheet
from themeline.curation.screening.criteria import Criteria
from themeline.curation.screening.decisions import Decisions, read_decisions
from themeline.curation.search_record import read_search
from themeline.ingest import reading
from themeline.ingest.grouping import PLACES
from themeline.ingest.origin import Selection, checksums, note_origin, origin_of
from themeline.ingest.sources import Input, find_inputs
from themeline.pipeline import cluster, memory
from themeline.pipeline.grouping import READ_FROM
from themeline.pipeline.study import Study, load
from themeline.store import workspace
from themeline.store.data import Kind
from themeline.store.stages import Stages, digest_of, fingerprint


@dataclass
class Job:
    """Gathers a study's tables and its record, step by step."""

    place: workspace.Workspace | None
    stages: Stages
    record: dict[str, Any]
    tables: dict[str, pl.LazyFrame] = field(default_factory=dict)
    corpus: Corpus | None = None

    def read(
        self,
        source: Any,
        selection: Selection,
        criteria: Criteria,
        method: str | None = None,
        thesaurus: Path | None = None,
    ) -> Corpus:
        """The corpus of the inputs after screening, whose own tables and account join the study."""
        decisions = self._decisions(criteria.exclude)
        if not isinstance(source, Corpus):
            with timed("read"):
                inputs = find_inputs(source, {"--exclude": criteria.exclude, "--thesaurus": thesaurus})
                # What screening sets aside is read, but not analysed.
                corpus = self._corpus(inputs, selection, method if criteria == Criteria() else None)
        elif selection == Selection():
            corpus = source
        else:
            raise ThemelineError(
                "years, containing and keep_all choose what is read. Give them to themeline.read."
            )
        if criteria != Criteria():
            with timed("screening"):
                corpus = self._screened(corpus, criteria, decisions, None)
        return self._joined(corpus)

    def set_aside(self, corpus: Corpus, marks: pl.DataFrame) -> Corpus:
        """The corpus without the papers of excluded themes, given their `id` and `reason`."""
        with timed("screening"):
            return self._joined(self._screened(corpus, Criteria(), None, marks.sort(pl.all())))

    def _joined(self, corpus: Corpus) -> Corpus:
        self.record |= origin_of(corpus) | {"account": corpus.account}
        self.corpus = corpus
        return corpus

    def _corpus(self, inputs: list[Input], selection: Selection, method: str | None) -> Corpus:
        origin = {"inputs": checksums(inputs), "selection": asdict(selection)}
        # The account names the strays too, and what is a stray depends on how a file was named.
        names = [(input.name, input.named, input.stray) for input in inputs]
        parsed = fingerprint(origin["inputs"], names)
        keep = partial(self.stages.files, workspace.PARSING, parsed) if self.place else None

        def write(folder: Path) -> None:
            check = memory.Watch([input.size for input in inputs], method)
            corpus = reading.read(inputs, folder=folder, selection=selection, check=check, keep=keep)
            note_origin(corpus, origin)

        if self.place:
            self.place.protect(input.path for input in inputs if input.path)
        corpus = self._stored("corpus", (origin, names), write)
        READ_FROM[corpus] = inputs
        return corpus

    def _decisions(self, path: Path | None) -> Decisions | None:
        if path and self.place:
            self.place.protect([path])
        with self.place.steady if self.place else nullcontext():
            return read_decisions(path) if path else None

    def _screened(
        self, corpus: Corpus, criteria: Criteria, decisions: Decisions | None, marks: pl.DataFrame | None
    ) -> Corpus:
        from themeline.curation.screening.stage import screen

        origin, asked = origin_of(corpus), asdict(criteria)
        if decisions:
            origin["inputs"].append(decisions.checksum)
            asked["exclude"] = decisions.name
        asked["marked"] = None if marks is None else digest_of(marks)
        origin["screening"] = [*origin.get("screening", ()), asked]

        def write(folder: Path) -> None:
            progress("Screening")
            note_origin(screen(corpus, folder, criteria, decisions, marks), origin)
            shutil.copy(corpus.folder / PLACES, folder)

        screened = self._stored(
            "screening" if marks is None else "exclusion", (origin, corpus.account), write
        )
        READ_FROM[screened] = READ_FROM.get(corpus, ())
        return screened

    def _stored(self, stage: str, causes: tuple[object, ...], write: Callable[[Path], None]) -> Corpus:
        """The corpus that `write` makes: a finished stage, or in a folder that lasts as long as it does."""
        if self.place:
            return Corpus(self.stages.files(stage, fingerprint(*causes), write))
        with explaining_disk_errors(Path("the folder for temporary files")):
            corpus = Corpus(Path(tempfile.mkdtemp(prefix="themeline-")))
            weakref.finalize(corpus, shutil.rmtree, corpus.folder, ignore_errors=True)
            write(corpus.folder)
        return corpus

    def analyse(self, given: dict[str, Any], keys: dict[str, str], options: Options) -> None:
        """Runs every analysis that can add to what is `given`. `keys` has the fingerprints of that."""
        from themeline.analyses import ANALYSES, declared
        from themeline.pipeline.analysing import run_analyses

        made = run_analyses(self.stages, given, keys, options)
        known = given | {name: table for tables in made.values() for name, table in tables.items()}
        known["notes"] = NOTES.of(
            given["notes"], *(made[one]["notes"].lazy().collect() for one in ANALYSES if one in made)
        )
        for name, table in declared().items():
            if table.saved and name in known:
                frame = known[name].lazy()
                self.tables[name] = given["corpus"].named(frame, *table.ids) if "corpus" in given else frame
        self.record["options"] = asdict(options) | {"cuts": list(options.cuts)}

    def finish(self) -> Study:
        """The study, saved if there is a folder."""
        # Only now, since these hold the id of every cited work in memory.
        own = _tables_of(self.corpus) if self.corpus else {}
        study = Study(own | self.tables, self.record)
        if not self.place:
            return study
        study.save_in(self.place)
        return load(self.place.folder)


def _tables_of(corpus: Corpus) -> dict[str, pl.LazyFrame]:
    shown = corpus.tables()
    tables = {table.name: shown[table.name].match_to_schema(table.schema) for table in CORPUS_TABLES}
    return tables | {"prisma": prisma(corpus).lazy()}


@contextmanager
def started(kind: Kind, output: Path | None, scheduler: Any, example: str | None = None) -> Iterator[Job]:
    """A job that holds its folder and its cluster for the block."""
    with ExitStack() as stack:
        place = stack.enter_context(workspace.opened(output)) if output else None
        stages = Stages(place.stages.resolve() if place else None)
        record: dict[str, Any] = {
            "themeline": __version__,
            "kind": kind,
            "example": example,
            "synthetic": example == "synthetic",
            "options": asdict(Options()) | {"cuts": []},
            "selection": asdict(Selection()),
            "inputs": [],
            "account": {},
            "resumed": stages.resumed,
            "seconds": {},
        }
        if place:
            # What would stop the save should stop the run before its work, not after.
            place.admit(record)
            read_sheet(place.folder / LABELS)
            read_anchors(place.folder / ANCHORS)
            read_search(place.folder / SEARCH)
        stack.enter_context(cluster.connected(scheduler))
        stack.enter_context(using(seconds=record["seconds"]))
        yield Job(place, stages, record)
