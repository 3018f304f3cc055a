"""Writes tables.md from the declarations of the tables."""

from pathlib import Path

from themeline.analyses import ANALYSES
from themeline.core.corpus_tables import CORPUS_TABLES
from themeline.core.prisma import PRISMA
from themeline.core.tables import NOTES
from themeline.curation.tables import TABLES as CURATION_TABLES

OPENING = """# Tables

Every table of a [study](study.md), by the analysis that makes it. Each opens with what one of its rows is.
A column of the type id holds an id of `papers` or of `works`.
`python docs/tables.py` writes this page from the code.
"""


def page():
    groups = {"Import": [*CORPUS_TABLES, PRISMA], "Every analysis": [NOTES], "Curation": CURATION_TABLES}
    groups |= {analysis.name.replace("_", " ").capitalize(): analysis.tables for analysis in ANALYSES}
    lines = [OPENING]
    for title, tables in groups.items():
        lines += [f"## {title}", ""]
        for table in (table for table in tables if table.saved):
            lines += [
                f"### `{table.name}`",
                "",
                table.meaning,
                "",
                "| Column | Type | Meaning |",
                "|---|---|---|",
            ]
            lines += [
                f"| `{name}` | {kind} | {meaning} |" for name, (kind, _, meaning) in table.columns.items()
            ]
            lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), encoding="utf-8")
