"""A made-up field with planted themes and concepts, for the demo, the tests and the benchmarks."""

from themeline.synthetic.field import Field

__all__ = ["Field"]
