"""The stage that looks ahead."""

from itertools import pairwise

import numpy as np
import polars as pl

from themeline.analyses.forecast.backtest import backtest
from themeline.analyses.forecast.bursts import find_bursts
from themeline.analyses.forecast.predictor import Window, predict, reasons
from themeline.analyses.forecast.tables import BURSTS, CHANCES, TRENDS
from themeline.analyses.forecast.trends import find_trends
from themeline.analyses.forecast.vintage import HORIZON, vintages
from themeline.core.corpus import Corpus
from themeline.core.tables import Tables, combine, notes

# A paper without an abstract counts for this much, or concepts would burst where abstracts begin.
_TITLE_ONLY = 0.2
_CONCEPTS_AT_ONCE = 20_000


def forecast_concepts(corpus: Corpus, **concept_tables: pl.DataFrame) -> Tables:
    """For each concept, the probability that it gains a child within five years; also bursts and trends.

    The forecast is first tried at earlier cut-offs, on what the papers up to each would have given, beside
    two baselines. If there is too little history, or it does no better, `concept_forecast` is empty and a
    note says why. A child is a longer name, so this foresees naming and not discovery.

    >>> import themeline
    >>> from themeline.analyses.concepts import mine_concepts
    >>> corpus = themeline.read(pl.DataFrame({"year": [2020], "title": ["Alpha"]}))
    >>> forecast_concepts(corpus, **mine_concepts(corpus, themeline.Options()))["concept_forecast"].height
    0
    """
    years = _years(corpus)
    known = vintages(corpus, concept_tables, years)
    windows = [
        Window(then, then.extended_in(later))
        for then, later in pairwise(known)
        if later.cutoff == then.cutoff + HORIZON
    ]
    trial = backtest(windows)
    parts = [{table.name: table.of() for table in (CHANCES, BURSTS, TRENDS)}, trial.tables]
    if trial.passed and known[-1].cutoff == years["year"][-1]:
        prediction = predict(known[-1], windows)
        forecast = prediction.with_columns(
            concept=known[-1].facts["concept"], reasons=reasons(known[-1], prediction)
        )
        parts.append({"concept_forecast": CHANCES.of(forecast)})
    mentions = concept_tables["concept_mentions"].filter(pl.col("year") <= corpus.last_year)
    if years.height < 2:
        parts.append({"notes": notes("forecast", "Bursts and trends need papers of two years or more.")})
    elif mentions.height:
        parts.append(
            {"bursts": _bursts(mentions, years), "concept_trends": TRENDS.of(find_trends(mentions, years))}
        )
    return combine(*parts)


def _years(corpus: Corpus) -> pl.DataFrame:
    """Each year's `papers`, and its `exposure`: as many papers with an abstract as hold the same text.

    The years end with the last substantial one.
    """
    has_text = pl.col("abstract").is_not_null() | pl.col("text").is_not_null()
    return (
        pl.scan_parquet([part.path for part in corpus.text_parts], glob=False)
        .filter(pl.col("year") <= corpus.last_year)
        .group_by("year")
        .agg(papers=pl.len().cast(pl.Int64), with_text=has_text.sum())
        .with_columns(exposure=_TITLE_ONLY * pl.col("papers") + (1 - _TITLE_ONLY) * pl.col("with_text"))
        .sort("year")
        .collect(engine="streaming")
    )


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
