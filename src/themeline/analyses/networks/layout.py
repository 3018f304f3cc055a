"""A place for every node of a small network, on a map around the origin that is one unit wide."""

import numpy as np
from numpy.typing import NDArray

from themeline.core.kernels import Floats, Ints

Singles = NDArray[np.float32]

_HALF = np.array([[0.5], [1 / 3]], np.float32)
# The share of the map that circles cover, unless the largest would then pass this radius.
_COVER, _LARGEST = 0.13, 0.052
# Beside a pull of about 1 by a node's links, the pull to the middle: across, and up.
_GRAVITY = np.array([[0.1], [0.17]], np.float32)
# Links within a cluster pull so many times as hard.
_COHESION = 2.5
# So many of the largest nodes are given room for a name of this width and height.
_NAMED, _NAME = 20, (0.12, 0.042)
_SMOOTHINGS, _STEPS, _NUDGES = 30, 70, 20


def radii_of(sizes: Ints) -> Floats:
    """Circles whose areas are in proportion to the sizes."""
    scale = min((_COVER * 4 * _HALF.prod() / np.pi / sizes.sum()) ** 0.5, _LARGEST / sizes.max() ** 0.5)
    return np.asarray(scale * np.sqrt(sizes), float)


def balanced(similarity: Floats) -> Floats:
    """The similarities, scaled at both ends until those of every node sum to about 1."""
    for _ in range(3):
        totals = np.sqrt(similarity.sum(axis=1))
        similarity = similarity / np.outer(totals, totals)
    return similarity


def lay_out(similarity: Floats, clusters: Ints, radii: Floats) -> Floats:
    """Each node's x and y: near those that it is similar to, and clear of the others' circles.

    From a spectral start, the places descend towards a minimum of

        Σ s(i, j) · d(i, j)² / 2  −  Σ log d(i, j)  +  gravity · Σ |place(i)|² / 2,

    which is the VOS mapping [1] with attraction 2 and repulsion 0. That spreads nodes more evenly than
    repulsion 1, and so leaves room for names. Gravity keeps unconnected parts on the map. The similarities
    are first scaled so that every node is pulled about as hard, or small cliques would shrink to points.

    Distances are thus only a rough guide, between unconnected parts they mean nothing, and nor do the axes.
    There is no matrix product, whose rounding could vary with the threads.

    References:
        [1] Van Eck, Waltman, Dekker and van den Berg (2010). A comparison of two techniques for bibliometric
            mapping: multidimensional scaling and VOS. Journal of the American Society for Information
            Science and Technology 61, 2405–2416.
    """
    pulls = balanced(similarity * np.where(clusters[:, None] == clusters, _COHESION, 1)).astype(np.float32)
    places, totals = _start(pulls, clusters), pulls.sum(axis=1)
    speed, softness = np.zeros_like(places), np.float32(2 / len(radii))
    for _ in range(_STEPS):
        pushes = np.float32(1 / len(radii)) / (_squared_distances(places) + softness)
        force = _away(places, pushes - pulls) - _GRAVITY * places
        speed = 0.8 * speed + 0.6 * force / (totals + pushes.sum(axis=1))
        places += speed
    return _cleared(places, radii.astype(np.float32)).T.astype(float)


def _squared_distances(places: Singles) -> Singles:
    x, y = places
    return np.asarray(np.square(x[:, None] - x) + np.square(y[:, None] - y))


def _away(places: Singles, strengths: Singles) -> Singles:
    """Σ strength(i, j) · (place(i) − place(j)) for each i."""
    return np.asarray(places * strengths.sum(axis=1) - np.einsum("ij,aj->ai", strengths, places))


def _start(pulls: Singles, clusters: Ints) -> Singles:
    """The two smoothest ways to spread the nodes, by power iteration from a random place for each cluster."""
    random, totals = np.random.default_rng(0), pulls.sum(axis=1)
    places = random.standard_normal((2, len(clusters)), np.float32)[:, clusters]
    noise = 0.1 * random.standard_normal(places.shape, np.float32)
    places += noise
    for _ in range(_SMOOTHINGS):
        places -= 0.5 * _away(places, pulls) / totals
        places -= places.mean(axis=1, keepdims=True)
        x, y = places
        x /= x.std() + 1e-9
        y -= (x * y).mean() * x
        y /= y.std() + 1e-9
    return np.asarray(places + noise)


def _cleared(places: Singles, radii: Singles) -> Singles:
    """Fits the places to the map, and nudges apart circles that overlap, and the first nodes' names."""
    low, high = places.min(axis=1, keepdims=True), places.max(axis=1, keepdims=True)
    # A few nodes need not go to the very corners.
    spread = min(1, (len(radii) / 40) ** 0.3)
    places = (2 * places - low - high) / (high - low).clip((high - low).max() / 2) * (_HALF - 0.02) * spread
    room = radii[:, None] + radii + 0.008
    np.fill_diagonal(room, 0)
    for _ in range(_NUDGES):
        across, up = (axis[:_NAMED, None] - axis[:_NAMED] for axis in places)
        crowding = (_NAME[1] - np.abs(up)).clip(0) * (np.abs(across) < _NAME[0])
        places[1, :_NAMED] += 0.5 * (np.sign(up) * crowding).sum(axis=1)
        overlaps = (room / np.sqrt(_squared_distances(places) + 1e-9) - 1).clip(0)
        places = (places + 0.5 * _away(places, overlaps)).clip(radii - _HALF, _HALF - radii)
    return np.asarray(places)
