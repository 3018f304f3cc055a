"""How concept hierarchies grow, and which concepts will be extended next."""

from themeline.analyses.growth.model import model_growth
from themeline.analyses.growth.published import model_published, read_hierarchy
from themeline.stats.power_law import fit_power_law

__all__ = ["fit_power_law", "model_growth", "model_published", "read_hierarchy"]
