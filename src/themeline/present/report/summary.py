"""What a notebook shows of a study."""

from html import escape
from typing import Any

import polars as pl

from themeline.analyses.concepts.tables import BUILDS_ON, KIND_OF
from themeline.core.wording import counted, period
from themeline.present.reading import rows, table
from themeline.store.data import StudyData

SYNTHETIC = "Synthetic data: these papers were generated to show the report, and none of them is real."
IS_LINEAGE = pl.col("relation").is_in([KIND_OF, BUILDS_ON])
_LARGEST = 10


def heading(study: StudyData) -> tuple[str, str]:
    """The report's title, and a line of counts."""
    account, snapshots = study.record["account"], rows(study, "snapshots")
    counts = {"paper": analysed(account), "citation": account["citations"]} if account else {}
    if snapshots:
        title = f"How the field evolved, {period(snapshots[0]['since'], snapshots[-1]['snapshot'])}"
        counts |= {"area": snapshots[-1]["areas"] or 0, "theme": snapshots[-1]["themes"]}
    else:
        title = "A collection of papers" if account else "How a concept hierarchy grew"
    counts["concept"] = study.table("concepts").select(pl.len()).collect().item()
    return title, " · ".join(counted(count, noun) for noun, count in counts.items() if count)


def analysed(account: dict[str, Any]) -> int:
    """The number of papers that are not set aside."""
    return int(account["papers"] - sum(account["excluded"].values()))


def lineage_links(study: StudyData) -> pl.DataFrame:
    """The links between concepts that rest on more than one name's holding the other."""
    return table(study, "concept_links", IS_LINEAGE)


def remarks(study: StudyData) -> list[str]:
    """What a reader must know of the data before reading the findings."""
    account = study.record["account"]
    return [
        *(account["notes"] if account else ()),
        *table(study, "notes", pl.col("section") == "data")["text"],
    ]


def summary_html(study: StudyData) -> str:
    """The findings, the largest themes and the names of the tables, as HTML without scripts."""
    title, counts = heading(study)
    parts = [_tag("h3", title), _tag("p", counts)]
    if study.record["synthetic"]:
        parts.append(_tag("p", SYNTHETIC))
    parts += [_tag("p", text) for text in remarks(study)]
    if findings := study.findings_text():
        parts.append(f"<ul>{''.join(_tag('li', text) for text in findings)}</ul>")
    themes = rows(study, "themes", pl.col("snapshot") == pl.col("snapshot").max())
    if themes:
        cells = [
            "".join(_tag("td", theme[column]) for column in ("theme", "label", "size"))
            for theme in sorted(themes, key=lambda theme: -theme["size"])[:_LARGEST]
        ]
        head = "".join(_tag("th", name) for name in ("theme", "label", "papers"))
        body = "".join(f"<tr>{row}</tr>" for row in (head, *cells))
        parts.append(f"<table>{_tag('caption', 'The largest themes')}{body}</table>")
    parts.append(_tag("p", f"Tables: {', '.join(study.names)}. Figures are in study.figures."))
    return f"<div>{''.join(parts)}</div>"


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"
