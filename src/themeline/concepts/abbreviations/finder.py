"""Where a text defines an abbreviation."""

import re
from typing import NamedTuple

import polars as pl

from themeline.concepts.abbreviations.alignment import W, align, letters_of


class Abbreviation(NamedTuple):
    """A short form and its long form, as written, with the offset of each in the text."""

    short: str
    long: str
    short_start: int
    long_start: int


_ROUND = re.compile(r"\((?=((?:[^()]|\([^()]{0,40}+\)){1,200}+)\))")
_SQUARE = re.compile(r"\[(?=((?:[^\[\]]|\[[^\[\]]{0,40}+\]){1,200}+)\])")
_EQUALS = re.compile(r"= {0,3}([^\W\d_](?:[^;,.=()\[\]]){2,100}+)")
_ITEM_END = re.compile(r"[;,:]\s|;")
_TRIM = " \t\n\r\"'`“”‘’"
_NOT_SHORT = re.compile(r"[=<>%±$\\^_{}|]|^\W*\d[\d.,\s-]*[a-z]{0,3}$|\d{4}|^(?:[ivx]+|II|III|[a-z])$|^(?:[Ff]ig|Table|Eq|e\.g|i\.e|see |and |or |in )|\d\.\d")


def _limit(short: str) -> float:
    if not 0 < len(short) <= 15 or short.count(" ") > 1 or _NOT_SHORT.search(short):
        return 0.0
    letters = letters_of(short)[0]
    if not letters or len(letters) > 12 or letters.isdigit():
        return 0.0
    limit = W["limit"] + W["per"] * (min(len(letters), 6) - 3)
    if len(letters) == 1:
        limit += W["single"]
    if " " in short:
        limit += W["two"]
    if short[1:].islower():
        limit += W["lower"]
    return limit


def _sound(short: str, long: str) -> bool:
    return len(long) > len(short) + 1 and long.count("(") == long.count(")") and long.count("[") == long.count("]") and short not in long.split()


def _before(text: str, short: str, short_start: int, start: int, end: int, bias: float) -> Abbreviation | None:
    if (limit := _limit(short)) <= 0:
        return None
    start = max(start, end - 40 - 16 * len(short))
    window = text[start:end].rstrip(_TRIM)
    if not (found := align(short, window, limit + bias)):
        return None
    long = window[found[1] :]
    return Abbreviation(short, long, short_start, start + found[1]) if _sound(short, long) else None


def _after(text: str, end: int, long: str, long_start: int, bias: float) -> Abbreviation | None:
    window = text[max(0, end - 20) : end].rstrip(_TRIM)
    words = window.split()
    if not words:
        return None
    short = words[-1].lstrip(_TRIM + "([")
    if short.islower() or short[-1:] in ",;:" or (limit := _limit(short)) <= 0 or not (found := align(short, long, limit + bias)):
        return None
    if len(long[: found[1]].split()) > 1 or not _sound(short, long):
        return None
    return Abbreviation(short, long, max(0, end - 20) + len(window) - len(short), long_start)


def find_abbreviations(text: str) -> list[Abbreviation]:
    """The abbreviations that `text` defines, in order."""
    found = []
    for mark, pattern in (("(", _ROUND), ("[", _SQUARE)):
        if mark not in text:
            continue
        for match in pattern.finditer(text):
            inside, opening = match[1], match.start()
            items = _ITEM_END.split(inside)
            first = items[0].strip(_TRIM)
            at = opening + 1 + inside.find(first)
            pair = _before(text, first, at, 0, opening, 0.0) or _after(text, opening, first, at, W["after"])
            if not pair and len(items) > 1:
                last = items[-1].strip(_TRIM)
                at = opening + 1 + inside.rfind(last)
                pair = _before(text, last, at, 0, opening, W["comma_form"]) or _before(text, last, at, opening + 1, opening + 1 + len(inside[: at - opening - 1].rstrip(" ,;:")), W["comma_form"])
            if pair:
                found.append(pair)
    if "=" in text:
        for match in _EQUALS.finditer(text):
            if pair := _after(text, match.start(), match[1].rstrip(), match.start(1), W["equals"]):
                found.append(pair)
    return sorted(found, key=lambda pair: pair.short_start)


def abbreviations_in(texts: pl.Series) -> pl.DataFrame:
    """The pairs of `find_abbreviations` for many texts: `row` (position in `texts`), `short` and `long`."""
    rows = texts.cast(pl.String).str.contains_any(["(", "[", "="]).arg_true()
    pairs = [
        (row, pair.short, pair.long)
        for row, text in zip(rows, texts.gather(rows), strict=True)
        for pair in find_abbreviations(text)
    ]
    return pl.DataFrame(pairs, {"row": pl.Int32, "short": pl.String, "long": pl.String}, orient="row")
