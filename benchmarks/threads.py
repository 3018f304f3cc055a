"""How much faster two threads are than one, on the synthetic field: python benchmarks/threads.py [PAPERS]"""

import os
import sys

import themeline
from themeline.cuts import choose_cuts
from themeline.runtime import using
from themeline.synthetic import Field
from themeline.themes import find_themes

PARTS = ("link weights", "neighbour search", "neighbours, with their index", "resampling")
ROUNDS = 3


def seconds(corpus, threads):
    os.environ["THEMELINE_THREADS"] = str(threads)
    with using(seconds=(taken := {})):
        find_themes(corpus, themeline.Options(cuts=choose_cuts(corpus.years)))
    return taken


if __name__ == "__main__":
    corpus = themeline.read(Field(int(float(sys.argv[1])) if sys.argv[1:] else 100_000).papers)
    rounds = [(seconds(corpus, 1), seconds(corpus, 2)) for _ in range(ROUNDS)]
    print("| | one thread, s | two threads, s | times as fast |\n|---|--:|--:|--:|")
    for part in PARTS:
        one, two = (min(taken[part] for taken in runs) for runs in zip(*rounds, strict=True))
        print(f"| {part} | {one:.2f} | {two:.2f} | {one / two:.2f} |")
