"""What an update changed: papers added, new fronts, changed trends and new key papers."""

from themeline.analyses.changes.comparing import find_changes
from themeline.analyses.changes.tables import TABLES
from themeline.core.analysis import Analysis

CHANGES = Analysis(
    "changes", find_changes, ("corpus", "earlier", "memberships", "emergence", "key_papers"), TABLES
)
