"""Which fronts, and which of their origins, are drawn as a family tree, and in what order."""

from themeline.analyses.family_tree.layout import FAMILY_LANES, arrange_family
from themeline.core.analysis import Analysis

FAMILY_TREE = Analysis(
    "family_tree",
    arrange_family,
    ("themes", "theme_links", "shares", "emergence", "origins", "findings", "rivers", "river_steps"),
    (FAMILY_LANES,),
)
