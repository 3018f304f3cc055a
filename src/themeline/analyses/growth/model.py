"""The stage that describes a hierarchy and fits the growth models to it."""

import polars as pl

from themeline.analyses.concepts.tables import containment
from themeline.analyses.growth.ageing import Ageing
from themeline.analyses.growth.comparison import LEAST_LINKS, compare, hold_out
from themeline.analyses.growth.hierarchy import from_tables
from themeline.analyses.growth.price import Price
from themeline.analyses.growth.simulation import simulate
from themeline.analyses.growth.statistics import describe
from themeline.analyses.growth.tables import FIT, PARAMETERS, PROJECTION, SCORES
from themeline.core.options import Options
from themeline.core.tables import Tables, combine, notes

_KEYS = {
    PARAMETERS: ("model", "parameter"),
    FIT: ("model", "property", "x"),
    SCORES: ("model", "measure"),
    PROJECTION: ("model", "property", "year"),
}


def model_growth(concepts: pl.DataFrame, concept_links: pl.DataFrame, options: Options) -> Tables:
    """Describes a concept hierarchy, and compares two models of its growth with it.

    The models are the extended Price model of Datta and Adar (2018) and one fitted by maximum
    likelihood with ageing. Each is simulated `options.simulations` times over the real years, and as often
    from the real hierarchy for `options.years_ahead` years more. They predict the shape, not the names.

    Args:
        concepts: `concept`, `name` and `first_year`, isolated concepts included.
        concept_links: `child` and `parent`, with no cycle. Only containment counts, as in the paper.

    >>> concepts = pl.DataFrame({"concept": [1, 2], "name": ["net", "deep net"], "first_year": [2001, 2004]})
    >>> tables = model_growth(concepts, pl.DataFrame({"child": [2], "parent": [1]}), Options())
    >>> tables["hierarchy_summary"].select("hierarchies", "largest").row(0)
    (1, 2)
    """
    real, dated = from_tables(concepts, containment(concept_links), options.seed)
    parts = [{table.name: table.of() for table in _KEYS}, describe(real, dated)]
    said = []
    if undated := concepts.height - dated.height:
        said.append(f"Concepts with no year ({undated:,}) are left out of the statistics and the models.")
    if (links := len(real.forward().child)) < LEAST_LINKS:
        said.append(f"No growth model is fitted: that needs {LEAST_LINKS} links, and there are {links}.")
    elif len(real.years) < 2:
        said.append("No growth model is fitted: all concepts date from one year.")
    else:
        parts.append(hold_out(real))
        for model in (Price.fit(real), Ageing.fit(real)):
            parts.append(compare(model, real, simulate(model, real, options)))
    tables = combine(*parts, {"notes": notes("model", *said)})
    return tables | {table.name: tables[table.name].sort(keys) for table, keys in _KEYS.items()}
