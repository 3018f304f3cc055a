"""Titles, abstracts and keywords for the synthetic field, with nested concept names."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.synthetic.plan import LAST_YEAR, Theme, made_up_word

_MODIFIERS = (
    "adaptive", "hybrid", "modular", "hierarchical", "stochastic", "distributed", "reversible", "selective",
    "continuous", "inverted", "pulsed", "graded", "passive", "nonlinear", "coupled", "sequential",
)  # fmt: skip
_CONCEPTS_A_THEME = 24
_SITES = 200_000

_TITLES = (
    "{} and the {}",
    "{} for the {}",
    "{} with the {}",
    "{}: the role of the {}",
    "{} in the presence of the {}",
)
_CONCEPT_SENTENCES = (
    "We study the {} and apply it to the {}.",
    "This paper describes the {}, as it is used with the {}.",
    "We show that the {} depends on the {}.",
    "Here the {} is compared with the {}.",
)
_SENTENCES = (
    "Little is known about how the {} affects the {}.",
    "The {} was measured over several months, together with the {}.",
    "Our results suggest that the {} is limited by the {}.",
    "A change in the {} was followed by a change in the {}.",
    "We find no clear link between the {} and the {}.",
    "These findings may help those who work on the {} or on the {}.",
    "In contrast to earlier reports, the {} did better than the {}.",
)
_SITE_SENTENCES = ("The data on the {} were gathered at {}.", "The {} was then tested again at {}.")


def plant_concepts(themes: Sequence[Theme], random: np.random.Generator) -> pl.DataFrame:
    """Each theme's concepts by year. Young and much used ones are the likeliest to be extended."""
    rows = []
    for number, theme in enumerate(themes):
        own = [(name, theme.born, 3.0, "") for name in (theme.name, *theme.methods)]
        last = min(theme.absorbed - 1, LAST_YEAR)
        for year in np.sort(random.integers(theme.born + 1, last + 1, _CONCEPTS_A_THEME - len(own))):
            weights = np.array([use * 0.85 ** (year - born) for _, born, use, _ in own])
            weights[[name.count(" ") >= 4 for name, *_ in own]] = 0
            parent = own[random.choice(len(own), p=weights / weights.sum())][0]
            taken = {name for name, *_ in own}
            free = [word for word in _MODIFIERS if word not in parent and f"{word} {parent}" not in taken]
            if free:
                own.append((f"{random.choice(free)} {parent}", int(year), random.lognormal(0, 0.6), parent))
        rows += [(number, name, year, use, parent or None) for name, year, use, parent in own]
    return pl.DataFrame(rows, ["theme", "name", "first_year", "use", "parent"], orient="row")


class Writer:
    """Writes about given themes in given years, using only the concepts that exist by then."""

    def __init__(self, themes: Sequence[Theme], concepts: pl.DataFrame) -> None:
        self.names = concepts["name"]
        initials = self.names.str.replace_all(r"(\w)\w* ?", "$1").str.to_uppercase()
        self.defined = self.names + " (" + initials + ")"
        self.keys = (concepts["theme"] * 10_000 + concepts["first_year"]).to_numpy()
        self.use = np.cumulative_sum(
            (concepts["use"] * 1.1 ** (concepts["first_year"] - LAST_YEAR)).to_numpy()
        )
        self.phrases = pl.Series(
            f"{theme.qualifiers[n % 5]} {theme.things[(n + n // 5) % 5]}"
            for theme in themes
            for n in range(25)
        )
        self.sites = pl.Series(made_up_word(3600 + n).title() for n in range(_SITES))

    def write(
        self, topics: NDArray[np.int32], years: NDArray[np.int32], random: np.random.Generator
    ) -> pl.DataFrame:
        """Text for each paper. `topics` has a column a paper, from which each phrase draws its theme."""
        count = len(years)

        def topic() -> NDArray[np.int32]:
            return topics[random.integers(len(topics), size=count), np.arange(count)]

        def phrase(first: int = 0, step: int = 1) -> pl.Series:
            ranks = np.arange(first, 25, step)
            return self.phrases.gather(topic() * 25 + random.choice(ranks, count, p=_zipf(ranks)))

        def concept(themes: NDArray[np.int32]) -> NDArray[np.intp]:
            low = np.searchsorted(self.keys, themes * 10_000)
            high = np.maximum(np.searchsorted(self.keys, themes * 10_000 + years, side="right"), low + 1)
            before = np.where(low > 0, self.use[low - 1], 0)
            return np.searchsorted(self.use, random.uniform(before, self.use[high - 1])).clip(low, high - 1)

        def sentence(forms: Sequence[str], one: pl.Series, other: pl.Series) -> pl.Series:
            form = random.integers(len(forms), size=count)
            pieces = zip(*(text.split("{}") for text in forms), strict=True)
            start, middle, end = (pl.Series(piece).gather(form) for piece in pieces)
            return start + one + middle + other + end

        main, second = concept(topics[0]), concept(topics[0])
        name = self.names.gather(main)
        site = self.sites.gather((_SITES ** random.random(count)).astype(int) - 1)
        sentences = [
            # An even rank and an odd one, so that no phrase is compared with itself.
            sentence(_SENTENCES, phrase(0, 2), phrase(1, 2)),
            sentence(_CONCEPT_SENTENCES, self.defined.gather(main), phrase()),
            sentence(_CONCEPT_SENTENCES, self.names.gather(second), phrase()),
            sentence(_SITE_SENTENCES, phrase(), site),
            *(sentence(_SENTENCES, phrase(0, 2), phrase(1, 2)) for _ in range(4)),
        ]
        title = sentence(_TITLES, name, phrase())
        return pl.select(
            title=title.str.head(1).str.to_uppercase() + title.str.slice(1),
            abstract=pl.concat_str(sentences, separator=" "),
            keywords=pl.concat_list(name, phrase()),
        )


def _zipf(ranks: NDArray[np.integer]) -> NDArray[np.float64]:
    weights = 1 / (ranks + 1)
    return weights / float(weights.sum())
