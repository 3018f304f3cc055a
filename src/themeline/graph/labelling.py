"""Labels that never overlap, at any size of screen and any zoom."""

import numpy as np

from themeline.core.kernels import Floats, Longs

# Below this width of the map in pixels, nothing is gained by moving a label off its circle's centre.
_SMALLEST_MAP = 500


def place_labels(points: Floats, boxes: Floats) -> Longs:
    """For each label, the width of the map in pixels from which it shows, and its shift up or down.

    A label shows once it is clear of all before it that show, so zooming in only ever adds labels.
    `points` are in widths of the map, and `boxes` are widths and heights in pixels. Time and memory
    grow with the square of the labels.

    Been, Daiches and Yap (2006), Dynamic map labeling, IEEE TVCG 12(5).

    >>> place_labels(np.array([[0, 0], [0.125, 0]]), np.array([[50, 20], [50, 20]])).tolist()
    [[0, 0], [400, 0]]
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
    return np.column_stack([np.ceil(scales), chosen]).astype(np.int64)
