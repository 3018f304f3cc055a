"""What a notebook shows of a study."""

from html import escape
from typing import Any

import polars as pl

from themeline.analyses.concepts.tables import BUILDS_ON, KIND_OF
from themeline.core.tables import IN_LAST_SNAPSHOT
from themeline.core.wording import counted, period
from themeline.present.reading import rows, table
from themeline.present.warnings import file_warnings
from themeline.store.data import StudyData

SYNTHETIC = "Synthetic data: these papers were generated to show the report, and none of them is real."
_RERUN = (
    "An earlier release of themeline made this study. Run it again to have its history: when each theme took "
    "off, what it grew out of, and trends that are checked against chance."
)
IS_LINEAGE = pl.col("relation").is_in([KIND_OF, BUILDS_ON])
_LARGEST = 10


def heading(study: StudyData) -> tuple[str, str]:
    """The report's title, and a line of counts."""
    account, snapshots = study.record["account"], rows(study, "snapshots")
    counts = {"paper": analysed(account), "local citation": account["citations"]} if account else {}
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


def rerun_note(study: StudyData) -> str | None:
    """What a study lacks if it was made before themes had a history. Its nulls then mean nothing."""
    return _RERUN if "themes" in study and "origins" not in study else None


def findings_of(study: StudyData) -> pl.DataFrame:
    """The findings, with each one's `sentence` in plain text, and whether a short summary `tells` it."""
    first_of_a_trend = ~pl.col("kind").is_in(["growing", "declining"]) | pl.col("kind").is_first_distinct()
    return study.stated_findings().with_columns(tells=first_of_a_trend)


def themes_end(study: StudyData) -> str | None:
    """Says so if the last cut leaves out years that the concepts' trends reach."""
    cut = study.table("themes").select(pl.max("snapshot")).collect().item()
    last = study.table("concept_trends").select(pl.max("recent_to")).collect().item()
    if cut is None or last is None or last <= cut:
        return None
    return f"Themes and their trends end at the last cut, {cut}, while concepts run on to {last}."


def remarks(study: StudyData) -> list[str]:
    """What a reader must know of the data before reading the findings."""
    account = study.record["account"]
    return [
        *(file_warnings(account) + account["notes"] if account else ()),
        *table(study, "notes", pl.col("section") == "data")["text"],
        *filter(None, [themes_end(study)]),
    ]


def summary_html(study: StudyData) -> str:
    """The findings, the largest themes and the names of the tables, as HTML without scripts."""
    title, counts = heading(study)
    parts = [_tag("h3", title), _tag("p", counts)]
    if study.record["synthetic"]:
        parts.append(_tag("p", SYNTHETIC))
    parts += [_tag("p", text) for text in remarks(study)]
    if findings := findings_of(study)["sentence"].to_list():
        parts.append(f"<ul>{''.join(_tag('li', text) for text in findings)}</ul>")
    if note := rerun_note(study):
        parts.append(_tag("p", note))
    themes = rows(study, "themes", IN_LAST_SNAPSHOT)
    if themes:
        fronts = table(study, "emergence", pl.col("level") == "theme").drop_nulls("took_off")
        took_off = dict(fronts["id", "took_off"].rows())
        heads = ("theme", "label", "papers", "took off")[: 4 if took_off else 3]
        values = (
            (theme["theme"], theme["label"], theme["size"], took_off.get(theme["theme"], ""))
            for theme in sorted(themes, key=lambda theme: -theme["size"])[:_LARGEST]
        )
        cells = ["".join(_tag("td", value) for value in row[: len(heads)]) for row in values]
        head = "".join(_tag("th", name) for name in heads)
        body = "".join(f"<tr>{row}</tr>" for row in (head, *cells))
        parts.append(f"<table>{_tag('caption', 'The largest themes')}{body}</table>")
    parts.append(_tag("p", f"Tables: {', '.join(study.names)}. Figures are in study.figures."))
    return f"<div>{''.join(parts)}</div>"


def _tag(name: str, text: object) -> str:
    return f"<{name}>{escape(str(text))}</{name}>"
