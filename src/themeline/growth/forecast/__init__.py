"""Which concepts will be extended, and whose use is bursting, rising or declining."""

from themeline.corpus import Corpus
from themeline.growth.schemas import table
from themeline.options import Options
from themeline.tables import Tables, combine, notes


def forecast_concepts(corpus: Corpus, concept_tables: Tables, options: Options) -> Tables:
    """The forecast's tables."""
    names = ("concept_forecast", "backtest", "calibration", "bursts", "concept_trends")
    return combine(*map(table, names), {"notes": notes("forecast", "No forecast is offered.")})
