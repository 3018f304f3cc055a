"""Prints the back-test of theme growth and the steadiness of labels, as in docs/reading-themes.md.

THEMELINE_DATA=FOLDER python benchmarks/emergence.py
"""

import os
from pathlib import Path

import polars as pl

import themeline

INPUTS = [
    "hep-th",
    "collections/bci-signal-processing",
    "collections/capture-recapture",
    "collections/phenomenology",
    "corpora/visualization.jsonl.gz",
    "corpora/machine-learning.jsonl.gz",
]


def kept(themes, label):
    """The share of continuing themes whose label is that of the snapshot before."""
    return themes.select((label == label.shift().over("theme")).mean()).item()


def main():
    print(
        "| Collection | Themes | Steps | Forecast | Last period | Long-run share | Same label | Same lead |"
    )
    print("|---" * 8 + "|")
    for name in INPUTS:
        path = Path(os.environ["THEMELINE_DATA"]) / name
        tables = themeline.run(path, simulations=2)
        backtest, label = tables["emergence_backtest"], pl.col("label")
        counts = backtest.select("themes", "steps").row(0)
        scores = [f"{score:.2f}" for score in backtest["score"]]
        steady = [f"{kept(tables['themes'], part):.0%}" for part in (label, label.str.extract("([^;]*)"))]
        print(
            "|", " | ".join(map(str, [path.name.split(".")[0], *counts, *scores, *steady])), "|", flush=True
        )


if __name__ == "__main__":
    main()
