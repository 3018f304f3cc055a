"""The tables of themes' trends."""

from themeline.analyses.themes.tables import ID, LEVEL
from themeline.core.tables import Table, integer, number, text

SHARES = Table(
    "shares",
    "A theme or area of the last snapshot, in a year.",
    level=LEVEL,
    id=ID,
    year=integer("The year"),
    papers=integer("Its papers of that year"),
    share=number("Their share of that year's placed papers"),
)
TRENDS = Table(
    "emergence",
    "A theme or area of the last snapshot, in the last two periods.",
    level=LEVEL,
    id=ID,
    trend=text("emerging, growing, steady or declining"),
    papers_before=integer("Its papers of the period before the last"),
    papers=integer("Its papers of the last period"),
    share_before=number("Its share of the placed papers of the period before the last"),
    share=number("Its share of those of the last period"),
    ratio=number("The later share over the earlier, with half a paper added to each count"),
    low=number("The lower end of the ratio's 95% interval"),
    high=number("The upper end"),
    forecast=number("The ratio expected for the next period; null unless the back-test passed"),
)
BACKTEST = Table(
    "emergence_backtest",
    "How well the forecast or a baseline ranked the themes of earlier snapshots.",
    method=text("forecast, or a baseline's name"),
    themes=integer("The themes ranked, over all steps"),
    steps=integer("The snapshots from which it looked ahead"),
    score=number("Spearman's correlation with what came, averaged over the steps by their themes"),
)
