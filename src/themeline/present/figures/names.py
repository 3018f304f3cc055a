"""The names that stand at the right of the rivers and the family tree."""

import textwrap
from functools import lru_cache

LINE = 14


@lru_cache(1024)
def names_of(label: str) -> dict[str, list[str]]:
    """The label's lines as it is set on a laptop, and on a phone."""
    return {
        screen: textwrap.wrap(label, letters, max_lines=most, placeholder="…") or [""]
        for screen, letters, most in (("text", 52, 3), ("narrow", 30, 6))
    }


def name_room(label: str) -> int:
    """The height that the label needs. A phone stretches the figure, and so has room for more lines."""
    lines = names_of(label)
    return LINE * max(len(lines["text"]), (len(lines["narrow"]) + 1) // 2)
