"""The concepts whose use bursts, rises or declines."""

import numpy as np
import polars as pl

from themeline.analyses.usage.bursts import find_bursts
from themeline.analyses.usage.exposure import exposure_by_year
from themeline.analyses.usage.tables import BURSTS, TRENDS
from themeline.analyses.usage.trends import find_trends
from themeline.core.analysis import Analysis
from themeline.core.corpus import Corpus
from themeline.core.tables import Tables, notes


def follow_usage(corpus: Corpus, concept_mentions: pl.DataFrame) -> Tables:
    """The tables `bursts` and `concept_trends`."""
    years, mentions = exposure_by_year(corpus), concept_mentions.filter(pl.col("year") <= corpus.last_year)
    nothing = {"bursts": BURSTS.of(), "concept_trends": TRENDS.of()}
    if years.height < 2:
        return nothing | {"notes": notes("forecast", "Bursts and trends need papers of two years or more.")}
    if mentions.is_empty():
        return nothing
    concepts, rows = np.unique(mentions["concept"].to_numpy(), return_inverse=True)
    counts = np.zeros((len(concepts), years.height))
    counts[rows, np.searchsorted(years["year"], mentions["year"])] = mentions["papers"]
    return {
        "bursts": find_bursts(concepts, counts, years),
        "concept_trends": find_trends(concepts, counts, years),
    }


USAGE = Analysis("usage", follow_usage, ("corpus", "concept_mentions"), (BURSTS, TRENDS))
