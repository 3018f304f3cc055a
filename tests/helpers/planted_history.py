"""Collections of 2001 to 2016 whose themes and their yearly papers are given."""

import numpy as np
import polars as pl
from planted_themes import corpus_of, tables_of

from themeline.analyses.history import HISTORY
from themeline.analyses.labels import LABELS
from themeline.core.options import Options
from themeline.curation.thesaurus import Thesaurus

YEARS = range(2001, 2017)
TITLES = {
    1: "Glacier retreat",
    2: "Coral bleaching",
    3: "Peat fires",
    4: "Kelp forests",
    5: "Seagrass meadows",
    6: "Dune erosion",
}
LEVEL = [20] * 16


def rising(year, before=0, after=20):
    return [before if one < year else after for one in YEARS]


def papers_of(series):
    """A row for each paper, in order of year: its `theme`, `year`, `title` and `number`."""
    rows = [
        (theme, year, TITLES[theme])
        for at, year in enumerate(YEARS)
        for theme, counts in series.items()
        for _ in range(counts[at])
    ]
    return pl.DataFrame(rows, ["theme", "year", "title"], orient="row").with_row_index("number")


def history_of(papers, citations=(), cuts=(2016,), resamples=None):
    """All tables up to the history. Further columns of `papers` go into the corpus."""
    columns = papers.drop("theme", "year", "title", "number").to_dict()
    titles = (papers["title"] + " of " + papers["number"].cast(pl.String)).to_list()
    corpus = corpus_of(papers["year"].to_list(), citations, titles, **columns)
    tables = tables_of(corpus, {cut: papers.filter(pl.col("year") <= cut)["theme"].to_list() for cut in cuts})
    if resamples is not None:
        tables["resamples"] = resamples
    for analysis in (LABELS, HISTORY):
        tables |= analysis.compute({"corpus": corpus, "thesaurus": Thesaurus()} | tables, Options())
    return tables


def citing(papers, sources, seed=0):
    """Each paper cites an earlier one of each theme that `sources` gives for its own, and of any theme."""
    random, citations = np.random.default_rng(seed), []
    themes, years = papers["theme"].to_numpy(), papers["year"].to_numpy()
    for paper, (theme, year) in enumerate(zip(themes, years, strict=True)):
        for source in (theme, *sources.get(theme, ()), random.choice(themes)):
            earlier = np.flatnonzero((themes == source) & (years < year))
            citations += [(paper, int(cited)) for cited in random.permutation(earlier)[:1]]
    return citations
