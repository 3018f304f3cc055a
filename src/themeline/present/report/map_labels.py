"""Labels that never overlap, at any size of screen and any zoom."""

import textwrap
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from themeline.present.report.reading import Row

_LINE = 13
# Below this width of the map in pixels, nothing is gained by moving a label off its circle's centre.
_SMALLEST_MAP = 500


def labelled(circles: list[Row], labels: list[str]) -> list[Row]:
    """The circles of a map with their labels. An earlier one has the first claim to room."""
    texts = [_wrapped(label) for label in labels]
    boxes = np.array([(max(map(_width, text)) + 6, _LINE * len(text) + 3) for text in texts])
    placed = place_labels(np.array([(circle["x"], circle["y"]) for circle in circles]), boxes)
    return [
        circle | {"text": text, "reach": round(box / 2), "shown_from": scale, "shift": shift}
        for circle, text, box, (scale, shift) in zip(
            circles, texts, boxes[:, 0].tolist(), placed, strict=True
        )
    ]


def place_labels(points: NDArray[np.float64], boxes: NDArray[np.float64]) -> list[tuple[int, int]]:
    """For each label, the width of the map in pixels from which it shows, and its shift up or down.

    A label shows once it is clear of all before it that show, so zooming in only ever adds labels.
    `points` are in widths of the map, and `boxes` are widths and heights in pixels.

    >>> place_labels(np.array([[0, 0], [0.125, 0]]), np.array([[50, 20], [50, 20]]))
    [(0, 0), (400, 0)]
    """
    count = len(points)
    shifts = np.round(boxes[:, 1:] * (0, 0.6, -0.6))
    apart = points[:, None] - points
    sides, apart = np.where(apart[..., 1] < 0, -1, 1), np.maximum(np.abs(apart), 1e-6)
    room = (boxes[:, None] + boxes) / 2
    beside = room[..., 0] / apart[..., 0]
    scales, chosen = np.zeros(count), np.zeros(count)
    for label in range(1, count):
        gained = sides[label, :label] * (shifts[label, :, None] - chosen[:label])
        clear = np.minimum(beside[label, :label], (room[label, :label, 1] - gained) / apart[label, :label, 1])
        needed = np.where(clear > scales[:label], clear, 0).max(axis=1)
        best = 0 if needed[0] <= _SMALLEST_MAP else int((needed * (1, 1.15, 1.15)).argmin())
        scales[label], chosen[label] = needed[best], shifts[label, best]
    return list(zip(np.ceil(scales).astype(int).tolist(), chosen.astype(int).tolist(), strict=True))


@lru_cache(4096)
def _wrapped(label: str) -> list[str]:
    """A line for each phrase of the label, where it fits."""
    phrases = label.replace("; ", ";\n").splitlines()
    letters = min(30, max([21, *map(len, label.replace("-", " ").split())]))
    return [line for phrase in phrases for line in textwrap.wrap(phrase, letters)][:6] or [""]


@lru_cache(4096)
def _width(line: str) -> float:
    """About the pixels that a line takes, and rather more than less."""
    return sum(map(_letter_width, line))


def _letter_width(letter: str) -> float:
    if letter in " ,-./:;'fijlrtI":
        return 3.6
    if letter in "mwMW" or letter >= "\u1100":
        return 11
    return 8.2 if letter.isupper() else 6.3
