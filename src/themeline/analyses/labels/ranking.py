"""Which phrases characterise a theme or an area."""

from typing import NamedTuple

import polars as pl

from themeline.analyses.labels.casing import in_usual_case
from themeline.analyses.labels.phrases import Phrases
from themeline.analyses.themes.view import LEVELS
from themeline.text.words import key_of

_CANDIDATES = 24
# How much it matters that a phrase is the group's own, beside being common in it. Areas want broader ones.
_PRECISION_EXPONENT = {"theme": 0.8, "area": 0.55}
# A phrase, or a single word, gives way to a longer one that accounts for this share of its papers.
_WITHIN, _WORD_WITHIN = 0.6, 0.25


class Candidate(NamedTuple):
    """A phrase as one theme or area uses it.

    Attributes:
        key: The same for all its spellings.
        text: Its usual spelling there, in the usual case.
        stems: Its words, to tell whether two phrases say the same.
        several: Whether it has several words, hyphenated or not.
        home: The theme in which it is most used.
    """

    key: str
    text: str
    stems: list[str]
    several: bool
    score: float
    home: int


def rank_phrases(phrases: Phrases, sample: pl.DataFrame) -> dict[tuple[str, int], list[Candidate]]:
    """The best phrases of each area and theme, by level and id.

    `sample` has a snapshot's papers, with `theme`, `area`, the `weight` of papers that each stands for, and
    whether its `abstract` counts. Nothing that another paper says reaches the result.
    """
    uses = phrases.uses.join(sample, on="paper")
    overall = uses.group_by("phrase").agg(everywhere=pl.col("weight").sum(), form=_phraseness())
    in_themes = uses.group_by("theme", "area", "phrase").agg(pl.col("weight").sum(), papers=pl.len())
    in_themes = in_themes.join(overall, on="phrase")
    best = pl.concat(_spelt(level, _best(level, in_themes, sample), uses) for level in LEVELS)
    voters = pl.when("prose").then(_among(sample.filter("abstract"))).otherwise(_among(sample))
    spelling = pl.col("spelling")
    texts = in_usual_case(best["spelling"], phrases.votes.lazy().filter(voters))
    stems = [" ".join(map(key_of, text.split())) for text in texts["text"]]
    texts = texts.with_columns(stems=pl.Series(stems, dtype=pl.String).str.split(" "))
    best = best.join(texts.with_columns(key=pl.col("stems").list.join("")), on="spelling")
    best = _without_parts(best).with_columns(several=spelling.str.contains(r"[ /-]"))
    # A word alone must do better to count, unless it is a name.
    plain = ~pl.col("several") & (pl.col("text") == spelling)
    best = best.with_columns(pl.col("score") * pl.when(plain).then(0.6).otherwise(1))
    ranked: dict[tuple[str, int], list[Candidate]] = {}
    for level, key, *fields in _by_score(best).select("level", "id", *Candidate._fields).iter_rows():
        ranked.setdefault((level, key), []).append(Candidate(*fields))
    return ranked


def _among(sample: pl.DataFrame) -> pl.Expr:
    return pl.col("paper").is_in(sample["paper"].implode())


def _by_score(table: pl.DataFrame) -> pl.DataFrame:
    return table.sort("score", "phrase", descending=[True, False])


def _phraseness() -> pl.Expr:
    """Favours longer phrases, which say more and are rarer for it, but not fragments.

    A fragment ("Sitter space", "noncommutative field") nearly always has another word before or after it.
    """
    opens, closes, words = pl.col("opens"), pl.col("closes"), pl.col("words").max()
    begins, ends, alone = ((free.sum() + 0.2) / (pl.len() + 1) for free in (opens, closes, opens & closes))
    whole = (begins / 0.15).clip(0, 1) * (ends / 0.3).clip(0, 1)
    return (
        pl.when(words == 1)
        .then(0.6 * (alone / 0.3).clip(0, 1))
        .otherwise(whole * pl.when(pl.col("has_of").any()).then(0.9).when(words > 2).then(1.25).otherwise(1))
    )


def _best(level: str, in_themes: pl.DataFrame, sample: pl.DataFrame) -> pl.DataFrame:
    """Scores a phrase by `coverage * precision ** exponent`, and keeps each group's best.

    Coverage is the share of the group's papers that use the phrase, and precision the group's share of all
    that do. The score is then scaled by `_phraseness`. A label may so fit only a minority of a mixed theme.
    """
    weight, papers, size, everywhere = map(pl.col, ("weight", "papers", "size", "everywhere"))
    counts = in_themes.filter(pl.col(level) >= 0).with_columns(home="theme")
    if level == "area":
        counts = (
            counts.sort("weight", "theme", descending=[True, False])
            .group_by("area", "phrase")
            .agg(weight.sum(), papers.sum(), pl.col("everywhere", "form", "home").first())
        )
    # One use is no habit, so each count is discounted by nearly one.
    discounted = weight * (papers - 0.9) / papers
    # The name of the whole field is common in every theme, and so tells none apart.
    elsewhere = (everywhere - weight) / (sample["weight"].sum() - size + 1)
    contrast = (1 - 2 * elsewhere * size / weight).clip(0.01)
    coverage, precision = discounted / size, discounted / everywhere
    score = coverage * precision ** _PRECISION_EXPONENT[level] * contrast * pl.col("form")
    counts = counts.join(sample.group_by(level).agg(size=weight.sum()), on=level)
    # Phrases used once matter only where few recur.
    counts = counts.filter((papers > 1) | ((papers > 1).sum().over(level) < _CANDIDATES * 4))
    scored = counts.select("phrase", "home", "papers", level=pl.lit(level), id=level, score=score)
    return _by_score(scored).filter(pl.int_range(pl.len()).over("id") < _CANDIDATES)


def _spelt(level: str, best: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    used = uses.select("phrase", "spelling", id=level).join(best, on=["id", "phrase"], how="semi")
    counts = used.group_by("id", "phrase", "spelling").len().sort("len", "spelling", descending=[True, False])
    return best.join(counts.unique(["id", "phrase"], keep="first").drop("len"), on=["id", "phrase"])


def _without_parts(best: pl.DataFrame) -> pl.DataFrame:
    """Lets a whole stand for its usual part, as "Hannah Arendt" for "Arendt"."""
    group = ["level", "id"]
    best = best.with_columns(line=" " + pl.col("stems").list.join(" ") + " ")
    few = best.lazy().select(*group, "phrase", "line", "papers", "score", words=pl.col("stems").list.len())
    least = pl.when(pl.col("words") == 1).then(_WORD_WITHIN).otherwise(_WITHIN)
    parts = (
        few.join(few, on=group, suffix="_whole")
        .filter(
            pl.col("papers_whole") >= least * pl.col("papers"),
            pl.col("papers_whole") > 1,
            pl.col("words_whole") > pl.col("words"),
        )
        .filter(pl.col("line_whole").str.contains(pl.col("line"), literal=True))
        .sort("score_whole", "phrase_whole", descending=[True, False])
        .unique([*group, "phrase"], keep="first")
        .collect(engine="streaming")
    )
    heirs = parts.group_by(*group, phrase="phrase_whole").agg(inherited=0.8 * pl.col("score").max())
    best = best.join(parts, on=[*group, "phrase"], how="anti").join(heirs, on=[*group, "phrase"], how="left")
    return best.with_columns(score=pl.max_horizontal("score", "inherited"))
