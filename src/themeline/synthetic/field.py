"""A seeded research field of any size, with the truth about it."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.core.kernels import Ints
from themeline.synthetic import plan
from themeline.synthetic.bylines import Community
from themeline.synthetic.prose import Writer, plant_concepts

_BATCH = 100_000
# A breakaway has forerunners: this share of its parent's papers, in the years just before.
_FORERUNNERS, _LEAD = 0.12, 3
_OWN_AREA, _ANYWHERE = 0.12, 0.05


class Field:
    """A synthetic field of 2001 to 2024 whose themes are born, break away and are absorbed.

    Papers cite earlier papers, mostly of their own theme, in proportion to a heavy-tailed appeal, which
    makes hubs. The number of themes grows with the square root of the size.

    Args:
        papers: How many papers there are.
        seed: The same seed and size give the same field.
        references: The mean length of a reference list.
        outside: The share of references that go to works outside the field.

    >>> field = Field(500)
    >>> field.papers.columns[:8]
    ['id', 'year', 'title', 'abstract', 'keywords', 'references', 'authors', 'affiliations']
    >>> field.events.row(0)
    ('smart meter network', 'absorbed', 2009, 'demand response programme')
    """

    def __init__(self, papers: int = 4000, seed: int = 0, references: float = 15, outside: float = 0.35):
        self.size, self.seed, self.references, self.outside = papers, seed, references, outside
        self.themes = plan.themes(papers)
        self._numbers = {theme.name: number for number, theme in enumerate(self.themes)}
        self._born = np.array([theme.born for theme in self.themes])
        self._absorbed = np.array([theme.absorbed for theme in self.themes])
        self._parent = self._each([theme.parent for theme in self.themes])
        self._heir = self._each([theme.absorbed_by for theme in self.themes])
        random = np.random.default_rng([seed, 0])
        self._years, self._topics = self._deal(random)
        self._concepts = plant_concepts(self.themes, random)
        # All of a theme's papers stand together, oldest first, with their appeal summed along the way.
        self._order = np.argsort(self._topics, kind="stable").astype(np.int32)
        self._keys = self._topics[self._order].astype(np.int64) * papers + self._order
        self._appeal = np.cumulative_sum(1 + random.pareto(1.6, papers), include_initial=True)

    @cached_property
    def papers(self) -> pl.DataFrame:
        """The whole field as one plain table."""
        return pl.concat(self.batches())

    @property
    def events(self) -> pl.DataFrame:
        """Each planted event: theme, event (born, broke away or absorbed), year, and the other theme."""
        rows = [
            (theme.name, "broke away" if theme.parent else "born", theme.born, theme.parent)
            for theme in self.themes
            if theme.born > plan.FIRST_YEAR
        ]
        rows += [(t.name, "absorbed", t.absorbed, t.absorbed_by) for t in self.themes if t.absorbed_by]
        return pl.DataFrame(rows, ["theme", "event", "year", "other"], orient="row").sort("year", "theme")

    @property
    def concepts(self) -> pl.DataFrame:
        """Each planted concept: name, the year from which it may be used, and its parent."""
        return self._concepts.select("name", "first_year", "parent")

    def truth(self, year: int = plan.LAST_YEAR) -> pl.DataFrame:
        """The theme and area of each paper, as they stand in `year`."""
        count = int(np.searchsorted(self._years, year, side="right"))
        themes = self._standing(self._topics[:count], np.full(count, year))
        return pl.select(
            id=self._ids(np.arange(count)),
            theme=pl.Series(theme.name for theme in self.themes).gather(themes),
            area=pl.Series(theme.area for theme in self.themes).gather(themes),
        )

    def batches(self, text: bool = True) -> Iterator[pl.DataFrame]:
        """The plain table, a piece at a time. Without `text`: only ids, years, titles and references."""
        writer = Writer(self.themes, self._concepts)
        community = Community(self.themes, self.size, np.random.default_rng([self.seed, 2])) if text else None
        for start in range(0, self.size, _BATCH):
            papers = np.arange(start, min(start + _BATCH, self.size), dtype=np.int32)
            random = np.random.default_rng([self.seed, 1, start])
            references = self._reference_lists(papers, random)
            topics = np.stack([self._drawn_on(papers, random, stray=n > 0) for n in range(6)])
            prose = writer.write(topics, self._years[papers], random)
            heads = pl.select(id=self._ids(papers), year=pl.Series(self._years[papers]))
            batch = heads.hstack(prose if text else prose.select("title"))
            batch = batch.with_columns(references=references)
            if community:
                batch = batch.hstack(community.describe(self._topics[papers], self._years[papers], random))
                batch = batch.with_columns(times_cited=_times_cited(batch, random))
            yield batch

    def write(self, folder: Path, text: bool = True) -> None:
        """Writes the field as Parquet files, without holding it in memory."""
        folder.mkdir(parents=True, exist_ok=True)
        for number, batch in enumerate(self.batches(text)):
            batch.write_parquet(folder / f"papers-{number:04}.parquet")

    def _each(self, names: list[str | None]) -> Ints:
        """The named theme's number for each theme, or its own."""
        return np.array([self._numbers.get(name or "", own) for own, name in enumerate(names)], np.int32)

    def _deal(self, random: np.random.Generator) -> tuple[Ints, Ints]:
        """Each paper's year and topic. A forerunner has the topic that will break away."""
        span = np.arange(plan.FIRST_YEAR, plan.LAST_YEAR + 1, dtype=np.int32)
        volume = 1.07 ** (span - plan.FIRST_YEAR)
        counts = random.multinomial(self.size, volume / volume.sum())
        weight, growth = np.array([(theme.weight, theme.growth) for theme in self.themes]).T
        topics = []
        for year, count in zip(span, counts, strict=True):
            rate = weight * np.exp(growth * (year - self._born))
            is_near = (self._parent != np.arange(len(rate))) & (year >= self._born - _LEAD)
            rate = np.where(year >= self._born, rate, np.where(is_near, _FORERUNNERS * rate[self._parent], 0))
            topics.append(random.choice(len(rate), count, p=rate / rate.sum()))
        return np.repeat(span, counts), np.concatenate(topics).astype(np.int32)

    def _standing(self, topics: Ints, years: Ints) -> Ints:
        """The theme to which a topic belongs in a year."""
        themes = np.where(years < self._born[topics], self._parent[topics], topics)
        return np.where(years >= self._absorbed[themes], self._heir[themes], themes)

    def _drawn_on(self, papers: Ints, random: np.random.Generator, stray: bool = True) -> Ints:
        """The topic that a reference or a phrase of each paper is about."""
        years, own = self._years[papers], self._topics[papers]
        themes, draw = self._standing(own, years), random.random(len(papers))
        # A theme and the one that it has absorbed draw on each other as on themselves.
        partner = np.arange(len(self.themes), dtype=np.int32)
        partner[self._heir[self._heir != partner]] = np.flatnonzero(self._heir != partner)
        joined = years >= self._absorbed[partner[themes]]
        topics = np.where(joined & (random.random(len(papers)) < 0.4), partner[themes], themes)
        if stray:
            areas = [theme.area for theme in self.themes]
            first, width = np.array([(areas.index(area), areas.count(area)) for area in areas]).T
            topics = np.where(draw > 0.93, self._parent[own], topics)
            topics = np.where(draw < _OWN_AREA + _ANYWHERE, first[own] + random.integers(width[own]), topics)
            topics = np.where(draw < _ANYWHERE, random.integers(len(areas), size=len(papers)), topics)
        return np.where(years < self._born[topics], themes, topics).astype(np.int32)

    def _reference_lists(self, papers: Ints, random: np.random.Generator) -> pl.Series:
        citing = np.repeat(papers, random.negative_binomial(6, 6 / (6 + self.references), len(papers)))
        topics = self._drawn_on(citing, random).astype(np.int64)
        low = np.searchsorted(self._keys, np.arange(len(self.themes)) * self.size)[topics]
        high = np.searchsorted(self._keys, topics * self.size + citing)
        # Recent papers are cited more, but the classics never fall out of use.
        point = self._appeal[low] + random.random(len(citing)) ** 0.9 * (
            self._appeal[high] - self._appeal[low]
        )
        cited = self._order[(np.searchsorted(self._appeal, point) - 1).clip(0, self.size - 1)]
        rank = ((3 * self.size / len(self.themes) + 2) ** random.random(len(citing))).astype(np.int64)
        is_outside = (high == low) | (random.random(len(citing)) < self.outside)
        works = pl.select(
            citing=pl.Series(citing),
            work=pl.when(pl.Series(is_outside))
            .then(pl.format("outside-{}-{}", pl.Series(topics), pl.Series(rank)))
            .otherwise(self._ids(cited)),
        )
        lists = works.group_by("citing").agg(pl.col("work").unique(maintain_order=True))
        return pl.DataFrame({"citing": papers}).join(lists, "citing", "left", maintain_order="left")["work"]

    def _ids(self, papers: NDArray[np.integer]) -> pl.Series:
        return "p" + pl.Series(papers).cast(pl.String).str.zfill(len(str(self.size)))


def _times_cited(papers: pl.DataFrame, random: np.random.Generator) -> pl.Series:
    """A database would count the citations from these papers, and more from elsewhere."""
    counts = papers["references"].explode().drop_nulls().value_counts(name="count")
    local = papers["id"].replace_strict(counts["references"], counts["count"], default=0).to_numpy()
    age = plan.LAST_YEAR - papers["year"].to_numpy()
    return pl.Series(local + random.poisson((local + 0.3 * age) * random.lognormal(0, 0.7, len(age))))
