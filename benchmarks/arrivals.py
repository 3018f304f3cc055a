"""Counts the countries and venues that come early or late, with the true years and with shuffled ones.

python benchmarks/arrivals.py STUDY...
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

import themeline
from themeline.stats.earliness import compare_arrivals, find_labs, opening_years

SHUFFLES = 100


def measure(study):
    """The tests, the claims, and the shuffles that give any claim. The themes and fronts are kept."""
    last = study.memberships.filter(pl.col("snapshot") == pl.col("snapshot").max())
    papers = last.join(study.papers, left_on="paper", right_on="id").with_row_index("number")
    year, theme = papers["year"].to_numpy(), papers["theme"].fill_null(-1).to_numpy()
    numbers = papers.select("paper", "number")
    lab = find_labs(*study.authorships.join(numbers, "paper")["number", "author"].to_numpy().T, len(year))
    fronts = study.emergence.filter(level="theme").drop_nulls("took_off")["id"]
    credits = study.credits.join(numbers, "paper")
    groups = [
        (rows["number"].to_numpy(), rows["actor"].rank("dense").to_numpy().astype(int) - 1)
        for rows in (credits.filter(kind=kind) for kind in ("country", "venue"))
    ]
    random, erring = np.random.default_rng(0), 0
    for _ in range(SHUFFLES):
        dealt = random.permutation(year)
        until = opening_years(dealt, theme)
        until *= np.isin(np.arange(len(until)), fronts)
        erring += any(compare_arrivals(dealt, theme, lab, *pairs, until).direction.any() for pairs in groups)
    return len(fronts), study.arrivals.height, study.arrivals["arrival"].count(), f"{erring} of {SHUFFLES}"


if __name__ == "__main__":
    print("| Collection | Fronts | Tests | Early or late | Shuffles with a claim |\n|---|---|---|---|---|")
    for folder in map(Path, sys.argv[1:]):
        print("", folder.name, *measure(themeline.load(folder)), "", sep=" | ")
