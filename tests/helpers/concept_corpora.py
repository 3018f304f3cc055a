"""Small corpora, written out line by line."""

import polars as pl

import themeline
from themeline.analyses.concepts import mine_concepts


def frame(*papers):
    """Each paper is (year, title), and then perhaps an abstract and a list of keywords."""
    rows = [(f"p{n:03}", *paper, *[None] * (4 - len(paper))) for n, paper in enumerate(papers)]
    schema = {"id": str, "year": int, "title": str, "abstract": str, "keywords": pl.List(pl.String)}
    return pl.DataFrame(rows, schema, orient="row")


def mine(*papers, concepts="all", thesaurus=None):
    return mine_concepts(themeline.read(frame(*papers)), themeline.Options(concepts=concepts), thesaurus)


def defining(year, name, short, times=3):
    return [(year, "Notes", f"It was dry. We use the {name} ({short}) here. It was wet.")] * times


def about(year, name, times=4):
    return [(year, f"On the {name}", f"We describe the {name}. It was wet.")] * times


def keyworded(year, *keywords, times=4):
    return [(year, "Notes", None, list(keywords))] * times


def names(tables):
    return set(tables["concepts"]["name"])


def concept(tables, name):
    return tables["concepts"].filter(name=name).row(0, named=True)


def links(tables):
    name = dict(tables["concepts"].select("concept", "name").rows())
    return {(name[child], name[parent]): how for child, parent, how, *_ in tables["concept_links"].rows()}
