"""Which concepts will be extended, and whose use is bursting, rising or declining."""

from themeline.analyses.forecast.stage import forecast_concepts

__all__ = ["forecast_concepts"]
