"""A study as users hold it: its data, and the ways to save, draw and export it."""

import json
import warnings
from contextlib import ExitStack, suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from themeline.core.allocators import hand_back
from themeline.core.errors import ThemelineError, ThemelineWarning
from themeline.core.folders import ANCHORS, FORMAT, LABELS, RECORD, REPORT, SEARCH, TABLES, record_in
from themeline.core.runtime import progress, thread_pool, timed, using
from themeline.curation.anchor_file import anchors_text
from themeline.curation.groups import GROUP_TABLES, Groups
from themeline.curation.label_sheet import keep_if_guessed
from themeline.curation.renaming import Renaming
from themeline.curation.search_record import read_search, write_search
from themeline.pipeline.arguments import Location, checking_names, path_of
from themeline.store import workspace
from themeline.store.data import StudyData
from themeline.store.decisions import saved_decisions
from themeline.store.loading import read_study, saved_record
from themeline.store.migration import Lazy

if TYPE_CHECKING:
    from themeline.present.figures import Figure

_SAVING = ("save", "report")
# A group of rows is in memory whole when it is written or read, and these rows hold abstracts.
_ROWS_AT_ONCE = {"papers": 8192}


class Study(StudyData):
    """An immutable set of tables. `study.themes` and `study["themes"]` give one as a Polars data frame."""

    # The folder from which it was loaded, and that folder's labels.csv unless it was `renamed` since.
    _home: Path | None = None
    _labels: Path | None = None
    # For a study that was `renamed`: a sentence on the decisions that only a run can apply, if there are any.
    waiting: str | None = None

    @property
    def figures(self) -> "dict[str, Figure]":
        """The report's figures by name. Each shows itself in a notebook."""
        from themeline.present.figures import figures

        return figures(self)

    def renamed(self, labels: Location) -> "Study":
        """The study with the names in a labels file in place of the automatic ones, if the file exists."""
        path = path_of(labels, "labels")
        if "themes" not in self or not path.exists():
            return self
        return self._with(self._renaming(path))

    def _with(self, renaming: Renaming) -> "Study":
        changed = renaming.applied()
        changed["notes"] = pl.concat([self["notes"].filter(pl.col("section") != "labels"), changed["notes"]])
        study = Study(self._tables | {name: table.lazy() for name, table in changed.items()}, self._record)
        study._home, study.waiting = self._home, renaming.waiting()
        return study

    @checking_names
    def save(self, folder: Location) -> None:
        """Writes the tables, run.json and report.html, whole or not at all.

        The folder must be new, empty or an earlier study, whose labels.csv is then respected.
        If it lacks the keep.csv or names.csv of the study's own folder, it gets a copy.
        """
        with workspace.opened(path_of(folder, "folder")) as place:
            self.save_in(place)

    def save_in(self, place: workspace.Workspace, *, is_there: bool = False) -> None:
        """`save`, for a caller that holds the folder already, and knows if the study `is_there` as it is."""
        place.admit(self._record)
        labels, applied = place.folder / LABELS, place.labels()
        study = self.renamed(labels)._described(place.folder)
        record = study.record
        record["seconds"] = {stage: time for stage, time in record["seconds"].items() if stage not in _SAVING}
        with ExitStack() as held, place.replacing_study() as draft, using(seconds=record["seconds"]):
            progress("Writing the tables")
            hand_back()
            with timed("save"):
                same = {
                    name for name, table in self._tables.items() if is_there and table is study.scan(name)
                }
                written = _written(study._tables, draft, place.folder, same)
            if study.kind != "import":
                progress("Drawing the report")
                hand_back()
                with timed("report"):
                    from themeline.present.report import render

                    (draft / REPORT).write_text(render(Study(written, record)), encoding="utf-8")
            if "themes" in study:
                # Read again at the last moment: the user may be at work in it.
                held.enter_context(place.steady)
                (draft / workspace.LABELS_SEEN).write_bytes(place.labels())
                record["waiting"] = bool(study.waiting) or place.labels() != applied
                renaming = study._renaming(labels)
                if text := renaming.text(with_own=not labels.exists()):
                    (draft / LABELS).write_text(text, encoding="utf-8-sig")
                    keep_if_guessed(labels)
                if (anchors := renaming.anchors()).of or (place.folder / ANCHORS).exists():
                    (draft / ANCHORS).write_text(anchors_text(anchors), encoding="utf-8")
            record["seconds"] = {stage: round(time, 4) for stage, time in record["seconds"].items()}
            (draft / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
        if "themes" in study and not (place.folder / SEARCH).exists():
            write_search(place.folder / SEARCH, study.search)
        if self._home:
            place.inherit(self._home)

    def _described(self, folder: Path | None) -> "Study":
        """The study with what this folder's search.txt says now, if the file exists."""
        study = copy(self)
        if folder and (folder / SEARCH).exists():
            study._record = self._record | {"search": read_search(folder / SEARCH).as_json()}
        return study

    def _renaming(self, labels: Path) -> Renaming:
        groups = Groups({name: self.table(name) for name in GROUP_TABLES})
        return Renaming(saved_decisions(labels), groups, self.table("decisions").collect())

    @checking_names
    def export(
        self,
        folder: Location,
        format: str,
        *,
        figures: str | list[str] | None = None,
        width: float | str | None = None,
        font: str | None = None,
        greyscale: bool = False,
    ) -> list[Path]:
        """Writes csv, xlsx, vosviewer, gexf, svg, pdf, png, schbase or docx files, and returns their paths.

        A study that `load` opened is written with the names that its labels.csv has now. For svg, pdf
        and png, `figures` are the names to draw, with * for anything; the rest is as in `Figure.to_bytes`.
        """
        from themeline.present.export import export

        study = self
        if self._labels and self._labels.exists() and "themes" in self:
            study = self._with(self._renaming(self._labels))
            if study.waiting:
                warnings.warn(study.waiting, ThemelineWarning, stacklevel=3)
        choices = {"figures": figures, "width": width, "font": font, "greyscale": greyscale or None}
        made = {name: choice for name, choice in choices.items() if choice is not None}
        return export(study._described(self._home), path_of(folder, "folder"), format, **made)

    def _repr_html_(self) -> str:
        from themeline.present.report import summary_html

        return summary_html(self)


def _written(tables: Lazy, draft: Path, folder: Path, same: set[str]) -> Lazy:
    """The tables as files in `draft`, which are quicker to query. The `same` are linked from `folder`."""

    def write(name: str) -> pl.LazyFrame:
        path = draft / TABLES / f"{name}.parquet"
        if name in same:
            with suppress(OSError):  # not every disk has links
                path.hardlink_to(folder / TABLES / path.name)
        if not path.exists():
            tables[name].sink_parquet(path, compression_level=1, row_group_size=_ROWS_AT_ONCE.get(name))
        return pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)

    with thread_pool() as pool:
        return dict(zip(tables, pool.map(write, tables), strict=True))


@checking_names
def load(folder: Location) -> Study:
    """Opens a saved study. A table of over 128 MB stays on disk, and needs the folder to stay as it is."""
    folder = path_of(folder, "folder")
    if workspace.unsettled(folder):
        with workspace.opened(folder):
            pass
    study = Study(*read_study(folder))
    study._home, study._labels = folder.resolve(), folder.resolve() / LABELS
    return study


def redraw(folder: Path) -> Study:
    """Saves a study again where it lies, which applies its labels.csv and draws its report anew."""
    # Loading says what is wrong with a folder, or finishes a save that was cut short.
    if (saved_record(folder) or load(folder).record)["kind"] == "import":
        raise ThemelineError(f"{folder} holds an import but no analysis. Make one with `themeline run`.")
    with workspace.opened(folder) as place:
        load(folder).save_in(place, is_there=(record_in(folder) or {}).get("format") == FORMAT)
        return load(folder)
