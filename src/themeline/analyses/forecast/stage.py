"""The stage that looks ahead."""

from collections.abc import Sequence
from itertools import pairwise

import polars as pl

from themeline.analyses.forecast.backtest import backtest
from themeline.analyses.forecast.predictor import Window, predict, reasons
from themeline.analyses.forecast.tables import CHANCES
from themeline.analyses.forecast.vintage import HORIZON, Vintage, vintages
from themeline.analyses.usage.exposure import exposure_by_year
from themeline.core.corpus import Corpus
from themeline.core.tables import Tables, combine


def forecast_concepts(corpus: Corpus, **concept_tables: pl.DataFrame) -> Tables:
    """For each concept, the probability that it gains a child within five years.

    The forecast is first tried at earlier cut-offs, on what the papers up to each would have given, beside
    two baselines. If there is too little history, if the years say nothing, or if its lead may be chance,
    `concept_forecast` is empty and a note says why. A child is a longer name, so this foresees naming and
    not discovery.

    >>> import themeline
    >>> from themeline.analyses.concepts import mine_concepts
    >>> corpus = themeline.read(pl.DataFrame({"year": [2020], "title": ["Alpha"]}))
    >>> forecast_concepts(corpus, **mine_concepts(corpus, themeline.Options()))["concept_forecast"].height
    0
    """
    years = exposure_by_year(corpus)
    known = vintages(corpus, concept_tables, years)
    windows = windows_of(known)
    trial = backtest(windows)
    parts = [{"concept_forecast": CHANCES.of()}, trial.tables]
    if trial.passed and (today := known[-1]).cutoff == years["year"][-1]:
        prediction = predict(today, windows)
        # A name may be older than its present sense.
        born = concept_tables["concepts"].filter(pl.col("first_year") > today.cutoff - HORIZON)["concept"]
        forecast = prediction.with_columns(today.facts["concept"], reasons=reasons(today, prediction))
        forecast = forecast.with_columns(
            young=pl.when(trial.young_lead).then(pl.col("concept").is_in(born.implode()))
        )
        parts.append(
            {
                "concept_forecast": CHANCES.of(forecast).sort(
                    "young", "probability", descending=True, maintain_order=True
                )
            }
        )
    return combine(*parts)


def windows_of(known: Sequence[Vintage]) -> list[Window]:
    """The vintages whose outcome is known, but for a collection's first years, when old names look new."""
    return [
        Window(then, then.extended_in(later), then.use_in(later))
        for then, later in pairwise(known)
        if later.cutoff == then.cutoff + HORIZON and 2 * then.facts["young"].sum() < then.facts.height
    ]
