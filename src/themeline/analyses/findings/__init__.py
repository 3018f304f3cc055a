"""The few main findings, in plain sentences."""

import re

import polars as pl

from themeline.analyses.findings.sentences import state_findings
from themeline.core.analysis import Analysis
from themeline.core.tables import Table, Tables, integer, text

SENTENCES = Table(
    "findings",
    "A main finding.",
    rank=integer("From 1"),
    kind=text("Such as structure, emerging, growing, declining or new"),
    text=text("The sentence, in which names stand as `{theme:12}`, `{area:3}` and `{concept:45}`"),
    level=text("What it is about: theme, area or concept"),
    id=integer("That one's id"),
)


def rank_findings(**tables: pl.DataFrame) -> Tables:
    return {
        "findings": SENTENCES.from_rows((rank, *row) for rank, row in enumerate(state_findings(tables), 1))
    }


def named_in(findings: pl.DataFrame, level: str) -> list[int]:
    """The ids of the themes, areas or concepts of which the findings speak."""
    return [int(id) for id in re.findall(rf"\{{{level}:(\d+)\}}", " ".join(findings["text"]))]


FINDINGS = Analysis(
    "findings",
    rank_findings,
    ("snapshots", "themes", "areas", "emergence", "concepts", "concept_links"),
    (SENTENCES,),
)
