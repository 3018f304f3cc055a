"""The tables that join concepts to the themes of the last snapshot."""

from themeline.analyses.concepts.tables import CONCEPT
from themeline.analyses.themes.tables import THEME
from themeline.core.tables import Table, flag, integer

_PAPERS = integer("The theme's papers that mention it")

CONCEPT_THEMES = Table(
    "concept_themes",
    "A concept in a theme whose papers mention it.",
    concept=CONCEPT,
    theme=THEME,
    first_year=integer("The year of its first mention there"),
    papers=_PAPERS,
    born_here=flag("Whether the concept was born in this theme"),
)
THEME_CONCEPTS = Table(
    "theme_concepts",
    "One of a theme's most characteristic concepts, or of those born in it.",
    theme=THEME,
    concept=CONCEPT,
    rank=integer("From 1"),
    papers=_PAPERS,
    is_new=flag("Whether it was born here, and was not already there when the collection begins"),
)
BRIDGES = Table(
    "bridges",
    "A parent of a concept whose parents by containment live in different areas.",
    concept=CONCEPT,
    parent=integer("The parent's id"),
    area=integer("The area in which the parent lives"),
    theme=integer("Its main theme there"),
)
