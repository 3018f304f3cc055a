"""How concept hierarchies grow, and which concepts will be extended next."""

from themeline.growth.forecast import forecast_concepts
from themeline.growth.model import model_growth
from themeline.growth.power_law import fit_power_law
from themeline.growth.published import model_published, read_hierarchy

__all__ = ["fit_power_law", "forecast_concepts", "model_growth", "model_published", "read_hierarchy"]
