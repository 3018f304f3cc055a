"""The tables of concepts' bursts and trends."""

from themeline.analyses.concepts.tables import CONCEPT
from themeline.core.tables import Table, integer, number, text

BURSTS = Table(
    "bursts",
    "A span of years in which a concept is mentioned unusually often.",
    concept=CONCEPT,
    start=integer("Its first year"),
    end=integer("Its last year"),
    strength=number("The log-likelihood that it gains over the quiet state"),
)
TRENDS = Table(
    "concept_trends",
    "A concept that is used in the recent or the earlier span, the clearest change first.",
    concept=CONCEPT,
    trend=text("rising, steady or declining"),
    recent=integer("Its papers in the recent span"),
    earlier=integer("Its papers in the earlier span"),
    ratio=number("Its recent share of the papers over the earlier"),
    low=number("The lower end of its 95% interval"),
    high=number("The upper end"),
    earlier_from=integer("The first year of the earlier span"),
    earlier_to=integer("Its last year with papers"),
    recent_from=integer("The first year of the recent span"),
    recent_to=integer("Its last year"),
)
