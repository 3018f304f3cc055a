"""Checks a Python call's arguments as the command checks its own."""

import inspect
from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import ParamSpec, TypeVar

from themeline.core.errors import ThemelineError
from themeline.core.wording import listed

Location = str | PathLike[str]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def checking_names(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Answers a mistyped option with the right name."""
    names = inspect.signature(function).parameters

    @wraps(function)
    def checked(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        if unknown := sorted(options.keys() - names):
            close = get_close_matches(unknown[0], names, 1, cutoff=0.75)
            remedy = (
                f"Did you mean {close[0]}?"
                if close
                else f"It takes {listed(name for name in names if name != 'self')}."
            )
            raise ThemelineError(f"{function.__name__} has no option {unknown[0]}. {remedy}")
        return function(*arguments, **options)

    return checked


def path_of(location: Location, name: str) -> Path:
    """The path that the argument `name` gives. No shell has expanded its ~."""
    if not isinstance(location, str | PathLike):
        raise ThemelineError(f"{name} must be a path, not {type(location).__name__}.")
    return Path(location).expanduser()


def optional_path(location: Location | None, name: str) -> Path | None:
    return None if location is None else path_of(location, name)
