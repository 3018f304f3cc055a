"""The few main findings, in plain sentences whose every figure is in a table.

Names appear as {theme:12}, {area:3} and {concept:45}, so that a renamed theme needs no new analysis.
"""

import re

import polars as pl

from themeline.analyses.findings.parts import tabulate
from themeline.analyses.findings.sentences import describe_concepts, describe_structure
from themeline.analyses.findings.story import tell_story
from themeline.analyses.findings.tables import COUNTS, SENTENCES
from themeline.core.analysis import Analysis
from themeline.core.tables import Tables


def state_findings(**tables: pl.DataFrame) -> Tables:
    return tabulate([*describe_structure(tables), *tell_story(tables), *describe_concepts(tables)])


def named_in(findings: pl.DataFrame, level: str) -> list[int]:
    """The ids of the themes, areas or concepts of which the findings speak."""
    return [int(id) for id in re.findall(rf"\{{{level}:(\d+)\}}", " ".join(findings["text"]))]


FINDINGS = Analysis(
    "findings",
    state_findings,
    (
        "snapshots",
        "themes",
        "areas",
        "shares",
        "emergence",
        "origins",
        "concepts",
        "concept_links",
        "concept_trends",
    ),
    (SENTENCES, COUNTS),
)
