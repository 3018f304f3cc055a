"""How many of the names that a user gave outlive an update, and on which themes they land.

Every theme of the last snapshot is named. A name is kept if it lands on the theme that has over half of its
papers. It is misplaced if it lands on any other, or on one whose earlier papers are mostly from elsewhere.
"""

import os
import sys
import tempfile
from pathlib import Path

import polars as pl

import themeline
import themeline.present.report
from themeline.analyses import ANALYSES, CHANGES, HISTORY, LABELS, LITERATURE, THEMES
from themeline.curation.screening.criteria import Criteria
from themeline.curation.screening.stage import screen
from themeline.ingest.origin import note_origin

COLLECTIONS = (
    "collections/capture-recapture",
    "collections/bci-signal-processing",
    "collections/phenomenology",
    "reviews/management",
    "reviews/labour-relations",
)
IS_LAST = pl.col("snapshot") == pl.col("snapshot").max()


def outcome(before, after, folder):
    """The themes, the names kept, and the names misplaced."""
    then = (
        themeline.run(before, folder)
        .memberships.filter(IS_LAST)
        .select("paper", old=pl.col("theme").cast(pl.String))
    )
    sheet = pl.read_csv(folder / "labels.csv", infer_schema=False)
    sheet.with_columns(rename=pl.when(level="theme").then("id")).write_csv(folder / "labels.csv")
    study = themeline.run(after, folder)
    now = study.memberships.filter(IS_LAST).join(study.themes, on=["snapshot", "theme"])
    both = then.join(now.select("paper", "label"), on="paper", how="left")
    stays = (pl.col("old") == pl.col("label")).fill_null(False).mean()
    kept = set(both.drop_nulls("old").group_by("old").agg(share=stays).filter(pl.col("share") > 0.5)["old"])
    pure = set(both.group_by("label").agg(share=stays).filter(pl.col("share") > 0.5)["label"])
    landed = set(now["label"]) & set(then["old"])
    return then["old"].drop_nulls().n_unique(), len(kept), len(landed - (kept & pure))


def updates(path, scratch):
    """Pairs of an earlier and a later corpus."""
    whole = themeline.read(path)
    last = whole.last_year
    years = [themeline.read(path, years=(1000, year)) for year in (last - 2, last - 1)]
    yield "a year", *years
    yield "a year", years[1], whole
    # As from a second database: papers of all years.
    batch = whole.papers.gather_every(10).select("id", reason=pl.lit("to come"))
    (scratch / "fewer").mkdir()
    fewer = screen(whole, scratch / "fewer", Criteria(), None, batch)
    note_origin(fewer, {"inputs": [], "selection": {}})
    yield "a tenth more, of all years", fewer, whole


def main(names):
    ANALYSES[:] = THEMES, LABELS, LITERATURE, HISTORY, CHANGES
    themeline.present.report.render = lambda study: ""
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for number, (kind, *pair) in enumerate(
                updates(Path(os.environ["THEMELINE_DATA"]) / name, Path(scratch))
            ):
                print(name, kind, *outcome(*pair, Path(scratch) / str(number)), sep="\t", flush=True)


if __name__ == "__main__":
    print("collection\tupdate\tthemes\tkept\tmisplaced")
    main(sys.argv[1:] or COLLECTIONS)
