"""A name and characteristic phrases for every theme and area."""

import polars as pl

from themeline.analyses.labels.tables import AREAS, LABEL_USES, THEMES
from themeline.analyses.off_topic import flag_areas
from themeline.analyses.themes.view import views_of
from themeline.core.analysis import Analysis
from themeline.core.corpus import Corpus
from themeline.core.tables import Tables, notes
from themeline.curation.thesaurus import Thesaurus


def name_themes(
    corpus: Corpus,
    memberships: pl.DataFrame,
    unlabelled_themes: pl.DataFrame,
    unlabelled_areas: pl.DataFrame,
    thesaurus: Thesaurus,
) -> Tables:
    """The tables `themes` and `areas`."""
    # Importing SciPy's sparse matrices would slow every command that only opens a study.
    from themeline.analyses.labels.choosing import label_themes

    labels = label_themes(corpus, views_of(corpus.reference_lists, memberships), thesaurus)
    labels = labels.with_columns(automatic_label="label")
    tables = {"label_uses": LABEL_USES.of(labels.explode("uses").drop_nulls("uses").unnest("uses"))}
    areas = unlabelled_areas.join(flag_areas(corpus, memberships), on=["snapshot", "area"], how="left")
    for level, table, plain in (("theme", THEMES, unlabelled_themes), ("area", AREAS, areas)):
        named = plain.join(labels.filter(level=level).rename({"id": level}), on=["snapshot", level])
        tables[table.name] = table.of(named).sort("snapshot", level)
    if tables["themes"]["label"].str.starts_with("Theme around ").any():
        tables["notes"] = notes(
            "themes", "Themes whose titles and keywords give no label are named after their most cited paper."
        )
    return tables


LABELS = Analysis(
    "labels",
    name_themes,
    ("corpus", "memberships", "unlabelled_themes", "unlabelled_areas", "thesaurus"),
    (THEMES, AREAS, LABEL_USES),
)
