"""Hierarchies with a known origin."""

import numpy as np
import polars as pl

from themeline.analyses.growth.hierarchy import Hierarchy


def unlinked(concepts, links, years, seed=0):
    """Exponentially growing cohorts with Poisson numbers of parents, which a model has yet to choose."""
    random = np.random.default_rng(seed)
    shares = np.exp(0.1 * np.arange(years))
    cohort = np.repeat(np.arange(years), np.ceil(shares / shares.sum() * concepts).astype(int))
    numbers = np.arange(len(cohort))
    child = np.repeat(numbers, np.minimum(random.poisson(links / concepts, len(cohort)), numbers))
    return Hierarchy(1950 + np.arange(years), cohort, random.integers(1, 5, len(cohort)), child, child.copy())


def grown(model, *size, seed=0):
    hierarchy = unlinked(*size, seed)
    model.attach(hierarchy, 0, seed)
    return hierarchy


def as_tables(hierarchy):
    concepts = {
        "concept": np.arange(len(hierarchy.cohort)),
        "name": [" ".join([f"c{number}"] * words) for number, words in enumerate(hierarchy.words)],
        "first_year": hierarchy.years[hierarchy.cohort],
    }
    return pl.DataFrame(concepts), pl.DataFrame({"child": hierarchy.child, "parent": hierarchy.parent})
