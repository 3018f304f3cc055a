"""Prints the figures of docs/validation.md on --meaning. The first run embeds about 24,000 papers.

THEMELINE_DATA=FOLDER python benchmarks/meaning.py [subjects] [citations] [search] [weights]
"""

import os
import shutil
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_mutual_info_score as ami
from sklearn.preprocessing import normalize
from themes import header, row

import themeline
from themeline.analyses.themes.tracked import track_themes
from themeline.core.cuts import choose_cuts
from themeline.graph.dense import nearest_rows, whole_vectors
from themeline.text.meaning.model import FULL, QUANTISED, download
from themeline.text.meaning.vectors import open_model, vectors_of

DATA = Path(os.environ["THEMELINE_DATA"])
SEEDS = range(3)


@cache
def labelled(name):
    """The corpus of the papers to which people gave a subject, and those papers in its order."""
    papers = pl.read_ndjson(DATA / "labelled" / f"{name}.jsonl.gz", infer_schema_length=None)
    papers = papers.drop_nulls("label").select("id", "year", "title", "label", "^abstract$")
    corpus = themeline.read(papers.drop("label"))
    return corpus, corpus.papers.select("id").join(papers, on="id", maintain_order="left")


def embeddings(corpus):
    return vectors_of(corpus, open_model(True), len(corpus.years))


def last_snapshots(corpus, meaning):
    vectors = embeddings(corpus) if meaning else None
    return [track_themes(corpus, choose_cuts(corpus.years), seed, vectors)[0][-1] for seed in SEEDS]


def subjects():
    """Agreement with people's subjects, beside k-means on reduced tf-idf with as many groups."""
    header("Collection", "Run", "Level", "Groups", "AMI", "k-means")
    for name in ("ijcai", "nber-titles"):
        corpus, papers = labelled(name)
        texts = papers.select(pl.concat_str("^title|abstract$", separator=" ", ignore_nulls=True)).to_series()
        words = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=3).fit_transform(texts)
        reduced = normalize(TruncatedSVD(100, random_state=0).fit_transform(words))
        for meaning in (False, True):
            snapshots = last_snapshots(corpus, meaning)
            for level in ("theme", "area"):
                ours = [getattr(snapshot, level) for snapshot in snapshots]
                counts = [len(set(groups) - {-1}) for groups in ours]
                theirs = [KMeans(count, n_init=3, random_state=0).fit_predict(reduced) for count in counts]
                scores = (
                    f"{np.mean([ami(papers['label'], groups) for groups in found]):.2f}"
                    for found in (ours, theirs)
                )
                row(name, "`--meaning`" if meaning else "default", level, f"{np.mean(counts):.0f}", *scores)


def citations():
    """With references: citations kept within themes, and agreement with a conference's sessions."""
    header("Collection", "Run", "Themes", "Modularity of citations", "AMI with sessions")
    sessions = pl.read_csv(DATA / "labelled" / "vis-sessions.csv")
    for name in ("corpora/visualization.jsonl.gz", "reviews/management"):
        corpus = themeline.read(DATA / name)
        known = corpus.papers.select("id").with_row_index().join(sessions, on="id").partition_by("year")
        for meaning in (False, True):
            found = [snapshot.theme for snapshot in last_snapshots(corpus, meaning)]
            agreement = [ami(year["session"], themes[year["index"]]) for themes in found for year in known]
            row(
                name,
                "`--meaning`" if meaning else "default",
                f"{np.mean([len(set(themes) - {-1}) for themes in found]):.0f}",
                f"{np.mean([citation_modularity(corpus, themes) for themes in found]):.2f}",
                f"{np.mean(agreement):.2f}" if agreement else "",
            )


def citation_modularity(corpus, themes):
    starts, works = corpus.reference_lists
    citing = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    inside = np.maximum(citing, works) < len(themes)
    one, other = themes[citing[inside]], themes[works[inside]]
    return np.mean(one == other) - ((np.bincount(np.append(one, other) + 1) / (2 * len(one))) ** 2).sum()


def search():
    """What the bounded search finds of the exact one's 25 neighbours."""
    header("Share of the papers compared", "Neighbours found")
    vectors = embeddings(labelled("nber-titles")[0]).astype(np.float32)
    vectors = whole_vectors(vectors - vectors.mean(0))
    exact, _ = nearest_rows(vectors, 0, 25, len(vectors))
    for share in (0.3, 0.1, 0.03):
        found, _ = nearest_rows(vectors, 0, 25, int(share * len(vectors)))
        row(f"{share:.0%}", f"{(exact[:, :, None] == found[:, None]).any(2).mean():.0%}")


def weights():
    """The quantised network beside the full one, on a sample: its speed, and each paper's ten neighbours."""
    header("Collection", "Weights", "Papers a CPU second", "Cosine", "Same neighbours", "Of the same subject")
    for name, size in (("ijcai", 500), ("nber-titles", 1000)):
        papers = pl.read_ndjson(DATA / "labelled" / f"{name}.jsonl.gz", infer_schema_length=None)
        papers = papers.drop_nulls("label").sample(size, seed=0)
        corpus = themeline.read(papers.select("id", "year", "title", "^abstract$"))
        labels = corpus.papers.join(papers, on="id", maintain_order="left")["label"].to_numpy()
        found = {network: timed_embeddings(corpus, network) for network in (FULL, QUANTISED)}
        full, _ = found[FULL]
        for network, (vectors, seconds) in found.items():
            near = neighbours(vectors)
            same, alike = (
                (near[:, :, None] == neighbours(full)[:, None]).any(2),
                labels[near] == labels[:, None],
            )
            cosine = np.einsum("pv,pv->p", vectors, full).mean()
            row(
                name,
                network,
                round(len(labels) / seconds),
                f"{cosine:.3f}",
                f"{same.mean():.0%}",
                f"{alike.mean():.1%}",
            )


def timed_embeddings(corpus, network):
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, THEMELINE_CACHE=folder):
        for file in download(network):
            shutil.copy(file, folder)
        model, start = open_model(folder), time.process_time()
        vectors = vectors_of(corpus, model, len(corpus.years))
        return normalize(vectors.astype(np.float32)), time.process_time() - start


def neighbours(vectors):
    vectors = normalize(vectors - vectors.mean(0))
    return np.argsort(-vectors @ vectors.T)[:, 1:11]


if __name__ == "__main__":
    for part in (subjects, citations, search, weights):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
