"""The institution and the country of each address."""

import polars as pl

from themeline.ingest.affiliations.addresses import organisations_of, parts_of
from themeline.ingest.affiliations.countries import codes_of, countries_of
from themeline.ingest.affiliations.institutions import unified
from themeline.ingest.affiliations.lending import with_lent_names

_STATED = ["text", "organisation", "organisation_id", "country"]
# Web of Science ends these territories' addresses with their state, and so all databases' are counted.
_STATES = {
    **dict.fromkeys(("HK", "MO"), "CN"),
    **dict.fromkeys(("PR", "GU", "VI", "AS", "MP"), "US"),
    **dict.fromkeys(("GF", "GP", "MQ", "RE", "YT"), "FR"),
}


def with_places(papers: pl.DataFrame, affiliations: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The papers with their `institutions` and `countries`, and the affiliations as `placed` gives them."""
    # Web of Science's unified organisations (C3) belong to no address, and list a campus beside its system.
    # So they only lend their full spellings, unless the paper has no address.
    is_loose = pl.all_horizontal(pl.col("text", "organisation_id", "country").is_null())
    is_loose &= pl.col("positions").list.len() == 0
    affiliations = affiliations.with_columns(lent=is_loose & ~is_loose.all().over("paper"))
    affiliations = with_lent_names(placed(_one_address_each(affiliations)))
    lists = affiliations.group_by("paper").agg(
        institutions=pl.col("institution").drop_nulls().unique(maintain_order=True),
        countries=pl.col("country").drop_nulls().unique(maintain_order=True),
    )
    numbers = pl.select(paper=pl.int_range(papers.height, dtype=pl.Int32))
    lists = numbers.join(lists, on="paper", how="left", maintain_order="left").drop("paper")
    return papers.with_columns(lists), affiliations


def _one_address_each(affiliations: pl.DataFrame) -> pl.DataFrame:
    """PubMed may put several addresses in one text, between semicolons."""
    text = pl.col("text")
    is_list = text.str.contains("^[^;,]+,[^;]+(?:;[^;,]+,[^;]+)+$") & pl.col("organisation").is_null()
    pieces = pl.when(is_list).then(text.str.replace_all("; *(?:and )?", "\n")).otherwise(text).str.split("\n")
    return affiliations.with_columns(text=pieces).explode("text", keep_nulls=True)


def placed(affiliations: pl.DataFrame) -> pl.DataFrame:
    """The affiliations with an ISO `country`, a unified `institution`, and in `organisation` its spelling.

    What the source states comes before what its text says. A row that is `lent` only offers a spelling.
    """
    if not affiliations.height:
        return affiliations.with_columns(institution=pl.lit(None, pl.String))
    distinct = affiliations.group_by(_STATED).agg(count=(~pl.col("lent")).sum()).with_row_index("address")
    distinct = distinct.with_columns(pl.col("address").cast(pl.Int64))
    parts = parts_of(distinct["text"])
    read = (
        distinct.with_columns(code=codes_of(distinct["country"]))
        .join(countries_of(parts).rename({"country": "written"}), on="address", how="left")
        .join(organisations_of(parts), on="address", how="left")
        .with_columns(
            code=pl.coalesce("code", "written").replace(_STATES),
            spelling=pl.coalesce(
                pl.col("organisation").str.replace(r" \(.*\)$|, [A-Z]{3,4}$", ""), "spelling"
            ),
        )
    )
    named = read.drop_nulls("spelling")
    names = unified(
        named.select("spelling", "towns", "postcodes", "count", country="code", id="organisation_id")
    )
    read = read.join(named.select("address", institution=names), on="address", how="left")
    return (
        affiliations.join(
            read.select(*_STATED, "code", "spelling", "institution"),
            on=_STATED,
            how="left",
            nulls_equal=True,
            maintain_order="left",
        )
        .with_columns(country="code", organisation="spelling")
        .drop("code", "spelling")
    )
