"""The choices that shape a study."""

from dataclasses import dataclass
from typing import Literal, get_args

from themeline.core.errors import ThemelineError

Method = Literal["tracked", "eqrank"]
ConceptSources = Literal["all", "abbreviations"]


@dataclass(frozen=True)
class Options:
    """Everything but the input that decides a study's tables.

    Attributes:
        cuts: The last year of each snapshot. Empty lets themeline choose.
        method: How themes are found: `tracked`, or `eqrank` as published.
        concepts: Where concepts come from: `all`, or `abbreviations` as published.
        mix: EqRank's weight on co-citation; the rest is on shared references.
        least_theme_size: EqRank dissolves smaller themes.
        simulations: Runs of each growth model.
        years_ahead: How far the hierarchy is simulated beyond the last year.
        seed: Seeds resampling and simulations.
    """

    cuts: tuple[int, ...] = ()
    method: Method = "tracked"
    concepts: ConceptSources = "all"
    mix: float = 0.9
    least_theme_size: int = 20
    simulations: int = 100
    years_ahead: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "cuts", tuple(sorted({int(year) for year in self.cuts})))
        for name, allowed in (("method", get_args(Method)), ("concepts", get_args(ConceptSources))):
            if getattr(self, name) not in allowed:
                raise ThemelineError(f"{name} is {getattr(self, name)!r}; choose {' or '.join(allowed)}.")
        for name, low, high in (
            ("mix", 0, 1),
            ("least_theme_size", 1, 10**9),
            ("simulations", 2, 10_000),
            ("years_ahead", 0, 50),
            ("seed", 0, 2**32 - 1),
        ):
            if not low <= (value := getattr(self, name)) <= high:
                raise ThemelineError(f"{name.replace('_', ' ')} is {value}; choose from {low} to {high:,}.")
