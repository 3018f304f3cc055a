"""A finished analysis: its tables, and the record of how they were made."""

import json
import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.core.options import Options
from themeline.core.runtime import progress, timed, using
from themeline.curation import renaming
from themeline.store import workspace

if TYPE_CHECKING:
    from themeline.present.report import Figure

FORMAT = 1
# A smaller table is held in memory once loaded, so that it outlives its folder.
_LARGE_BYTES = 128 << 20


class Study:
    """An immutable set of tables. `study.themes` and `study["themes"]` give one as a Polars data frame."""

    def __init__(self, tables: Mapping[str, pl.LazyFrame], record: dict[str, Any], owner: object = None):
        self._tables = dict(sorted(tables.items()))
        self._record = {**record, "format": FORMAT, "tables": list(self._tables)}
        # What keeps the files behind the lazy tables from being deleted.
        self._owner = owner

    @property
    def names(self) -> list[str]:
        """The names of the tables."""
        return list(self._tables)

    @property
    def record(self) -> dict[str, Any]:
        """What run.json holds: versions, options, input checksums, the account, and seconds by stage."""
        return deepcopy(self._record)

    @property
    def options(self) -> Options:
        """The options that made the study, with the cuts that were used."""
        return Options(**self._record["options"])

    @property
    def figures(self) -> "dict[str, Figure]":
        """The report's figures by name. Each shows itself in a notebook."""
        from themeline.present.report import figures

        return figures(self)

    def scan(self, name: str) -> pl.LazyFrame:
        """A table that is read only as far as a query needs it."""
        if name not in self:
            raise KeyError(f"The study has no table {name!r}. It has: {', '.join(self.names)}.")
        return self._tables[name]

    def findings_text(self) -> list[str]:
        """The main findings, as sentences."""
        if "findings" not in self:
            return []
        names = {
            "theme": dict(self["themes"].sort("snapshot").select("theme", "label").rows()),
            "area": dict(self["areas"].sort("snapshot").select("area", "label").rows()),
            "concept": dict(self["concepts"].select("concept", "name").rows()),
        }
        return [
            re.sub(r"\{(theme|area|concept):(\d+)\}", lambda m: f"“{names[m[1]][int(m[2])]}”", text)
            for text in self["findings"]["text"]
        ]

    def renamed(self, labels: Path) -> "Study":
        """The study with the names in a labels file in place of the automatic ones, if the file exists."""
        if "themes" not in self or not labels.exists():
            return self
        changed = renaming.apply(renaming.read_renames(labels), self["themes"], self["areas"], self["notes"])
        tables = {**self._tables, **{name: table.lazy() for name, table in changed.items()}}
        return Study(tables, self._record, self._owner)

    def save(self, folder: str | PathLike[str]) -> None:
        """Writes the tables, run.json and report.html, whole or not at all.

        The folder must be new, empty or an earlier study, whose labels.csv is then respected.
        """
        with workspace.opened(Path(folder)) as place:
            self.save_in(place)

    def save_in(self, place: workspace.Workspace) -> None:
        """`save`, for a caller that holds the folder already."""
        labels = place.folder / workspace.LABELS
        study = self.renamed(labels)
        record = study.record
        with place.replacing_study() as draft, using(seconds=record["seconds"]):
            record["seconds"] |= {"save": 0.0}
            progress("Writing the tables")
            with timed("save"):
                (draft / workspace.TABLES).mkdir()
                for name, table in study._tables.items():
                    table.sink_parquet(draft / workspace.TABLES / f"{name}.parquet", compression_level=1)
            if "themes" in study and (text := renaming.sheet(study["themes"], study["areas"], labels)):
                (draft / workspace.LABELS).write_text(text, encoding="utf-8-sig")
            if "notes" in study:
                progress("Drawing the report")
                record["seconds"] |= {"report": 0.0}
                with timed("report"):
                    from themeline.present.report import render

                    (draft / workspace.REPORT).write_text(render(study), encoding="utf-8")
            record["seconds"] = {stage: round(time, 4) for stage, time in record["seconds"].items()}
            (draft / workspace.RECORD).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")

    def export(self, folder: str | PathLike[str], format: str) -> list[Path]:
        """Writes csv, xlsx, vosviewer, gexf, svg, pdf, png or schbase files, and returns their paths."""
        from themeline.present.export import export

        return export(self, Path(folder), format)

    def __getitem__(self, name: str) -> pl.DataFrame:
        return self.scan(name).collect()

    def __getattr__(self, name: str) -> pl.DataFrame:
        if name.startswith("_") or name not in self:
            raise AttributeError(f"The study has no table {name!r}; see its `names`.")
        return self[name]

    def __contains__(self, name: object) -> bool:
        return name in self._tables

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self._tables]

    def __repr__(self) -> str:
        return f"<Study with the tables {', '.join(self.names)}>"

    def _repr_html_(self) -> str:
        from themeline.present.report import summary_html

        return summary_html(self)


def load(folder: str | PathLike[str]) -> Study:
    """Opens a saved study. A table of over 128 MB stays on disk, and needs the folder to stay as it is."""
    folder = Path(folder)
    if workspace.unsettled(folder):
        with workspace.opened(folder):
            pass
    if not workspace.is_study(folder):
        raise ThemelineError(
            f"{folder} holds no study: its run.json is missing or damaged. "
            "Name a folder that `themeline run` wrote."
        )
    record = json.loads((folder / workspace.RECORD).read_bytes())
    if record["format"] != FORMAT:
        raise ThemelineError(
            f"{folder} is a study of format {record['format']}, from a newer themeline. Upgrade to open it."
        )
    return Study(
        {name: _table(folder / workspace.TABLES / f"{name}.parquet") for name in record["tables"]}, record
    )


def redraw(folder: Path) -> Study:
    """Saves a study again where it lies, which applies its labels.csv and draws its report anew."""
    if "notes" not in load(folder):
        raise ThemelineError(f"{folder} holds an import but no analysis. Make one with `themeline run`.")
    with workspace.opened(folder) as place:
        load(folder).save_in(place)
        return load(folder)


def _table(path: Path) -> pl.LazyFrame:
    try:
        is_large = path.stat().st_size > _LARGE_BYTES
        table = pl.scan_parquet(path.resolve() if is_large else path.read_bytes(), glob=False)
        table.collect_schema()
    except (OSError, pl.exceptions.PolarsError) as error:
        raise ThemelineError(
            f"{path} is missing or damaged. Run the analysis again to restore it."
        ) from error
    return table
