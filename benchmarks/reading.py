"""Reading and linking: speed beside `wosfile`'s bare parse, and how well references are matched.

Usage: THEMELINE_DATA=folder python benchmarks/reading.py [speed] [dois] [twins]
"""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

import polars as pl
import wosfile

import themeline

DATA = Path(os.environ["THEMELINE_DATA"])
COLLECTIONS = sorted(path for path in (DATA / "collections").iterdir() if path.is_dir())
# One search, exported from Web of Science and from Scopus.
TWINS = [
    ("wos-plain/dendro-2024.txt", "scopus-csv/dendro-2024.csv"),
    ("wos-bibtex/mcda-2021.bib", "scopus-bibtex/mcda-2021.bib"),
]


def fastest(job, repeats=3):
    """The least wall and CPU seconds of a few runs."""
    times = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        job()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return "{:.2f} s ({:.2f} s of CPU)".format(*map(min, zip(*times, strict=True)))


def speed():
    for folder in COLLECTIONS:
        files = sorted(map(str, folder.iterdir()))
        account = themeline.read(folder).account
        print(f"{folder.name}: {len(files)} files, {account['references']:,} references")
        print("  themeline reads, cleans, merges and links in", fastest(lambda f=folder: themeline.read(f)))
        print("  wosfile parses in", fastest(lambda f=files: list(wosfile.records_from(f))))


def dois():
    """The links found without the references' DOIs, scored against those found with them."""
    for folder in COLLECTIONS:
        with tempfile.TemporaryDirectory() as bare:
            for part in folder.iterdir():
                Path(bare, part.name).write_bytes(re.sub(rb", DOI [^\r\n]*", b"", part.read_bytes()))
            full, found = (set(themeline.read(source).citations.rows()) for source in (folder, bare))
        right = len(full & found)
        print(
            f"{folder.name}: {len(full):,} links; without DOIs, "
            f"precision {right / len(found):.1%} and recall {right / len(full):.1%}"
        )


def twins():
    """For the papers in both exports: the links that both give, and how far their lists are unified."""
    for pair in TWINS:
        paths = [DATA / "exports" / name for name in pair]
        wos, scopus, both = map(themeline.read, (*paths, paths))
        shared = set(wos.papers["doi"].drop_nulls()) & set(scopus.papers["doi"].drop_nulls())
        expected, found = (_links_among(corpus, shared) for corpus in (wos, scopus))
        one, other, union = (_list_lengths(corpus, shared) for corpus in (wos, scopus, both))
        unified = sum(one[doi] + other[doi] - union[doi] for doi in shared)
        shorter = sum(min(one[doi], other[doi]) for doi in shared)
        print(
            f"{paths[0].stem}: Scopus gives {len(expected & found) / len(expected):.1%} of {len(expected):,} "
            f"Web of Science links; {unified / shorter:.1%} of the shorter lists are found in the longer"
        )


def _links_among(corpus, dois):
    doi = dict(corpus.papers.filter(pl.col("doi").is_in(dois)).select("id", "doi").rows())
    return {(doi[a], doi[b]) for a, b in corpus.citations.rows() if a in doi and b in doi}


def _list_lengths(corpus, dois):
    listed = corpus.references.join(corpus.papers, left_on="paper", right_on="id")
    return dict.fromkeys(dois, 0) | dict(listed.group_by("doi").agg(pl.col("work").n_unique()).rows())


if __name__ == "__main__":
    parts = {"speed": speed, "dois": dois, "twins": twins}
    for name in sys.argv[1:] or parts:
        parts[name]()
