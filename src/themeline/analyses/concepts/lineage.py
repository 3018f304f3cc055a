"""Where each concept comes from: the work that introduced it, and the concepts that it extends."""

import polars as pl

from themeline.analyses.concepts.tables import CONCEPTS, LINKS
from themeline.core.tables import Tables


def trace(concepts: pl.DataFrame, contained: pl.DataFrame) -> Tables:
    """The tables `concepts` and `concept_links`."""
    concepts = concepts.with_columns(
        first_mention="first_year", introduced_by=None, introduced_label=None, introduced_share=None
    )
    children = concepts.select("paper", child="concept", support="papers")
    links = contained.join(children, on="child").with_columns(evidence=pl.lit("containment"), sentence=None)
    return {
        "concepts": CONCEPTS.of(concepts).sort("concept"),
        "concept_links": LINKS.of(links).sort("child", "parent"),
    }
