"""The names on a map: their lines, and the room that they take."""

import textwrap
from functools import lru_cache

import numpy as np

from themeline.graph.labelling import place_labels
from themeline.present.reading import Row

_FONT, _LINE = 11, 13


def labelled(circles: list[Row], labels: list[str]) -> list[Row]:
    """The circles of a map with their labels. An earlier one has the first claim to room."""
    texts = [_wrapped(label) for label in labels]
    boxes = np.array([(max(map(text_width, text)) + 6, _LINE * len(text) + 3) for text in texts])
    boxes = boxes * np.array([[circle.get("font", _FONT) / _FONT] for circle in circles])
    placed = place_labels(np.array([(circle["x"], circle["y"]) for circle in circles]), boxes)
    return [
        circle | {"text": text, "reach": round(box / 2), "shown_from": scale, "shift": shift}
        for circle, text, box, (scale, shift) in zip(
            circles, texts, boxes[:, 0].tolist(), placed.tolist(), strict=True
        )
    ]


@lru_cache(4096)
def _wrapped(label: str) -> list[str]:
    """A line for each phrase of the label, where it fits."""
    phrases = label.replace("; ", ";\n").splitlines()
    letters = min(30, max([21, *map(len, label.replace("-", " ").split())]))
    return [line for phrase in phrases for line in textwrap.wrap(phrase, letters)][:6] or [""]


@lru_cache(4096)
def text_width(line: str) -> float:
    """About the pixels that a line takes, and rather more than less."""
    return sum(map(_letter_width, line))


def _letter_width(letter: str) -> float:
    if letter in " ,-./:;'fijlrtI":
        return 3.6
    if letter in "mwMW" or letter >= "\u1100":
        return 11
    return 8.2 if letter.isupper() else 6.3
