"""The two stages above themes and concepts."""

import polars as pl

from themeline.analyses.emergence.trends import measure_emergence
from themeline.analyses.findings.sentences import state_findings
from themeline.analyses.joins.spread import join_concepts
from themeline.analyses.labels.choosing import label_themes
from themeline.analyses.literature.cited import describe_literature
from themeline.analyses.theme_map.layout import lay_out
from themeline.analyses.themes.view import LEVELS, views_of
from themeline.core.corpus import Corpus
from themeline.core.options import Options
from themeline.core.tables import Tables, combine, notes


def describe_themes(corpus: Corpus, theme_tables: Tables, options: Options) -> Tables:
    """Labels, key papers, foundations, trends and the map. `themes` and `areas` come back with labels."""
    views = views_of(corpus.reference_lists, theme_tables)
    labels = label_themes(corpus, views)
    tables = {f"{level}s": _labelled(theme_tables[f"{level}s"], level, labels) for level in LEVELS}
    tables |= describe_literature(corpus, views)
    tables["layout"] = lay_out(tables["themes"], tables["theme_links"])
    remarks = []
    if tables["themes"]["label"].str.starts_with("Theme around ").any():
        remarks.append(
            "Themes whose titles and keywords give no label are named after their most cited paper."
        )
    return combine(tables, {"notes": notes("themes", *remarks)}, measure_emergence(corpus.years, views))


def join_halves(corpus: Corpus, tables: Tables) -> Tables:
    """Where concepts were born and spread, the bridges between areas, and the main findings."""
    return join_concepts(corpus.years, tables) | {"findings": state_findings(tables)}


def _labelled(table: pl.DataFrame, level: str, labels: pl.DataFrame) -> pl.DataFrame:
    labels = labels.filter(level=level).drop("level").rename({"id": level})
    first = ["snapshot", *dict.fromkeys([level, "area"]), "label"]
    return (
        table.join(labels, on=["snapshot", level]).select(*first, pl.exclude(first)).sort("snapshot", level)
    )
