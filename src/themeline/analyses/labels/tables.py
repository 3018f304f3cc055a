"""Themes and areas, with their names."""

from itertools import islice

from themeline.analyses.off_topic import STRAYING
from themeline.analyses.themes.tables import ID, LEVEL, SNAPSHOT, UNLABELLED_AREAS, UNLABELLED_THEMES
from themeline.core.tables import Column, Table, WorkingTable, integer, number, text, texts


def _labelled(name: str, plain: Table, keys: int, **more: Column) -> Table:
    columns = dict(islice(plain.columns.items(), keys)) | {"label": text("Your name for it, or else ours")}
    return Table(
        name,
        plain.meaning,
        **(columns | plain.columns),
        phrases=texts("Up to eight characteristic phrases"),
        automatic_label=text("The label that themeline chose"),
        coverage=number(
            "The share of its papers whose title, abstract or keywords use a phrase of that label"
        ),
        **more,
    )


THEMES, AREAS = _labelled("themes", UNLABELLED_THEMES, 3), _labelled("areas", UNLABELLED_AREAS, 2, **STRAYING)
LABEL_USES = WorkingTable(
    "label_uses",
    "The papers of a year, in any theme, that use the first phrase of a theme's or an area's label.",
    snapshot=SNAPSHOT,
    level=LEVEL,
    id=ID,
    year=integer("The year"),
    papers=integer("How many they are; in a very large collection, estimated from a sample"),
)
