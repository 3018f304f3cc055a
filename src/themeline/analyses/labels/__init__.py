"""An analysis."""
