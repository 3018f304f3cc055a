"""The lists of words that lie beside this module."""

from collections.abc import Iterator
from importlib.resources import files


def entries(name: str) -> Iterator[tuple[str, list[str]]]:
    """The head and the items of each entry `head: item, item`. Entries end with a line or a semicolon."""
    for line in (files(__package__) / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            for entry in line.split("; "):
                head, items = entry.split(": ")
                yield head, items.split(", ")
