"""The tables that look ahead."""

from themeline.analyses.concepts.tables import CONCEPT
from themeline.core.tables import Table, flag, integer, number, text

CHANCES = Table(
    "concept_forecast",
    "A concept's chance of being extended. The young come first. It is empty when no ranking is offered.",
    concept=CONCEPT,
    probability=number("That it gains a child within five years"),
    reasons=text("What speaks for that, in words"),
    young=flag(
        "Whether it was born in the last five years; null if the back-test does not bear out their ranking"
    ),
)
BACKTEST = Table(
    "backtest",
    "The forecast or a baseline, tried at an earlier cut-off.",
    method=text("forecast, or a baseline's name"),
    cutoff=integer("The last year whose papers it knew"),
    concepts=integer("The concepts known then"),
    extended=integer("Those that gained a child"),
    expected=number("How many the forecast expected to"),
    average_precision=number("Of the method's ranking"),
)
YOUNG_BACKTEST = Table(
    "young_backtest", "The same among the concepts that were young at the cut-off.", **BACKTEST.columns
)
CALIBRATION = Table(
    "calibration",
    "A bin of the probabilities of all back-tests.",
    low=number("Its lower end"),
    high=number("Its upper end"),
    concepts=integer("The concepts in it"),
    predicted=number("Their mean probability"),
    observed=number("The share that gained a child"),
)
TABLES = CHANCES, BACKTEST, YOUNG_BACKTEST, CALIBRATION
