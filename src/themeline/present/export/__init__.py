"""A study's tables, maps and figures, for other programs. A format is one module and one line here."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from themeline.core.errors import ThemelineError
from themeline.present.export import figures, gexf, schbase, sheets, vosviewer
from themeline.store.data import StudyData
from themeline.store.workspace import explaining_disk_errors

_WRITERS: dict[str, Callable[[StudyData, Path], None]] = {
    "csv": sheets.write_csv,
    "xlsx": sheets.write_xlsx,
    "vosviewer": vosviewer.write,
    "gexf": gexf.write,
    "schbase": schbase.write,
    **{format: partial(figures.write, format=format) for format in ("svg", "pdf", "png")},
}


def export(study: StudyData, folder: Path, format: str) -> list[Path]:
    """Writes the study in `format`. Only files of the same names are replaced, once all are written."""
    if format not in _WRITERS:
        raise ThemelineError(f"There is no format {format!r}. Choose from {', '.join(_WRITERS)}.")
    with explaining_disk_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as draft:
            _WRITERS[format](study, Path(draft))
            if not (files := sorted(Path(draft).iterdir())):
                raise ThemelineError(
                    f"The study has too few themes or concepts for {format}. Try csv or xlsx."
                )
            return [file.replace(folder / file.name) for file in files]
