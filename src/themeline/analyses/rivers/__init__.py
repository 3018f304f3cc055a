"""Which themes and areas are drawn together as a river, and in what order."""

from themeline.analyses.rivers.lanes import RIVER_LANES, arrange_rivers
from themeline.core.analysis import Analysis

RIVERS = Analysis(
    "rivers", arrange_rivers, ("themes", "areas", "theme_links", "emergence", "findings"), (RIVER_LANES,)
)
