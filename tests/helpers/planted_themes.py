"""Small corpora whose themes are known, for the tests of themes and of what is said about them."""

import numpy as np
import polars as pl

import themeline
from themeline.analyses import LABELS, in_order
from themeline.core.tables import combine
from themeline.curation.thesaurus import Thesaurus


def corpus_of(years, citations=(), titles=None, **columns):
    """Paper i is named p000i. A cited name that is a string lies outside the collection."""
    ids = [f"p{number:04}" for number in range(len(years))]
    references = [[] for _ in ids]
    for citing, cited in citations:
        references[citing].append(cited if isinstance(cited, str) else ids[cited])
    table = {"id": ids, "year": years, "title": titles or [None] * len(ids), "references": references}
    types = {"year": pl.Int32, "title": pl.String, "references": pl.List(pl.String)}
    return themeline.read(pl.DataFrame(table | columns, schema_overrides=types))


def clique(papers):
    return [(x, y) for x in papers for y in papers if x > y]


def tables_of(corpus, partitions, areas=None):
    """The themes stage's tables for given partitions, by cut. `areas` maps each theme to its area."""
    from themeline.analyses.themes.snapshot import Snapshot
    from themeline.analyses.themes.tabulate import tabulate

    found = [
        Snapshot(
            np.array(themes, np.int32),
            pl.Series(["citations"] * len(themes)),
            np.linspace(0, 1, len(themes)),
            [0],
            area=np.array([areas.get(theme, -1) for theme in themes], np.int32) if areas else None,
        )
        for themes in partitions.values()
    ]
    return tabulate(corpus, list(partitions), found)


def describe_themes(corpus, tables, options, rules=()):
    """The tables of the analyses that build on these."""
    made = LABELS.compute({"corpus": corpus, "thesaurus": Thesaurus(rules)} | tables, options)
    for analysis in in_order({"corpus", *tables, *made}):
        made = combine(made, analysis.compute({"corpus": corpus} | tables | made, options))
    return made
