"""The tables of what themes cite and are cited for."""

from themeline.analyses.themes.tables import LEVEL, SNAPSHOT, THEME
from themeline.core.tables import Table, integer, long, number, paper_id, text

KEY_PAPERS = Table(
    "key_papers",
    "One of a theme's ten most cited, or ten most typical, papers in a snapshot.",
    snapshot=SNAPSHOT,
    theme=THEME,
    kind=text("cited or typical"),
    rank=integer("From 1"),
    paper=paper_id("The paper"),
    citations=integer("Its citations within the snapshot"),
)
FOUNDATIONS = Table(
    "foundations",
    "One of the ten works outside the collection on which a theme rests most, in a snapshot.",
    snapshot=SNAPSHOT,
    theme=THEME,
    rank=integer("From 1"),
    work=paper_id("The work, in `works`"),
    label=text("How reference lists write it"),
    doi=text("Its DOI"),
    papers=integer("The theme's papers that cite it"),
)
THEME_LINKS = Table(
    "theme_links",
    "The citations from a theme or area to one of the 25 most similar that it cites, in a snapshot.",
    level=LEVEL,
    snapshot=SNAPSHOT,
    source=integer("The one that cites"),
    target=integer("The one that is cited"),
    citations=long("How many there are"),
    similarity=number("That, over √(all that the source makes × all that the target gets)"),
)
