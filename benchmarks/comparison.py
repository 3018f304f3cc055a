"""False claims of the comparison when groups are shuffled, and its recall of planted differences.

python benchmarks/comparison.py STUDY... [--trials N]

A study needs authors, and addresses or venues. It need not have been run with --group.
"""

import argparse
from collections import Counter

import numpy as np
import polars as pl

import themeline
from themeline.analyses.comparison.stage import compare_papers
from themeline.stats.earliness import find_labs, opening_years


def frames(study):
    """The papers as the comparison takes them, and their real groups."""
    last = study.memberships.filter(pl.col("snapshot") == pl.col("snapshot").max())
    papers = last.select("theme", "area", id="paper").join(study.papers["id", "year"], on="id")
    papers = papers.sort("year", "id").with_row_index("paper").cast({"paper": pl.Int32})

    def numbered(table, **columns):
        return table.select(id="paper", **columns).join(papers["id", "paper"], on="id").drop("id")

    authors = numbered(study.authorships, author="author")
    labs = find_labs(authors["paper"].to_numpy(), authors["author"].to_numpy(), papers.height)
    groups = {"country": numbered(study.affiliations, name="country")}
    groups["venue"] = numbered(study.paper_venues, name="venue")
    return papers.drop("id").with_columns(lab=labs), groups


def claims(papers, named):
    tables = compare_papers(papers, named, "")[0]
    found = pl.concat(
        tables[name]["level", "id", "group", "verdict"] for name in ("group_strengths", "group_arrivals")
    )
    return found.drop_nulls().join(tables["groups"], on="group")


def shuffled(papers, named, random, unit):
    """Each paper takes the groups of another of its year; or all of a lab's take those of one paper."""
    if unit == "paper":
        order = papers.with_columns(key=random.random(papers.height)).sort("year", "key")["paper"].to_numpy()
    else:
        lab = np.unique(papers["lab"].to_numpy(), return_inverse=True)[1]
        order = random.integers(papers.height, size=lab.max() + 1)[lab]
    return (
        pl.DataFrame({"to": papers["paper"], "paper": order.astype(np.int32)})
        .join(named, on="paper")
        .select("name", paper="to")
    )


def planted(papers, random, verdict):
    """Five groups of labs. In one theme of 50 papers or more, the first is made to differ."""
    themes = papers["theme"].drop_nulls().value_counts().filter(pl.col("count") >= 50).sort("theme")
    if themes.is_empty():
        return None
    theme = int(random.choice(themes["theme"].to_numpy()))
    year, inside = papers["year"].to_numpy(), (papers["theme"] == theme).fill_null(False).to_numpy()
    lab = np.unique(papers["lab"].to_numpy(), return_inverse=True)[1]
    if verdict == "early":
        inside = inside & (year <= opening_years(year[inside], np.zeros(inside.sum(), int))[0])
    share = np.where(inside, {"strong": 0.5, "absent": 0, "early": 0.7}[verdict], 0.2)
    first, other = random.random(lab.max() + 1)[lab], random.integers(1, 5, lab.max() + 1)[lab]
    named = papers.select("paper", name=pl.Series(np.where(first < share, 0, other)).cast(pl.String))
    return claims(papers, named).filter(level="theme", id=theme, name="0", verdict=verdict).height


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="+")
    parser.add_argument("--trials", type=int, default=100)
    arguments = parser.parse_args()
    for path in arguments.studies:
        (papers, groups), random = frames(themeline.load(path)), np.random.default_rng(0)
        print(f"{path}: {papers.height:,} papers")
        for by, named in groups.items():
            print(f"  by {by}: {dict(sorted(Counter(claims(papers, named)['verdict']).items()))}")
            for unit in ("paper", "lab"):
                runs = [
                    claims(papers, shuffled(papers, named, random, unit)) for _ in range(arguments.trials)
                ]
                false = dict(sorted(Counter(pl.concat(runs)["verdict"]).items()))
                wrong = sum(run.height > 0 for run in runs)
                print(f"    {unit}s shuffled: a claim in {wrong} of {len(runs)}; {false}")
        for verdict in ("strong", "absent", "early"):
            found = [planted(papers, random, verdict) for _ in range(arguments.trials)]
            if None not in found:
                print(f"  planted {verdict}: found {sum(found)} of {len(found)}")


if __name__ == "__main__":
    main()
