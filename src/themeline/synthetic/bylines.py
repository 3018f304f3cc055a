"""Who wrote the synthetic field's papers, and where they appeared. Only the countries are real."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from themeline.core.kernels import Ints
from themeline.synthetic.plan import FIRST_YEAR, LAST_YEAR, Theme, made_up_word

_EARLY = ("United States", "Germany", "Japan", "United Kingdom", "France", "Canada", "Sweden", "Australia")
_LATE = ("China", "South Korea", "India", "Spain", "Brazil", "Italy", "South Africa", "Chile")
_LANGUAGES = {"Germany": "German", "China": "Chinese", "Spain": "Spanish", "Brazil": "Portuguese"}
_KINDS = ("University", "Institute of Technology", "National Laboratory")
_VENUES = ("Synthetic Journal of {} Research", "Synthetic {} Letters", "Synthetic {} Conference")
_GENERAL_VENUES = 40
_INSTITUTIONS_A_COUNTRY = 5
_PAPERS_A_GROUP = 20
_MEMBERS = 40


class Community:
    """Research groups, each with a theme, an institution and a heyday. Some countries join late."""

    def __init__(self, themes: Sequence[Theme], papers: int, random: np.random.Generator) -> None:
        self.groups = max(3, papers // (len(themes) * _PAPERS_A_GROUP))
        count = len(themes) * self.groups
        is_late = random.random(count) < np.arange(count) % self.groups / self.groups * 0.9
        country = _skewed(len(_EARLY), count, random) + len(_EARLY) * is_late
        institution = country * _INSTITUTIONS_A_COUNTRY + _skewed(_INSTITUTIONS_A_COUNTRY, count, random)
        self.countries = pl.Series(_EARLY + _LATE).gather(country)
        places = (f"{_word(n).title()} Synthetic {_KINDS[n % 3]}, Demotown, " for n in institution)
        self.addresses = pl.Series(places) + self.countries
        self.names = pl.Series(f"Synth{_word(n)}, {chr(65 + n % 23)}." for n in range(count * _MEMBERS))
        self.born = np.array([theme.born for theme in themes])
        own = [venue.format(theme.area.title()) for theme in themes for venue in _VENUES]
        general = [f"Synthetic Annals of {_word(n).title()}" for n in range(_GENERAL_VENUES)]
        self.venues = pl.Series(own + general)

    def describe(self, topics: Ints, years: Ints, random: np.random.Generator) -> pl.DataFrame:
        """Each paper's authors, affiliations, corresponding author, venue, type and language."""
        count = len(years)
        age = (years - self.born[topics]).clip(0) / (LAST_YEAR - FIRST_YEAR)
        rank = (random.random(count) ** 0.8 * (0.25 + 0.75 * age) * self.groups).astype(int)
        group = topics * self.groups + rank.clip(max=self.groups - 1)
        # A partner is an older group, mostly of the same theme.
        theme = np.where(random.random(count) < 0.8, topics, random.permutation(topics))
        partner = theme * self.groups + (random.random(count) * (rank + 1)).astype(int).clip(
            max=self.groups - 1
        )
        paper = np.repeat(np.arange(count), 1 + random.poisson(1.5 + 1.5 * age))
        is_guest = (np.diff(paper, prepend=-1) == 0) & (random.random(len(paper)) < 0.2)
        home = np.where(is_guest, partner[paper], group[paper])
        names = self.names.gather(home * _MEMBERS + _skewed(_MEMBERS, len(paper), random))
        people = pl.DataFrame({"paper": paper, "name": names, "address": self.addresses.gather(home)})
        address = "[" + pl.col("name") + "] " + pl.col("address")
        bylines = (
            people.unique(["paper", "name"], maintain_order=True)
            .group_by("paper", maintain_order=True)
            .agg(authors="name", affiliations=address, corresponding_author=pl.first("name"))
        )
        own = topics * len(_VENUES) + _skewed(len(_VENUES), count, random)
        general = len(self.venues) - _GENERAL_VENUES + _skewed(_GENERAL_VENUES, count, random)
        venue = self.venues.gather(np.where(random.random(count) < 0.65, own, general))
        native = self.countries.gather(group).replace_strict(_LANGUAGES, default="English")
        is_review, is_native = pl.Series(random.random(count) < 0.06), pl.Series(random.random(count) < 0.08)
        return bylines.drop("paper").with_columns(
            venue=venue,
            type=pl.when(venue.str.contains("Conference"))
            .then(pl.lit("Conference Paper"))
            .when(is_review)
            .then(pl.lit("Review"))
            .otherwise(pl.lit("Article")),
            language=pl.when(is_native).then(native).otherwise(pl.lit("English")),
        )


def _word(number: int) -> str:
    """Neighbouring numbers get words that look different."""
    return made_up_word(3600 + number // 3600 * 3600 + number * 1021 % 3600)


def _skewed(choices: int, count: int, random: np.random.Generator) -> Ints:
    """Numbers below `choices`, the low ones far more often, as in Zipf's law."""
    return ((choices + 1) ** random.random(count)).astype(np.int32) - 1
