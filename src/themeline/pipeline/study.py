"""A study as users hold it: its data, and the ways to save, draw and export it."""

import json
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from themeline.core.errors import ThemelineError
from themeline.core.folders import LABELS, RECORD, REPORT, TABLES
from themeline.core.runtime import progress, timed, using
from themeline.curation import renaming
from themeline.store import workspace
from themeline.store.data import StudyData
from themeline.store.loading import read_study

if TYPE_CHECKING:
    from themeline.present.figures import Figure


class Study(StudyData):
    """An immutable set of tables. `study.themes` and `study["themes"]` give one as a Polars data frame."""

    @property
    def figures(self) -> "dict[str, Figure]":
        """The report's figures by name. Each shows itself in a notebook."""
        from themeline.present.figures import figures

        return figures(self)

    def renamed(self, labels: Path) -> "Study":
        """The study with the names in a labels file in place of the automatic ones, if the file exists."""
        if "themes" not in self or not labels.exists():
            return self
        changed = renaming.apply(renaming.read_renames(labels), self["themes"], self["areas"], self["notes"])
        tables = {**self._tables, **{name: table.lazy() for name, table in changed.items()}}
        return Study(tables, self._record)

    def save(self, folder: str | PathLike[str]) -> None:
        """Writes the tables, run.json and report.html, whole or not at all.

        The folder must be new, empty or an earlier study, whose labels.csv is then respected.
        """
        with workspace.opened(Path(folder)) as place:
            self.save_in(place)

    def save_in(self, place: workspace.Workspace) -> None:
        """`save`, for a caller that holds the folder already."""
        labels = place.folder / LABELS
        study = self.renamed(labels)
        record = study.record
        with place.replacing_study() as draft, using(seconds=record["seconds"]):
            record["seconds"] |= {"save": 0.0}
            progress("Writing the tables")
            with timed("save"):
                (draft / TABLES).mkdir()
                for name, table in study._tables.items():
                    table.sink_parquet(draft / TABLES / f"{name}.parquet", compression_level=1)
            if "themes" in study and (text := renaming.sheet(study["themes"], study["areas"], labels)):
                (draft / LABELS).write_text(text, encoding="utf-8-sig")
            if study.kind != "import":
                progress("Drawing the report")
                record["seconds"] |= {"report": 0.0}
                with timed("report"):
                    from themeline.present.report import render

                    (draft / REPORT).write_text(render(study), encoding="utf-8")
            record["seconds"] = {stage: round(time, 4) for stage, time in record["seconds"].items()}
            (draft / RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")

    def export(self, folder: str | PathLike[str], format: str) -> list[Path]:
        """Writes csv, xlsx, vosviewer, gexf, svg, pdf, png or schbase files, and returns their paths."""
        from themeline.present.export import export

        return export(self, Path(folder), format)

    def _repr_html_(self) -> str:
        from themeline.present.report import summary_html

        return summary_html(self)


def load(folder: str | PathLike[str]) -> Study:
    """Opens a saved study. A table of over 128 MB stays on disk, and needs the folder to stay as it is."""
    folder = Path(folder)
    if workspace.unsettled(folder):
        with workspace.opened(folder):
            pass
    return Study(*read_study(folder))


def redraw(folder: Path) -> Study:
    """Saves a study again where it lies, which applies its labels.csv and draws its report anew."""
    if load(folder).kind == "import":
        raise ThemelineError(f"{folder} holds an import but no analysis. Make one with `themeline run`.")
    with workspace.opened(folder) as place:
        load(folder).save_in(place)
        return load(folder)
