"""Which phrases characterise a theme or an area."""

from typing import NamedTuple

import polars as pl

from themeline.synthesis.phrases import Phrases, stem

_CANDIDATES = 30


class Candidate(NamedTuple):
    """A phrase as one theme or area uses it.

    Attributes:
        phrase: Its row in `Phrases.kinds`.
        text: Its usual spelling there, in the usual casing.
        stems: Its words, to tell whether two phrases say the same.
        several: Whether it has several words, hyphenated or not.
        home: The theme in which it is most used.
    """

    phrase: int
    key: str
    text: str
    stems: list[str]
    several: bool
    score: float
    home: int


def rank_phrases(phrases: Phrases, sample: pl.DataFrame) -> dict[tuple[str, int], list[Candidate]]:
    """The best phrases of each area and theme, by level and id.

    `sample` has a snapshot's papers, with `theme`, `area` and the `weight` of papers that each stands for.
    Nothing that another paper says reaches the result.
    """
    uses = phrases.uses.join(sample, on="paper")
    whole = uses.group_by("phrase").agg(everywhere=pl.col("weight").sum(), whole=_wholeness())
    in_themes = uses.group_by("theme", "area", "phrase").agg(pl.col("weight").sum(), papers=pl.len())
    in_themes = in_themes.join(whole, on="phrase")
    casings = phrases.casings.join(sample, on="paper", how="semi")
    best = pl.concat(_best(level, in_themes, sample) for level in ("area", "theme"))
    spelt = pl.concat(_spell(level, best, uses) for level in ("area", "theme"))
    spelt = spelt.join(_cased(spelt["spelling"], casings), on="spelling")
    several = pl.col("spelling").str.contains(r"[ /-]")
    rows = spelt.with_columns(several=several, key=phrases.kinds.gather(spelt["phrase"]))
    rows = rows.with_columns(pl.col("score") * _shape()).sort("score", "phrase", descending=[True, False])
    ranked: dict[tuple[str, int], list[Candidate]] = {}
    for level, key, *fields in rows.select("level", "id", *Candidate._fields).iter_rows():
        ranked.setdefault((level, key), []).append(Candidate(*fields))
    return ranked


def _wholeness() -> pl.Expr:
    """Near zero for a fragment, which nearly always has another word before it or after it."""
    opens, closes = ((pl.col(edge).sum() + 0.2) / (pl.len() + 1) for edge in ("opens", "closes"))
    return (opens / 0.15).clip(0, 1) * (closes / 0.3).clip(0, 1)


def _shape() -> pl.Expr:
    """Longer phrases say more, and are rarer for it."""
    spelling = pl.col("spelling")
    words = spelling.str.count_matches(" ", literal=True) + 1
    length = words.replace_strict({1: 0.6, 2: 1.0, 3: 1.25, 4: 1.25}, return_dtype=pl.Float64)
    return length * pl.when(spelling.str.contains(" of ", literal=True)).then(0.7).otherwise(1)


def _best(level: str, in_themes: pl.DataFrame, sample: pl.DataFrame) -> pl.DataFrame:
    """Scores phrases by the share of the group's papers that use them, and the group's share of their uses."""
    sizes = sample.group_by(level).agg(size=pl.col("weight").sum())
    counts = in_themes.filter(pl.col(level) >= 0).with_columns(home="theme")
    if level == "area":
        home = pl.col("theme").filter(pl.col("weight") == pl.col("weight").max()).min()
        counts = counts.group_by("area", "phrase").agg(
            pl.col("weight", "papers").sum(), pl.col("everywhere", "whole").first(), home=home
        )
    weight, papers = pl.col("weight"), pl.col("papers")
    # One use is no habit, so each count is discounted by nearly one.
    sure = weight * (papers - 0.9) / papers
    score = sure / pl.col("size") * (sure / pl.col("everywhere")) ** 0.6 * pl.col("whole")
    scored = counts.join(sizes, on=level).select("phrase", "home", level=pl.lit(level), id=level, score=score)
    ordered = scored.sort("score", "phrase", descending=[True, False])
    return ordered.filter(pl.int_range(pl.len()).over("id") < 2 * _CANDIDATES)


def _spell(level: str, best: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    chosen = best.filter(level=level)
    used = uses.select("phrase", "spelling", id=level).join(chosen, on=["id", "phrase"], how="semi")
    counts = used.group_by("id", "phrase", "spelling").len().sort("len", "spelling", descending=[True, False])
    return chosen.join(counts.unique(["id", "phrase"], keep="first").drop("len"), on=["id", "phrase"])


def _cased(spellings: pl.Series, casings: pl.DataFrame) -> pl.DataFrame:
    words = spellings.unique().to_frame().with_columns(word=pl.col("spelling").str.split(" ")).explode("word")
    votes = casings.join(words, on="word", how="semi").group_by("word", "form").agg(pl.col("votes").sum())
    forms = votes.sort("votes", "form", descending=True).unique("word", keep="first")
    forms = forms.with_columns(stems=stem(pl.col("word")))
    return (
        words.join(forms, on="word", maintain_order="left")
        .group_by("spelling")
        .agg("stems", text=pl.col("form").str.join(" "))
    )
