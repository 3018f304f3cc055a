"""anchors.json: the papers that the rows of labels.csv stand for, so that the two files are all it takes."""

import json
from pathlib import Path
from typing import Any

import polars as pl

from themeline.core.errors import ThemelineError
from themeline.curation.groups import LEVELS, Anchor, Anchors, Group


def read_anchors(path: Path) -> Anchors:
    """The anchors at `path`, or none if there is no file."""
    if not path.exists():
        return Anchors()
    try:
        content = json.loads(path.read_bytes())
        of = {
            _group(row): Anchor(
                pl.Series("paper", row["papers"], pl.String),
                dict(row["titles"]),
                _group(row["formerly"]) if row["formerly"] else None,
                bool(row.get("lost")),
                pl.Series("paper", row.get("later", []), pl.String),
            )
            for row in content["rows"]
        }
        return Anchors(of, pl.Series("paper", content["seen"], pl.String))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ThemelineError(
            f"{path} is damaged, or not themeline's. Restore it from a copy, or move it away: the study's "
            "tables then tell which papers the rows of labels.csv stand for."
        ) from None


def anchors_text(anchors: Anchors) -> str:
    """The file's content, with a line for each row."""
    rows = (
        group._asdict()
        | {
            "formerly": anchor.formerly and anchor.formerly._asdict(),
            "lost": anchor.lost,
            "titles": anchor.titles,
            "papers": anchor.papers.to_list(),
            "later": anchor.later.to_list(),
        }
        for group, anchor in sorted(anchors.of.items())
    )
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"rows": [\n{lines}\n],\n"seen": {json.dumps(anchors.seen.to_list(), ensure_ascii=False)}}}\n'


def _group(row: Any) -> Group:
    return Group(LEVELS[LEVELS.index(row["level"])], str(row["id"]), str(row["label"]))
