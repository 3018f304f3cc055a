"""Exponents of discrete power laws."""

import math
from typing import NamedTuple

import numpy as np

from themeline.core.kernels import Longs, kernel

LEAST_SAMPLE = 50
_STEEPEST = 20.0


class PowerLaw(NamedTuple):
    """P(x) ∝ x^-exponent for the `sample` values of `cutoff` or more."""

    exponent: float
    cutoff: int
    sample: int


def fit_power_law(values: Longs) -> PowerLaw | None:
    """The maximum-likelihood exponent at the cut-off with the least Kolmogorov-Smirnov distance.

    A power law usually holds only in the tail. For each cut-off c, the n values x ≥ c are fitted by the
    exponent α that maximises

        −n ln ζ(α, c) − α Σ ln x,

    where ζ is Hurwitz's zeta function. The cut-off is the one whose fit lies nearest to its values [1].

    A tail needs 50 values, three of them distinct; without one there is no result. A fitted exponent
    does not show that the values follow a power law.

    References:
        [1] Clauset, Shalizi and Newman (2009). Power-law distributions in empirical data. SIAM Review 51,
            661–703.

    >>> law = fit_power_law(np.random.default_rng(0).zipf(2.5, 10_000))
    >>> round(law.exponent, 1), law.cutoff
    (2.5, 1)
    """
    counts = np.bincount(values, minlength=1)
    exponent, cutoff, sample = fit_counts(counts, len(counts) - 1)
    return PowerLaw(exponent, cutoff, sample) if sample else None


@kernel
def _zeta(exponent: float, start: float) -> float:
    """Hurwitz's zeta function, by the Euler-Maclaurin formula. A kernel cannot call SciPy's."""
    total, x = 0.0, start
    while x < 2.0 + exponent:
        total += x**-exponent
        x += 1.0
    third = (exponent + 1.0) * (exponent + 2.0) / (60.0 * x * x)
    return float(total + x**-exponent * (x / (exponent - 1.0) + 0.5 + exponent / (12.0 * x) * (1.0 - third)))


@kernel
def fit_counts(counts: Longs, largest: int) -> tuple[float, int, int]:
    """`fit_power_law` for `counts[x]` values of x, up to `largest`. The sample is 0 if there is no fit."""
    values = np.empty(largest + 1, np.int64)
    distinct, sample, logs = 0, 0, 0.0
    best, fit = 2.0, (math.nan, 0, 0)
    for cutoff in range(largest, 0, -1):
        if counts[cutoff] == 0:
            continue
        values[distinct] = cutoff
        distinct += 1
        sample += counts[cutoff]
        x = float(cutoff)
        logs += counts[cutoff] * math.log(x)
        if sample < LEAST_SAMPLE or distinct < 3:
            continue
        # Newton's method with central differences, from the continuous approximation.
        exponent = 1.0 + 1.0 / (logs / sample - math.log(x - 0.5))
        for _ in range(20):
            here = _zeta(exponent, x)
            below = math.log(_zeta(exponent - 1e-3, x) / here)
            above = math.log(_zeta(exponent + 1e-3, x) / here)
            step = (logs / sample + (above - below) / 2e-3) / ((above + below) / 1e-6)
            exponent -= step
            if not (abs(step) > 3e-3 and 1.01 < exponent < _STEEPEST):
                break
        if not 1.01 < exponent < _STEEPEST:
            continue
        whole, distance, left = _zeta(exponent, x), 0.0, sample
        for at in range(distinct - 1, -1, -1):
            value = float(values[at])
            tail = _zeta(exponent, value)
            distance = max(distance, abs(tail / whole - left / sample))
            left -= counts[values[at]]
            distance = max(distance, abs((tail - value**-exponent) / whole - left / sample))
            if distance > best:
                break
        if distance <= best:
            best, fit = distance, (exponent, cutoff, sample)
    return fit
