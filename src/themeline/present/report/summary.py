"""What a notebook shows of a study."""

from html import escape

import polars as pl

from themeline.core.wording import counted, period
from themeline.present.figures.catalogue import Catalogue
from themeline.present.reading import rows
from themeline.store.data import StudyData

SYNTHETIC = "Synthetic data: these papers were generated to show the report, and none of them is real."
_LARGEST = 10


def heading(catalogue: Catalogue) -> tuple[str, str]:
    """The report's title, and a line of counts."""
    study, snapshots = catalogue.study, catalogue.snapshots
    counts = {"paper": _count(study, "papers"), "citation": study.record["account"].get("citations") or 0}
    if snapshots:
        title = f"How the field evolved, {period(snapshots[0]['since'], snapshots[-1]['snapshot'])}"
        counts |= {"area": snapshots[-1]["areas"] or 0, "theme": snapshots[-1]["themes"]}
    else:
        title = "A collection of papers" if counts["paper"] else "How a concept hierarchy grew"
    counts["concept"] = _count(study, "concepts")
    return title, " · ".join(counted(count, noun) for noun, count in counts.items() if count)


def _count(study: StudyData, name: str) -> int:
    return int(study.table(name).select(pl.len()).collect().item())


def summary_html(study: StudyData) -> str:
    """The findings, the largest themes and the names of the tables, as HTML without scripts."""
    catalogue = Catalogue(study)
    title, counts = heading(catalogue)
    parts = [_tag("h3", title), _tag("p", counts)]
    if study.record["synthetic"]:
        parts.append(_tag("p", SYNTHETIC))
    if findings := study.findings_text():
        parts.append(f"<ul>{''.join(_tag('li', text) for text in findings)}</ul>")
    themes = rows(study, "themes", pl.col("snapshot") == pl.col("snapshot").max())
    if themes:
        cells = [
            "".join(_tag("td", theme[column]) for column in ("theme", "label", "size", "born"))
            for theme in sorted(themes, key=lambda theme: -theme["size"])[:_LARGEST]
        ]
        head = "".join(_tag("th", name) for name in ("theme", "label", "papers", "born by"))
        body = "".join(f"<tr>{row}</tr>" for row in (head, *cells))
        parts.append(f"<table>{_tag('caption', 'The largest themes')}{body}</table>")
    parts += [_tag("p", note["text"]) for note in rows(study, "notes", pl.col("section") == "data")]
    parts.append(_tag("p", f"Tables: {', '.join(study.names)}. Figures are in study.figures."))
    return f"<div>{''.join(parts)}</div>"


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"
