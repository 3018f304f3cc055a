"""Each figure as a file, with the data that it shows."""

from pathlib import Path
from typing import Any

from themeline.core.runtime import steps
from themeline.core.spreadsheet import for_csv
from themeline.store.data import StudyData


def write(study: StudyData, folder: Path, format: Any) -> None:
    from themeline.present.figures import figures as figures_of

    figures = {} if study.kind == "import" else figures_of(study)
    for name, figure in steps(list(figures.items()), "Drawing figures"):
        (folder / f"{name}.{format}").write_bytes(figure.to_bytes(format))
        for_csv(figure.data).write_csv(folder / f"{name}.data.csv", include_bom=True)
    if figures:
        captions = (
            f"{name}.{format}\n{figure.title}. {figure.caption}\n" for name, figure in figures.items()
        )
        (folder / "captions.txt").write_text("\n".join(captions), encoding="utf-8")
