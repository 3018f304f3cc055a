"""How well each model matches the real hierarchy, in tables and in words."""

import math
from collections.abc import Iterator

import numpy as np

from themeline.growth.ageing import Ageing
from themeline.growth.attachment import Choices
from themeline.growth.hierarchy import Hierarchy
from themeline.growth.measures import correlation
from themeline.growth.price import Price, likeliest_phi, link_probabilities
from themeline.growth.schemas import table
from themeline.growth.simulation import Model, Runs, measure, stack
from themeline.kernels import Floats, Longs
from themeline.tables import Tables, notes

LEAST_LINKS = 20
_HELD_OUT = 0.25
# In words, and with the format of a value.
_YEARLY = {
    "degree_exponent": ("the degree exponent", ".2f"),
    "size_exponent": ("the size exponent", ".2f"),
    "largest_hierarchy": ("the largest hierarchy", ",.0f"),
}
_COUNTED = {"depth": "tree depth", "year_gap": "year gap"}


def bands(runs: Floats) -> Floats:
    """Rows of mean, 2.5% and 97.5% quantile; NaN where most runs had too few points for a value."""
    found = np.full((3, runs.shape[1]), np.nan)
    for at, column in enumerate(runs.T):
        if 2 * len(known := np.sort(column[np.isfinite(column)])) > len(column):
            places = np.array([0.025, 0.975]) * (len(known) - 1)
            found[:, at] = known.mean(), *np.interp(places, np.arange(len(known)), known)
    return found


def compare(model: Model, real: Hierarchy, runs: Runs) -> Tables:
    """The model's bands beside the real values, its scores, its projection, and a sentence on its misfits."""
    truth = measure(real)
    rows, scores, fits, misfits = [], {}, [], []
    for name in (*_YEARLY, *_COUNTED):
        matrix = stack([truth[name], *runs.past[name]])
        seen, (mean, low, high) = matrix[0], bands(matrix[1:])
        x: Longs = real.years if name in _YEARLY else np.arange(len(seen))
        shown = np.isfinite(seen) | np.isfinite(mean) if name != "depth" else x > 0
        rows += [
            (model.name, name, *row)
            for row in zip(*(c[shown] for c in (x, seen, mean, low, high)), strict=True)
        ]
        scores[f"{name}_correlation"] = correlation(seen[shown], mean[shown])
        if name == "year_gap":
            scores["year_gap_correlation_without_zero"] = correlation(seen[1:], mean[1:])
        if not (both := np.isfinite(seen) & np.isfinite(mean) & (seen + mean > 0)).any():
            continue
        scores[f"{name}_within_band"] = ((low <= seen) & (seen <= high))[both].mean()
        if name in _YEARLY:
            words, form = _YEARLY[name]
            value, band = seen[-1], (mean[-1], low[-1], high[-1])
        else:
            words, form = f"the mean {_COUNTED[name]}", ".2f"
            totals = matrix.sum(axis=1)
            means = (matrix * x).sum(axis=1) / np.where(totals > 0, totals, np.nan)
            value, band = means[0], tuple(bands(means[1:, None])[:, 0])
            scores[f"{name}_distance"] = np.abs(seen / seen.sum() - mean / mean.sum()).sum() / 2
        if value > 0 and math.isfinite(band[0]):
            scores[f"{name}_ratio"] = band[0] / value
            if band[1] <= value <= band[2]:
                fits.append(words)
            else:
                misfits.append(f"{words} ({band[0]:{form}} against the real {value:{form}})")
    said = [
        f"{model.title} {verb} {_listed(items)}{end}."
        for verb, items, end in (("matches", fits, " within its 95% band"), ("misses", misfits, ""))
        if items
    ]
    ahead = [
        (model.name, name, real.years[-1] + step, *band)
        for name, matrix in sorted(runs.future.items())
        for step, band in enumerate(bands(matrix).T)
        if matrix.shape[1] > 1 and math.isfinite(band[0])
    ]
    return {
        **table("model_parameters", [(model.name, *row) for row in model.parameters()]),
        **table("model_fit", sorted(rows, key=lambda row: row[:3])),
        **table("model_scores", [(model.name, *item) for item in scores.items() if math.isfinite(item[1])]),
        **table("projection", ahead),
        "notes": notes("model", *model.notes, *said),
    }


def hold_out(real: Hierarchy) -> Tables:
    """Fits each model to the years before the last quarter of the links, and scores it on those links."""
    forward = real.forward()
    made = forward.new_links().cumsum()
    cut = max(1, int(np.searchsorted(made, (1 - _HELD_OUT) * made[-1], side="right")))
    known = made[cut - 1]
    if min(known, made[-1] - known) < LEAST_LINKS:
        why = f"needs {LEAST_LINKS} links in the earlier years and as many in the later"
        return {"notes": notes("model", f"The models are not compared on held-out years: that {why}.")}
    logs = {name: np.log(chances[known:]) for name, chances in _predictions(real.until(cut), forward)}
    gain = logs["ageing"] - logs["price"]
    mean, margin = gain.mean(), 1.96 * gain.std(ddof=1) / math.sqrt(len(gain))
    verdict = "better than" if mean > margin else "worse than" if mean < -margin else "about as well as"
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
        f"{math.exp(mean):.2f} times the probability (geometric mean; 95% interval "
        f"{math.exp(mean - margin):.2f} to {math.exp(mean + margin):.2f})."
    )
    return {**table("model_scores", scores), "notes": notes("model", said)}


def _predictions(early: Hierarchy, whole: Hierarchy) -> Iterator[tuple[str, Floats]]:
    # At φ = 1 a first child is impossible, and one such link would decide the score.
    yield "price", link_probabilities(whole, min(Price.fit(early).phi, 0.99))
    yield "best", link_probabilities(whole, likeliest_phi(early.forward()))
    yield "ageing", Choices(whole).probabilities(Ageing.fit(early).effects)


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
