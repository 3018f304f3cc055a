"""Which phrases characterise a theme or an area."""

from typing import NamedTuple

import numpy as np
import polars as pl
import scipy.sparse as sp

from themeline.analyses.labels.casing import in_usual_case
from themeline.analyses.labels.mentions import IN_HEADING
from themeline.analyses.labels.phrases import Phrases
from themeline.analyses.themes.view import LEVELS
from themeline.text.languages.reading import closed_up
from themeline.text.lexicon import Part, listed_part
from themeline.text.words import VAGUE, key_of

_CANDIDATES = 24
# How much it matters that a phrase is the group's own, beside being common in it. Areas want broader ones.
_PRECISION_EXPONENT = {"theme": 0.75, "area": 0.35}
# A word alone says less than a phrase, unless it is a name.
_WORD, _NAME = 0.4, 0.7
# And an adjective alone says less again.
_MODIFIER = 0.3

Group = tuple[str, int]


class Candidate(NamedTuple):
    """A phrase as one theme or area uses it.

    Attributes:
        phrase: Its column among the mentions.
        key: The same for all its spellings.
        text: Its usual spelling there, in the usual case.
        stems: Its words but the vague ones, to tell whether two phrases say the same.
        several: Whether it has several words, hyphenated or not.
        own: Whether it is more than twice as common there as elsewhere.
        worth: How much it says of a paper that uses it.
    """

    phrase: int
    key: str
    text: str
    stems: list[str]
    several: bool
    own: bool
    worth: float


def rank_phrases(
    phrases: Phrases, mentions: sp.csr_array, sample: pl.DataFrame
) -> dict[Group, list[Candidate]]:
    """The best phrases of each area and theme, by level and id.

    `sample` has a snapshot's papers, with `theme`, `area`, the `weight` of papers that each stands for, and
    whether its `abstract` votes on case. Nothing that another paper says reaches the result.
    """
    uses = phrases.uses.join(sample, on="paper")
    forms = _forms(uses, mentions[sample["paper"].to_numpy()])
    theme, paper, weight = (sample[name].to_numpy() for name in ("theme", "paper", "weight"))
    members = sp.csr_array((weight, (theme, paper)), (theme.max() + 1, mentions.shape[0]))
    counts = members @ mentions / IN_HEADING
    best = pl.concat(
        _spelt(level, _best(level, _usage(level, uses, counts, sample).join(forms, on="phrase")), uses)
        for level in LEVELS
        if (sample[level] >= 0).any()
    )
    voters = pl.when("prose").then(_among(sample.filter("abstract"))).otherwise(_among(sample))
    spelling = pl.col("spelling")
    texts = in_usual_case(best["spelling"], phrases.votes.lazy().filter(voters))
    stems = [" ".join(map(key_of, text.split())) for text in texts["text"]]
    texts = texts.with_columns(stems=pl.Series(stems, dtype=pl.String).str.split(" "))
    telling = pl.col("stems").list.filter(~pl.element().is_in(VAGUE))
    best = best.join(texts.with_columns(key=pl.col("stems").list.join(""), stems=telling), on="spelling")
    best = best.with_columns(several=spelling.str.contains(r"[ /-]"))
    plain = ~pl.col("several") & (pl.col("text") == spelling)
    modifier = spelling.is_in(_modifiers(texts["spelling"]))
    kind = pl.when(plain).then(_WORD / _NAME).otherwise(1) * pl.when(modifier).then(_MODIFIER).otherwise(1)
    best = best.with_columns(pl.col("worth", "score") * kind)
    best = best.with_columns(closed_up(pl.col("text")))
    ranked: dict[Group, list[Candidate]] = {}
    for level, key, *fields in _by_score(best).select("level", "id", *Candidate._fields).iter_rows():
        ranked.setdefault((level, key), []).append(Candidate(*fields))
    return ranked


def _modifiers(spellings: pl.Series) -> list[str]:
    """Those that wait for a noun, by the lexicon: "monetary", "object-oriented", "philosophy of legal"."""
    lasts = spellings.str.replace(r"^.* of |^[^ ]*-([^ ]+)$", "$1")
    parts = dict(zip(spellings, map(listed_part, lasts), strict=True))
    return [spelling for spelling, part in parts.items() if part in (Part.ADJECTIVE, Part.PARTICIPLE)]


def _among(sample: pl.DataFrame) -> pl.Expr:
    return pl.col("paper").is_in(sample["paper"].implode())


def _by_score(table: pl.DataFrame) -> pl.DataFrame:
    return table.sort("score", "phrase", descending=[True, False])


