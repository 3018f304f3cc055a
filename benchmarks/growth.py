"""The growth models' fit on real collections, as Markdown tables.

Usage: THEMELINE_DATA=folder python benchmarks/growth.py [models] [recovery] [scale]
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
import polars as pl

import themeline
from themeline.analyses.concepts import mine_concepts
from themeline.analyses.growth import model_growth
from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.analyses.growth.price import Price

COLLECTIONS = (
    "hep-th",
    "corpora/machine-learning.jsonl.gz",
    "corpora/visualization.jsonl.gz",
    "collections/bci-signal-processing",
    "collections/capture-recapture",
    "collections/phenomenology",
)
PROPERTIES = ("largest_hierarchy", "degree_exponent", "size_exponent", "depth", "year_gap")
OPTIONS = themeline.Options()


def show(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")


def fit_row(name, tables):
    scores = {(model, measure): value for model, measure, value in tables["model_scores"].rows()}
    gain = scores["ageing", "held_out_log_likelihood"] - scores["price", "held_out_log_likelihood"]
    ratios = (
        " / ".join(f"{scores.get((model, f'{name}_ratio'), np.nan):.2f}" for model in ("price", "ageing"))
        for name in PROPERTIES
    )
    return name, tables["hierarchy_summary"]["links"].item(), f"{np.exp(gain):.2f}", *ratios


def models():
    fits = []
    for path in COLLECTIONS:
        name = Path(path).name.partition(".")[0]
        corpus = themeline.read(Path(os.environ["THEMELINE_DATA"], path))
        concepts = mine_concepts(corpus, OPTIONS)
        start = time.process_time()
        fit = model_growth(concepts["concepts"], concepts["concept_links"], OPTIONS)
        print(
            f"{name}: {time.process_time() - start:.2f} s of CPU",
            *fit["notes"]["text"],
            sep="\n  ",
        )
        fits.append(fit_row(name, fit))
    show(
        (
            "Collection",
            "Links",
            "Held-out gain",
            *(name.replace("_", " ").capitalize() for name in PROPERTIES),
        ),
        fits,
    )


def generated(phi, concepts, links, seed):
    """The extended Price model's hierarchy, over 60 years that each bring a tenth more concepts."""
    shares = 1.1 ** np.arange(60)
    cohort = np.repeat(np.arange(60), np.ceil(concepts * shares / shares.sum()).astype(int))
    numbers = np.arange(len(cohort))
    parents = np.minimum(np.random.default_rng(seed).poisson(links / concepts, len(cohort)), numbers)
    child = np.repeat(numbers, parents)
    hierarchy = Hierarchy(1952 + np.arange(60), cohort, np.ones_like(cohort), child, child.copy())
    Price(phi, (phi * len(child) - (parents > 1).sum()) / (parents == 1).sum()).attach(hierarchy, 0, seed)
    return hierarchy


def recovery():
    rows = []
    for phi in (0.3, 0.53, 0.7):
        found = np.array([Price.fit(generated(phi, 24_273, 7_136, seed)).phi for seed in range(100)])
        rows.append((phi, f"{found.mean():.2f}", f"{found.min():.2f} to {found.max():.2f}"))
    show(("True φ", "Mean estimate", "Range in 100 hierarchies"), rows)


def scale():
    for size in (30_000, 300_000):
        years, cohort, _, child, parent = generated(0.53, size, size // 2, 0)
        concepts = pl.DataFrame({"name": "a b", "first_year": years[cohort]}).with_row_index("concept")
        start = time.process_time()
        model_growth(concepts, pl.DataFrame({"child": child, "parent": parent}), OPTIONS)
        print(f"{size:,} concepts: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    parts = {"models": models, "recovery": recovery, "scale": scale}
    for part in sys.argv[1:] or parts:
        parts[part]()
