"""How many mined concepts and links are right.

    python benchmarks/concept_quality.py            scores the verdicts in concept_labels/
    python benchmarks/concept_quality.py --draw N   prints a fresh sample with seed N, to be judged

THEMELINE_DATA names the folder of real collections. The verdicts are model-labelled, on the sample of
seed 55817; docs/concepts.md gives the criteria.
"""

import argparse
import math
import os
import random
import sys
from pathlib import Path

import polars as pl

import themeline
from themeline.analyses.concepts import mine_concepts

COLLECTIONS = {
    "machine-learning": "corpora/machine-learning.jsonl.gz",
    "capture-recapture": "collections/capture-recapture",
}
LABELS = Path(__file__).with_name("concept_labels") / "model-labelled.tsv"
SAMPLE = 200


def mined(collection):
    """Every concept and link of a collection; a concept has no parent and no relation."""
    corpus = themeline.read(Path(os.environ["THEMELINE_DATA"]) / COLLECTIONS[collection])
    tables = mine_concepts(corpus, themeline.Options())
    name = dict(tables["concepts"].select("concept", "name").rows())
    links = tables["concept_links"].select("child", "parent", "relation").rows()
    return {
        "concept": [(each, None, None) for each in name.values()],
        "link": [(name[child], name[parent], relation) for child, parent, relation in links],
    }


def wilson(right, count, z=1.96):
    middle, spread = right + z * z / 2, z * math.sqrt(right * (count - right) / count + z * z / 4)
    return (middle - spread) / (count + z * z), (middle + spread) / (count + z * z)


def draw(seed):
    rows = [
        (collection, kind, *item)
        for collection in COLLECTIONS
        for kind, items in mined(collection).items()
        for item in random.Random(f"{seed} {collection} {kind}").sample(items, SAMPLE)
    ]
    columns = dict.fromkeys(("collection", "kind", "name", "parent", "relation"), pl.String)
    sys.stdout.write(pl.DataFrame(rows, columns, orient="row").write_csv(separator="\t"))


def score():
    labels = pl.read_csv(LABELS, separator="\t")
    for collection in COLLECTIONS:
        for kind, items in mined(collection).items():
            judged = labels.filter(collection=collection, kind=kind)
            right = judged["verdict"].str.starts_with("right").sum()
            loose = (judged["verdict"] == "right, loose end").sum()
            low, high = wilson(right, judged.height)
            current = len(set(judged.select("name", "parent", "relation").rows()) & set(items))
            print(
                f"{collection}, {len(items):,} {kind}s: {right} of {judged.height} right, "
                f"{right / judged.height:.1%} (95% interval {low:.1%} to {high:.1%}); "
                f"{loose} of those with a loose end; {current} still mined"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--draw", type=int, metavar="SEED")
    seed = parser.parse_args().draw
    score() if seed is None else draw(seed)