def _forms(uses: pl.DataFrame, mentions: sp.csr_array) -> pl.DataFrame:
    """How good a name each `phrase` is by its `form`. Longer ones say more, and are rarer for it.

    A fragment ("Sitter space", "noncommutative field") nearly always has another word before or after it.
    A word of prose ("right", "time") seldom stands alone in a title or as a keyword, for all its mentions.
    """
    opens, closes, words = pl.col("opens"), pl.col("closes"), pl.col("words")
    forms = uses.group_by("phrase").agg(
        words.max(), pl.col("has_of").any(), opens.sum(), closes.sum(), alone=(opens & closes).sum()
    )
    headings, anywhere = (
        pl.Series(np.bincount(found, minlength=mentions.shape[1])[forms["phrase"].to_numpy()])
        for found in (mentions.indices[mentions.data == IN_HEADING], mentions.indices)
    )

    def often(count: pl.Expr, among: pl.Series, enough: float) -> pl.Expr:
        return ((count + 0.2) / (among + 1) / enough).clip(0, 1)

    whole = often(opens, headings, 0.15) * often(closes, headings, 0.3)
    named = often(pl.col("alone"), anywhere, 0.1)
    length = pl.when(words == 1).then(_NAME * named).when("has_of").then(0.9).when(words > 2).then(1.25)
    return forms.select("phrase", form=whole * length.otherwise(1))


def _usage(level: str, uses: pl.DataFrame, counts: sp.csr_array, sample: pl.DataFrame) -> pl.DataFrame:
    """For each group's `id` and each `phrase` of its titles and keywords, how much it is used.

    `counts` has the mentions by theme. The rate `inside` the group is their mean over its papers, `outside`
    that over all others, and `evenly` the rate inside with each theme's under a square root.
    """
    found = uses.filter(pl.col(level) >= 0).group_by("phrase", id=level).agg(headings=pl.len())
    # Phrases used once matter only where few recur.
    recurs = pl.col("headings") > 1
    found = found.filter(recurs | (recurs.sum().over("id") < 4 * _CANDIDATES))
    ids, (phrases, columns) = found["id"].to_numpy(), np.unique(found["phrase"], return_inverse=True)
    counts = counts[:, phrases]
    themes = sample.group_by("theme").agg(id=pl.first(level), size=pl.sum("weight")).filter(pl.col("id") >= 0)
    group, theme, size = (themes.sort("theme")[name].to_numpy() for name in ("id", "theme", "size"))
    shape = group.max() + 1, counts.shape[0]

    def summed(weights: np.ndarray, values: sp.csr_array) -> np.ndarray:
        sums = sp.csr_array((weights, (group, theme)), shape) @ values
        sums.sort_indices()
        return np.asarray(sums[ids, columns] if len(ids) else [])

    sizes, everywhere = np.bincount(group, size)[ids], counts.sum(0)[columns]
    within = summed(np.ones(len(size)), counts)
    return found.with_columns(
        inside=within / sizes,
        outside=(everywhere - within) / (sample["weight"].sum() - sizes + 1),
        evenly=(summed(np.sqrt(size), counts.sqrt()) / sizes) ** 2,
        precision=pl.Series(within) / everywhere,
    )


def _best(level: str, usage: pl.DataFrame) -> pl.DataFrame:
    """Each group's phrases of the highest score."""
    headings = pl.col("headings")
    # One use is no habit, so each count is discounted by nearly one.
    habit = (headings - 0.9) / headings
    # The name of the whole field is common in every theme, and so tells none apart.
    contrast = 1 - 2 * pl.col("outside") / pl.col("inside")
    # This is 1 in a theme, and in an area falls for a phrase that only some of its themes use.
    breadth = (pl.col("evenly") / pl.col("inside")) ** 2
    worth = (
        habit
        * contrast.clip(0.01)
        * breadth
        * pl.col("precision") ** _PRECISION_EXPONENT[level]
        * pl.col("form")
    )
    scored = usage.filter(pl.col("inside") > 0).select(
        "id", "phrase", level=pl.lit(level), own=contrast > 0, worth=worth, score=worth * pl.col("evenly")
    )
    return _by_score(scored).filter(pl.int_range(pl.len()).over("id") < _CANDIDATES)


def _spelt(level: str, best: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """Adds the usual `spelling` where the phrase closes a unit: "bats", and not as in "bat surveys"."""
    used = uses.select("phrase", "spelling", "closes", id=level).join(best, on=["id", "phrase"], how="semi")
    counts = used.group_by("id", "phrase", "spelling").agg(pl.sum("closes"), pl.len())
    counts = counts.sort("closes", "len", "spelling", descending=[True, True, False])
    usual = counts.unique(["id", "phrase"], keep="first").drop("closes", "len")
    return best.join(usual, on=["id", "phrase"])
