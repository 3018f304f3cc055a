"""Which themes rise and which fade."""

import polars as pl

from themeline.analyses.emergence.tables import BACKTEST, SHARES, TRENDS
from themeline.analyses.emergence.trends import measure_emergence
from themeline.analyses.themes.view import views_of
from themeline.core.analysis import Analysis
from themeline.core.corpus import Corpus
from themeline.core.tables import Tables


def follow_shares(corpus: Corpus, memberships: pl.DataFrame) -> Tables:
    return measure_emergence(corpus.years, views_of(corpus.reference_lists, memberships))


EMERGENCE = Analysis("emergence", follow_shares, ("corpus", "memberships"), (SHARES, TRENDS, BACKTEST))
