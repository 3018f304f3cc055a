"""How well each model matches the real hierarchy, in tables and in words."""

import math
from typing import NamedTuple

import numpy as np

from themeline.analyses.growth.ageing import Ageing
from themeline.analyses.growth.attachment import Choices
from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.analyses.growth.measures import YEARLY
from themeline.analyses.growth.price import Price, likeliest_phi, link_probabilities
from themeline.analyses.growth.simulation import Model, Runs, measure, stack
from themeline.analyses.growth.tables import FIT, PARAMETERS, PROJECTION, SCORES
from themeline.core.kernels import Floats, Longs
from themeline.core.tables import Tables, notes
from themeline.core.wording import listed
from themeline.stats.intervals import CONFIDENCE, Z
from themeline.stats.summaries import bands, correlation

LEAST_LINKS = 20
_HELD_OUT = 0.25
# Each property in words, with the format of a value.
_WORDS = {
    "degree_exponent": ("the degree exponent", ".2f"),
    "size_exponent": ("the size exponent", ".2f"),
    "largest_hierarchy": ("the largest hierarchy", ",.0f"),
    "depth": ("the mean tree depth", ".2f"),
    "year_gap": ("the mean year gap", ".2f"),
}


class _Check(NamedTuple):
    """How the simulations meet one property: rows of `model_fit`, scores, and the verdict on one figure."""

    rows: list[tuple[float, ...]]
    scores: dict[str, float]
    match: str = ""
    miss: str = ""


def compare(model: Model, real: Hierarchy, runs: Runs) -> Tables:
    """The model's bands beside the real values, its scores and projection, and its misfits in words."""
    truth = measure(real)
    checks = {name: _check(name, real.years, stack([truth[name], *runs.past[name]])) for name in _WORDS}
    clauses = []
    if matches := [check.match for check in checks.values() if check.match]:
        clauses.append(f"matches {listed(matches)} within its {CONFIDENCE:.0%} band")
    if misses := [check.miss for check in checks.values() if check.miss]:
        clauses.append(f"misses {listed(misses)}")
    scores = [
        (model.name, f"{name}_{score}", value)
        for name, check in checks.items()
        for score, value in check.scores.items()
        if math.isfinite(value)
    ]
    ahead = [
        (model.name, name, real.years[-1] + step, *band)
        for name, matrix in runs.future.items()
        for step, band in enumerate(bands(matrix).T)
        if matrix.shape[1] > 1 and math.isfinite(band[0])
    ]
    return {
        "model_parameters": PARAMETERS.from_rows([(model.name, *row) for row in model.parameters()]),
        "model_fit": FIT.from_rows((model.name, name, *row) for name in checks for row in checks[name].rows),
        "model_scores": SCORES.from_rows(scores),
        "projection": PROJECTION.from_rows(ahead),
        "notes": notes("model", *model.notes, f"{model.title} {'. It '.join(clauses)}."),
    }


def _check(name: str, years: Longs, matrix: Floats) -> _Check:
    """`matrix` has the real values in its first row, and a simulation's in each of the others."""
    seen, (mean, low, high) = matrix[0], bands(matrix[1:])
    x = years if name in YEARLY else np.arange(len(seen))
    shown = x > 0 if name == "depth" else np.isfinite(seen) | np.isfinite(mean)
    rows = list(zip(*(column[shown] for column in (x, seen, mean, low, high)), strict=True))
    scores = {"correlation": correlation(seen[shown], mean[shown])}
    if name == "year_gap":
        scores["correlation_without_zero"] = correlation(seen[1:], mean[1:])
    if (both := seen + mean > 0).any():
        scores["within_band"] = ((low <= seen) & (seen <= high))[both].mean()
    # The verdict is on the last year's value, or on a distribution's mean.
    totals = matrix.sum(axis=1)
    figures = matrix[:, -1] if name in YEARLY else (matrix * x).sum(axis=1) / np.where(totals, totals, np.nan)
    value, (centre, least, most) = figures[0], bands(figures[1:, None])[:, 0]
    if not (value > 0 and math.isfinite(centre)):
        return _Check(rows, scores)
    scores["ratio"] = centre / value
    words, form = _WORDS[name]
    if least <= value <= most:
        return _Check(rows, scores, match=words)
    return _Check(rows, scores, miss=f"{words} ({centre:{form}} against the real {value:{form}})")


def hold_out(real: Hierarchy) -> Tables:
    """Fits each model to the years before the last quarter of the links, and scores it on those links."""
    forward = real.forward()
    made = forward.new_links().cumsum()
    cut = max(1, int(np.searchsorted(made, (1 - _HELD_OUT) * made[-1], side="right")))
    known = made[cut - 1]
    if min(known, made[-1] - known) < LEAST_LINKS:
        why = f"needs {LEAST_LINKS} links in the earlier years and as many in the later"
        return {"notes": notes("model", f"The models are not compared on held-out years: that {why}.")}
    early = real.until(cut)
    chances = {
        # At φ = 1 a first child is impossible, and one such link would decide the score.
        "price": link_probabilities(forward, min(Price.fit(early).phi, 0.99)),
        "best": link_probabilities(forward, likeliest_phi(early.forward())),
        "ageing": Choices(forward).probabilities(Ageing.fit(early).effects),
    }
    logs = {name: np.log(each[known:]) for name, each in chances.items()}
    gain = logs["ageing"] - logs["price"]
    mean, margin = gain.mean(), Z * gain.std(ddof=1) / math.sqrt(len(gain))
    verdict = "about as well as"
    if abs(mean) > max(margin, 0.01):
        verdict = "better than" if mean > 0 else "worse than"
    scores = [
        ("ageing", "held_out_log_likelihood", logs["ageing"].mean()),
        ("price", "held_out_log_likelihood", logs["price"].mean()),
        ("price", "held_out_log_likelihood_at_best_phi", logs["best"].mean()),
        *((name, "held_out_links", len(gain)) for name in ("ageing", "price")),
        *((name, "held_out_from", real.years[cut]) for name in ("ageing", "price")),
    ]
    said = (
        f"Fitted to the years before {real.years[cut]}, the ageing model predicts the parents of the "
        f"{len(gain):,} later links {verdict} the published one: it gives the real parent "
        f"{math.exp(mean):.2f} times the probability (geometric mean; {CONFIDENCE:.0%} interval "
        f"{math.exp(mean - margin):.2f} to {math.exp(mean + margin):.2f})."
    )
    return {"model_scores": SCORES.from_rows(scores), "notes": notes("model", said)}
