"""The choices that shape a study."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, get_args

from themeline.core.errors import ThemelineError
from themeline.core.wording import listed

Method = Literal["tracked", "eqrank"]
ConceptSources = Literal["all", "abbreviations"]

_RANGES = {
    "mix": (float, 0, 1),
    "least_theme_size": (int, 1, 10**9),
    "simulations": (int, 2, 10_000),
    "years_ahead": (int, 0, 50),
    "seed": (int, 0, 2**32 - 1),
}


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
        meaning: Whether themes draw on sentence embeddings: True for the usual model, or a model's folder.
        group: What to compare papers by: `country`, `venue`, `file`, `folder`, or a table's column.
    """

    cuts: tuple[int, ...] = ()
    method: Method = "tracked"
    concepts: ConceptSources = "all"
    mix: float = 0.9
    least_theme_size: int = 20
    simulations: int = 100
    years_ahead: int = 5
    seed: int = 0
    meaning: bool | str = False
    group: str | None = None

    def __post_init__(self) -> None:
        if (cuts := whole_years(self.cuts)) is None:
            raise ThemelineError(f"cuts is {self.cuts!r}. Give a list of whole years, such as [1999, 2001].")
        object.__setattr__(self, "cuts", tuple(sorted(set(cuts))))
        for name, allowed in (("method", get_args(Method)), ("concepts", get_args(ConceptSources))):
            if (value := getattr(self, name)) not in allowed:
                raise ThemelineError(f"{name} is {value!r}; choose {listed(allowed, 'or')}.")
        if self.group is not None and not (isinstance(self.group, str) and self.group.strip()):
            raise ThemelineError(
                f"group is {self.group!r}. Give country, venue, file, folder or a column's name."
            )
        if self.meaning and self.method == "eqrank":
            raise ThemelineError(
                "--meaning does not apply to --method eqrank, which uses citations alone. Leave one out."
            )
        for name, (kind, low, high) in _RANGES.items():
            value = getattr(self, name)
            if (number := _number(value, kind, low, high)) is None:
                whole = "a whole number " if kind is int else ""
                raise ThemelineError(
                    f"{name.replace('_', ' ')} is {value!r}; choose {whole}from {low} to {high:,}."
                )
            object.__setattr__(self, name, number)


def whole_years(given: object) -> tuple[int, ...] | None:
    """The years in a list, a range or an array; None if it is anything else.

    >>> whole_years([1999, 2001.0]), whole_years(2001), whole_years("1999"), whole_years([99])
    ((1999, 2001), None, None, None)
    """
    if not isinstance(given, Iterable) or isinstance(given, str | bytes):
        return None
    years = tuple(_number(year, int, 1000, 9999) for year in given)
    return None if None in years else years


def _number(value: Any, kind: type, low: float, high: float) -> Any:
    """The value as a plain int or float, which JSON can hold, if it is one within the range."""
    with suppress(TypeError, ValueError):
        if not isinstance(value, bool) and low <= float(value) <= high and kind(value) == float(value):
            return kind(value)
    return None
