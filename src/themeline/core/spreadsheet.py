"""Tables as a spreadsheet program can safely open them."""

import re
from typing import TypeVar

import polars as pl
import polars.selectors as cs

# Patterns for a cell that says yes or no. A spreadsheet saves true and false in its own language.
YES = r"1(?:[.,]0+)?|y|yes|true|x|✓|✔|ja|wahr|waar|oui|vrai|s[iíì]|sim|verdade(?:i?ro)|vero|да|истина|是"
NO = r"0(?:[.,]0+)?|n|no|false|nein|nee|falsch|onwaar|non|faux|não|falso|нет|ложь|否"

_Frame = TypeVar("_Frame", pl.DataFrame, pl.LazyFrame)
_SIGNS = r"[=+\-@＝＋－＠]"
_FORMULA = rf"^(\s*{_SIGNS}|[\t\r])"


def flat(table: _Frame) -> _Frame:
    """The table with its lists joined by semicolons and its categories as text."""
    return table.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join("; "), (cs.enum() | cs.categorical()).cast(pl.String)
    )


def as_text(cell: str) -> str:
    """The cell, with an apostrophe before it if it would open as a formula."""
    return re.sub(_FORMULA, r"'\1", cell)


def as_meant(cell: str) -> str:
    """The cell, without the apostrophe that kept it from opening as a formula."""
    return re.sub(rf"^'(?={_SIGNS})", "", cell)


def for_csv(table: _Frame) -> _Frame:
    """The flat table, with an apostrophe before any text that would open as a formula.

    >>> for_csv(pl.DataFrame({"title": ["=1+1", "N=2"], "change": [-1, 1]})).rows()
    [("'=1+1", -1), ('N=2', 1)]
    """
    return flat(table).with_columns(cs.string().str.replace(_FORMULA, "'$1"))
