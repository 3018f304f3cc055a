"""How what is typed becomes the options' values."""

import re
from typing import Any, Literal

from typer.core import TyperCommand

from themeline.core.errors import ThemelineError


class Command(TyperCommand):
    """Refuses an option that is given twice. The parser would silently keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        if twice := [option for option in given if given.count(option) > 1]:
            ctx.fail(f"{twice[0].opts[-1]} is given twice. Give it once, with all that it should say.")
        return super().parse_args(ctx, args)


def cuts_of(text: str) -> tuple[int, ...] | Literal["auto"]:
    if text.strip().lower() == "auto":
        return "auto"
    years = re.findall(r"[^,;\s]+", text)
    if not all(re.fullmatch("[0-9]{4}", year) for year in years):
        raise ThemelineError(f"--cuts is {text!r}. Give whole years with commas between, such as 1999,2001.")
    return tuple(map(int, years))


def span_of(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (span := re.fullmatch(r"\s*([0-9]{4})\s*(?:[-–:]\s*([0-9]{4})\s*)?", text)):
        raise ThemelineError(f"--years is {text!r}. Give a first and a last year, such as 2000-2020.")
    return int(span[1]), int(span[2] or span[1])
