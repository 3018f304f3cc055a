"""What was known about each concept at a cut-off, from the papers up to then alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.analyses.forecast.modifiers import first_modifiers
from themeline.core.corpus import Corpus
from themeline.core.kernels import Floats
from themeline.core.tables import Tables
from themeline.text.tokens import keys_of
from themeline.text.words import key_of

HORIZON = 5
RECENT_YEARS = 3
# What a mention, and a child or a new modifier, count for after one more year.
_MENTION_FADING = 0.6
_CHILD_FADING = 0.8


@dataclass(frozen=True)
class Vintage:
    """The concepts that mining the papers up to `cutoff` gives, with their `facts`.

    Attributes:
        facts: One row a concept, with the counts that the forecast and the baselines rest on.
        growth: The papers of the last two years, as a multiple of their due among the last five.
    """

    cutoff: int
    facts: pl.DataFrame
    growth: float

    @cached_property
    def keys(self) -> pl.Series:
        """What identifies a concept across vintages, whichever spelling names it."""
        return pl.Series([key_of(name) for name in self.facts["name"]], dtype=pl.String)

    def extended_in(self, later: "Vintage") -> NDArray[np.bool_]:
        """Whether each concept has a child in the `later` vintage that was first named after this one."""
        return self.keys.is_in(later.keys.filter(later.facts["young_children"] > 0).implode()).to_numpy()

    def use_in(self, later: "Vintage") -> Floats:
        """Each concept's recent mentions in the `later` vintage."""
        use = dict(zip(later.keys, later.facts["recent"], strict=True))
        return np.array([use.get(key, 0.0) for key in self.keys])


def vintages(corpus: Corpus, tables: Tables, years: pl.DataFrame) -> list[Vintage]:
    """Every vintage in the concept tables, oldest first. `years` has `year`, `papers` and `exposure`."""
    modifiers = first_modifiers(corpus, tables["vintage_concepts"]["name"])
    return [
        _vintage(cutoff, tables, *(one.filter(pl.col("year") <= cutoff) for one in (years, modifiers)))
        for cutoff in tables["vintage_concepts"]["cutoff"].unique().sort()
    ]


def _vintage(cutoff: int, tables: Tables, years: pl.DataFrame, modifiers: pl.DataFrame) -> Vintage:
    concepts, links, mentions = (
        tables[f"vintage_{name}"].filter(cutoff=cutoff) for name in ("concepts", "links", "mentions")
    )
    concepts, links = concepts.sort("concept"), links.sort("child", "parent")
    mentions = mentions.filter(pl.col("year") <= cutoff).sort("year")
    ids = concepts["concept"].to_numpy()

    def total(column: pl.Series, weights: Floats | NDArray[np.bool_] | None = None) -> Floats:
        return np.bincount(np.searchsorted(ids, column.to_numpy()), weights, len(ids)).astype(float)

    ago, papers = cutoff - mentions["year"].to_numpy(), mentions["papers"].to_numpy()
    child_age = cutoff - concepts["first_year"].to_numpy()[np.searchsorted(ids, links["child"].to_numpy())]
    back, exposure = cutoff - years["year"].to_numpy(), years["exposure"].to_numpy()
    everywhere = total(mentions["concept"], papers)
    phrases = concepts.select("concept", phrase=keys_of(concepts["name"]))
    modifiers = modifiers.join(phrases, on="phrase").sort("year")
    modifier_age, words = cutoff - modifiers["year"].to_numpy(), modifiers["modifiers"].to_numpy()
    facts = concepts.with_columns(
        papers=everywhere,
        recent=total(mentions["concept"], papers * (ago < RECENT_YEARS)),
        faded=total(mentions["concept"], papers * _MENTION_FADING**ago),
        # What `faded` would be if the concept's share of the papers had never changed.
        steady=everywhere * np.average(_MENTION_FADING**back, weights=exposure),
        children=total(links["parent"]),
        young_children=total(links["parent"], child_age < HORIZON),
        faded_children=total(links["parent"], _CHILD_FADING**child_age),
        young_modifiers=total(modifiers["concept"], words * (modifier_age < HORIZON)),
        faded_modifiers=total(modifiers["concept"], words * _CHILD_FADING**modifier_age),
        young=pl.col("first_year") > cutoff - HORIZON,
        derived=total(links["child"]) > 0,
    )
    counts = years["papers"].to_numpy()
    return Vintage(cutoff, facts, counts[back < 2].sum() / max(1, counts[back < HORIZON].sum()) * HORIZON / 2)
