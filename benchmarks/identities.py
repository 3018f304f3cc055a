"""How well authors are told apart when their ids are hidden, beside two simple rules.

Of all pairs of authorships that have an id, those with the same id should be joined, and no others.

Usage: THEMELINE_DATA=folder python benchmarks/identities.py
"""

import os
from pathlib import Path

import polars as pl

import themeline
from themeline.analyses.identities.people import find_people, mentions_of
from themeline.analyses.identities.stage import addresses_of, citations_of, places_of
from themeline.text.spelling import folded

DATA = Path(os.environ["THEMELINE_DATA"])
# Each with the kind of id that judges it, and whether the rules were tuned on it.
COLLECTIONS = {
    "collections/capture-recapture": ("orcid", "tuning"),
    "collections/bci-signal-processing": ("orcid", "tuning"),
    "reviews/labour-relations": ("scopus", "tuning"),
    "exports/scopus-csv": ("scopus", "tuning"),
    "collections/phenomenology": ("orcid", "tuning"),
    "reviews/psychophysiology": ("orcid", "held out"),
    "reviews/management": ("orcid", "held out"),
    "exports/wos-plain": ("orcid", "held out"),
    "exports/openalex-jsonl": ("openalex", "held out"),
}
RULES = ("themeline", "surname and initials", "exact name")


def judged(corpus, kind):
    """The authorships that have one id of that kind, with it as `truth`, and each rule's answer."""
    hidden = corpus.authorships.with_columns(truth="ids", ids=pl.col("ids").list.head(0))
    mentions = mentions_of(hidden, corpus.papers["year"])
    places = places_of(addresses_of(corpus.affiliations, mentions), mentions)
    initials = pl.col("given").str.replace_all(r"\B\w", "")
    # bibliometrix takes Web of Science's short names, in which Xiao-Ming is XM.
    capitals = pl.col("first").str.replace_all(r"\P{Lu}", "").str.to_lowercase()
    answers = (
        find_people(mentions, places, citations_of(corpus)),
        pl.format(
            "{} {}", folded(pl.col("last")), pl.when("capitals").then(initials).otherwise(capitals)
        ).str.replace_all(" ", ""),
        folded(pl.col("name")),
    )
    truth = pl.col("truth").list.filter(pl.element().str.starts_with(kind))
    mentions = mentions.with_columns(**dict(zip(RULES, answers, strict=True)), truth=truth)
    return mentions.filter(pl.col("truth").list.len() == 1).with_columns(pl.col("truth").list.first())


def pairs(rows, *columns):
    sizes = rows.group_by(columns).len()["len"].cast(pl.Int64)
    return (sizes * (sizes - 1) // 2).sum()


def scores(rows):
    """Each rule's precision and recall."""
    for rule in RULES:
        right = pairs(rows, rule, "truth")
        yield f"{100 * right / pairs(rows, rule):.1f} / {100 * right / pairs(rows, 'truth'):.1f}"


if __name__ == "__main__":
    print("Collection", "Use", "Pairs with one id", *RULES, sep=" | ")
    for name, (kind, use) in COLLECTIONS.items():
        rows = judged(themeline.read(DATA / name), kind)
        print(name, use, f"{pairs(rows, 'truth'):,}", *scores(rows), sep=" | ")
