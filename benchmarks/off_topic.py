"""Plants each collection's papers in each other, and counts the areas that are flagged as off topic.

THEMELINE_DATA=... python benchmarks/off_topic.py
"""

import os
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl

import themeline
from themeline.analyses.off_topic.strays import find_strays
from themeline.analyses.themes.tracked import track_themes

COLLECTIONS = (
    "collections/capture-recapture",
    "collections/phenomenology",
    "reviews/management",
    "reviews/labour-relations",
    "reviews/psychophysiology",
    "corpora/visualization.jsonl.gz",
)
HOST, GUEST, SEED = 800, 120, 7


def sample_of(name):
    tables = themeline.read(Path(os.environ["THEMELINE_DATA"]) / name).tables()
    papers = tables["papers"].filter(pl.col("excluded").is_null()).drop_nulls("year")
    lists = tables["references"].group_by(id="paper").agg(references="work")
    papers = papers.select("id", "year", "title", "abstract", "keywords").join(lists, on="id", how="left")
    return papers.sort("id").collect().sample(fraction=1, shuffle=True, seed=SEED).head(HOST)


def counts(papers, planted):
    corpus = themeline.read(papers)
    areas = track_themes(corpus, [int(corpus.years[-1])], seed=0)[0][-1].area
    guests = corpus.papers["id"].is_in(planted.implode()).to_numpy()
    found = Counter(planted=int(guests.sum()))
    for area, flagged in find_strays(corpus, areas)["area", "off_topic"].rows():
        own = guests[areas == area]
        kind = "planted" if np.mean(own) > 0.5 else "other"
        found.update({f"{kind} areas": 1, f"{kind} areas flagged": flagged})
        found.update(
            {"planted papers flagged": flagged * int(own.sum()), "papers flagged": flagged * len(own)}
        )
    return found


if __name__ == "__main__":
    samples = [sample_of(name) for name in COLLECTIONS]
    for dropped in ([], ["references"]):
        total = Counter()
        for host, guest in product(samples, repeat=2):
            planted = guest.head(0 if guest is host else GUEST)
            total.update(counts(pl.concat([host, planted]).drop(dropped), planted["id"]))
        print("Without references" if dropped else "With references", dict(sorted(total.items())))
