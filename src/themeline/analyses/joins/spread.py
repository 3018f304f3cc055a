"""Where concepts live among the themes. Papers count under their theme in the last snapshot."""

import polars as pl

from themeline.analyses.concepts.tables import containment
from themeline.analyses.joins.tables import BRIDGES, CONCEPT_THEMES, THEME_CONCEPTS
from themeline.core.corpus import Corpus
from themeline.core.tables import IN_LAST_SNAPSHOT, Tables

# A theme lists so many of its most characteristic concepts, and as many of those born in it.
_LISTED = 15
# A concept with less than this share of its papers in any one area lives in none.
_AT_HOME = 0.25


def join_concepts(corpus: Corpus, **tables: pl.DataFrame) -> Tables:
    """The tables `concept_themes`, `theme_concepts` and `bridges`."""
    placed = (
        tables["memberships"].lazy().filter(IN_LAST_SNAPSHOT).select("paper", "theme").drop_nulls().collect()
    )
    placed = placed.with_columns(year=corpus.years[placed["paper"].to_numpy()])
    concepts = tables["concepts"].lazy().select("concept", "already_there", born="first_year", birth="paper")
    spread = (
        tables["mentions"]
        .lazy()
        .join(placed.lazy(), on="paper")
        .group_by("concept", "theme")
        .agg(first_year=pl.col("year").min(), first_paper=pl.col("paper").min(), papers=pl.len())
        .join(concepts, on="concept")
        .join(placed.lazy().select(birth="paper", birth_theme="theme"), on="birth", how="left")
        .with_columns(born_here=_born_here())
        .collect()
    )
    areas = tables["themes"].filter(IN_LAST_SNAPSHOT).select("theme", "area")
    links = containment(tables["concept_links"])
    return {
        "concept_themes": CONCEPT_THEMES.of(spread).sort("concept", "first_year", "theme"),
        "theme_concepts": THEME_CONCEPTS.of(_characteristic(spread)).sort("theme", "rank"),
        "bridges": BRIDGES.of(_bridges(spread, areas, links)).sort("concept", "parent"),
    }


def _born_here() -> pl.Expr:
    """The theme of the concept's first paper or, if that is unplaced, of that year's first placed one."""
    first = pl.col("first_paper") == pl.col("first_paper").min().over("concept")
    stand_in = first & (pl.col("first_year") == pl.col("born"))
    return pl.coalesce(pl.col("theme") == pl.col("birth_theme"), stand_in, False)


def _characteristic(spread: pl.DataFrame) -> pl.DataFrame:
    """Ranks a theme's concepts by its papers that mention them, times its share of all that do."""
    papers = pl.col("papers").cast(pl.Float64)
    return (
        spread.with_columns(
            score=papers * papers / papers.sum().over("concept"),
            is_new=pl.col("born_here") & ~pl.col("already_there").fill_null(False),
        )
        .filter((papers > 1) | pl.col("is_new"))
        .sort("score", "concept", descending=[True, False])
        .filter(
            (pl.int_range(pl.len()).over("theme") < _LISTED)
            | (pl.col("is_new") & (pl.col("is_new").cum_sum().over("theme") <= _LISTED))
        )
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("theme"))
    )


def _bridges(spread: pl.DataFrame, areas: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """A parent lives where more of its papers are than anywhere else. Without areas, themes stand in."""
    home = "area" if areas["area"].is_not_null().any() else "theme"
    papers = pl.col("papers")
    places = (
        spread.filter(pl.col("concept").is_in(links["parent"].implode()))
        .join(areas, on="theme")
        .sort("papers", "theme", descending=[True, False])
        .group_by("concept", home=home)
        .agg(papers.sum(), pl.col("area", "theme").first())
    )
    homes = (
        places.filter(
            papers == papers.max().over("concept"), papers >= _AT_HOME * papers.sum().over("concept")
        )
        .unique("concept", keep="none")
        .select("area", "theme", parent="concept")
    )
    parents = links.select("parent", concept="child").join(homes, on="parent")
    return parents.filter(pl.col(home).n_unique().over("concept") > 1)
