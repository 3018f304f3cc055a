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

_CONCEPTS_AT_ONCE = 20_000


def follow_usage(corpus: Corpus, concept_mentions: pl.DataFrame) -> Tables:
    """The tables `bursts` and `concept_trends`."""
    years, mentions = exposure_by_year(corpus), concept_mentions.filter(pl.col("year") <= corpus.last_year)
    nothing = {"bursts": BURSTS.of(), "concept_trends": TRENDS.of()}
    if years.height < 2:
        return nothing | {"notes": notes("forecast", "Bursts and trends need papers of two years or more.")}
    if mentions.is_empty():
        return nothing
    return {"bursts": _bursts(mentions, years), "concept_trends": TRENDS.of(find_trends(mentions, years))}


def _bursts(mentions: pl.DataFrame, years: pl.DataFrame) -> pl.DataFrame:
    calendar, exposure = years["year"].to_numpy(), years["exposure"].to_numpy()
    # The year best supplied with abstracts counts in full.
    exposure = exposure / (exposure / years["papers"].to_numpy()).max()
    found = []
    batches = mentions.sort("concept").group_by(pl.col("concept") // _CONCEPTS_AT_ONCE, maintain_order=True)
    for _, batch in batches:
        concepts, column = np.unique(batch["concept"].to_numpy(), return_inverse=True)
        counts = np.zeros((len(calendar), len(concepts)))
        counts[np.searchsorted(calendar, batch["year"].to_numpy()), column] = batch["papers"].to_numpy()
        column, start, end, strength = (
            values.to_numpy() for values in find_bursts(np.minimum(counts, exposure[:, None]), exposure)
        )
        bursts = {"concept": concepts[column], "start": calendar[start], "end": calendar[end]}
        found.append(pl.DataFrame(bursts | {"strength": strength}))
    return BURSTS.of(*found)


USAGE = Analysis("usage", follow_usage, ("corpus", "concept_mentions"), (BURSTS, TRENDS))
