"""The stage that looks ahead."""

from itertools import pairwise

import polars as pl

from themeline.analyses.forecast.backtest import backtest
from themeline.analyses.forecast.predictor import Window, predict, reasons
from themeline.analyses.forecast.tables import CHANCES
from themeline.analyses.forecast.vintage import HORIZON, vintages
from themeline.analyses.usage.exposure import exposure_by_year
from themeline.core.corpus import Corpus
from themeline.core.tables import Tables, combine


def forecast_concepts(corpus: Corpus, **concept_tables: pl.DataFrame) -> Tables:
    """For each concept, the probability that it gains a child within five years.

    The forecast is first tried at earlier cut-offs, on what the papers up to each would have given, beside
    two baselines. If there is too little history, or it does no better, `concept_forecast` is empty and a
    note says why. A child is a longer name, so this foresees naming and not discovery.

    >>> import themeline
    >>> from themeline.analyses.concepts import mine_concepts
    >>> corpus = themeline.read(pl.DataFrame({"year": [2020], "title": ["Alpha"]}))
    >>> forecast_concepts(corpus, **mine_concepts(corpus, themeline.Options()))["concept_forecast"].height
    0
    """
    years = exposure_by_year(corpus)
    known = vintages(corpus, concept_tables, years)
    windows = [
        Window(then, then.extended_in(later))
        for then, later in pairwise(known)
        if later.cutoff == then.cutoff + HORIZON
    ]
    trial = backtest(windows)
    parts = [{"concept_forecast": CHANCES.of()}, trial.tables]
    if trial.passed and known[-1].cutoff == years["year"][-1]:
        prediction = predict(known[-1], windows)
        forecast = prediction.with_columns(
            *known[-1].facts.select("concept", "young"), reasons=reasons(known[-1], prediction)
        )
        parts.append({"concept_forecast": CHANCES.of(forecast)})
    return combine(*parts)
