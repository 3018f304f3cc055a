"""How much faster two threads are than one, on the synthetic field: python benchmarks/threads.py"""

import os

import polars as pl

import themeline
from themeline.analyses.themes import find_themes
from themeline.core.cuts import choose_cuts
from themeline.core.runtime import using
from themeline.synthetic import Field

# Link weights take too little time to measure in the smaller field.
CASES = (
    ("eqrank", 10**6, ["link weights"]),
    ("tracked", 10**5, ["neighbour search", "neighbours, with their index", "resampling"]),
)
ROUNDS = 3


def seconds(corpus, method, threads):
    os.environ["THEMELINE_THREADS"] = str(threads)
    with using(seconds=(taken := {})):
        find_themes(corpus, themeline.Options(cuts=choose_cuts(corpus.years), method=method))
    return taken


if __name__ == "__main__":
    print("| | Papers | One thread, s | Two threads, s | Times as fast |\n|---|--:|--:|--:|--:|")
    for method, papers, parts in CASES:
        corpus = themeline.read(pl.concat(Field(papers).batches(text=method == "tracked")))
        rounds = [(seconds(corpus, method, 1), seconds(corpus, method, 2)) for _ in range(ROUNDS)]
        for part in parts:
            one, two = (min(taken[part] for taken in runs) for runs in zip(*rounds, strict=True))
            print(f"| {part} | {papers:,} | {one:.2f} | {two:.2f} | {one / two:.2f} |", flush=True)
