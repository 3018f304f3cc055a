"""Which authorships are one person's."""

import polars as pl

from themeline.analyses.identities.clues import chained, compared, rearranged, self_citations, shared_clues
from themeline.analyses.identities.joining import EXCLUSIVE, SURE, People
from themeline.analyses.identities.names import parsed
from themeline.analyses.identities.rarity import with_namesakes
from themeline.graph.components import components


def mentions_of(authorships: pl.DataFrame, years: pl.Series) -> pl.DataFrame:
    """The authorships of persons, numbered as `mention`, with their names taken apart.

    A `block` is a surname with a first initial, and a `form` is a surname with all its given names.
    """
    names = with_namesakes(parsed(authorships["name"]))
    number = pl.int_range(pl.len(), dtype=pl.Int32)
    names = names.with_columns(number=number).with_columns(
        block=pl.col("number").min().over("surname", "initial"),
        form=pl.col("number").min().over("surname", "given"),
    )
    mentions = authorships.join(names, on="name", maintain_order="left")
    return mentions.with_columns(mention=number, year=years.gather(mentions["paper"]))


def find_people(mentions: pl.DataFrame, places: pl.DataFrame, citations: pl.DataFrame) -> pl.Series:
    """For each mention, the number of one of its person's mentions.

    Authorships are joined by a shared id; then if their names agree and they share a co-author or an
    institution or one cites the other, those that share most first; and last by name alone, if it is rare
    and fits only one person. No join unites two authors of one paper, two ORCID iDs, or given names that
    disagree. Blocking on surname and initial and joining on such clues follows Caron and van Eck (2014),
    "Large scale author name disambiguation using rule-based scoring and clustering".

    Namesakes at one institution are joined unless they have ids, and a person with a common name who moves
    and changes all co-authors is split.

    Args:
        mentions: From `mentions_of`.
        places: Each `mention` with an `institution` and a `country`.
        citations: The numbers of papers, `citing` and `cited`.
    """
    ids = mentions.select("mention", "form", id="ids").explode("id").drop_nulls()
    ids = ids.with_columns(kind=pl.col("id").str.split(":").list.first())
    clues, cited = shared_clues(mentions, places), self_citations(mentions, citations)
    form = mentions["form"]
    sure = pl.concat([chained(clues.with_columns(form=form.gather(clues["mention"])), "form", "clue"), cited])
    people = People(mentions, ids, places, _alike_at_once(mentions, ids, sure))
    people.join_all(chained(ids, "id"), "id")
    people.join_all(_of_one_form(sure, form), "clue")
    clues = clues.with_columns(mentions["block"].gather(clues["mention"]))
    people.join_all(pl.concat([compared(people.standing_for(clues), "block", "clue"), cited]), "clue")
    if ids["kind"].is_in(EXCLUSIVE - SURE).any():
        coauthors = people.standing_for(clues.filter(pl.col("clue") >= 0))
        people.join_all(pl.concat([compared(coauthors, "block", "clue"), cited]), "second profile")
    people.join_by_name()
    keyed = clues.join(rearranged(mentions), on="mention")
    people.join_all(compared(people.standing_for(keyed), "key", "clue"), "other name")
    return people.labels()


def _of_one_form(pairs: pl.DataFrame, form: pl.Series) -> pl.DataFrame:
    return pairs.filter(form.gather(pairs["one"]) == form.gather(pairs["other"]))


def _alike_at_once(mentions: pl.DataFrame, ids: pl.DataFrame, pairs: pl.DataFrame) -> pl.Series:
    """The joins that nothing can forbid, which are most: of one form, that no paper or ids show to be two."""
    kinds = ids.filter(pl.col("kind").is_in(EXCLUSIVE)).select("form", "kind", "id").unique()
    several = kinds.filter(pl.len().over("form", "kind") > 1)["form"]
    twins = mentions.filter(pl.len().over("paper", "form") > 1)["form"]
    form = mentions["form"]
    pairs = _of_one_form(pl.concat([pairs, chained(ids, "form", "id")]), form)
    pairs = pairs.filter(~form.gather(pairs["one"]).is_in(pl.concat([several, twins]).implode()))
    labels = pl.Series(components(mentions.height, pairs["one"].to_numpy(), pairs["other"].to_numpy()))
    return mentions.select(pl.col("mention").min().over(labels)).to_series()
