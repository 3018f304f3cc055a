"""OpenAlex's authorships: nested in JSON, and flattened in the website's CSV."""

import polars as pl

from themeline.ingest.sources.bylines import aligned, as_text, items, orcid, stacked

_TEXT = pl.col("text")
_INSTITUTION = ("organisation", "organisation_id", "country")
_LISTS = pl.List(pl.List(pl.String))


def bylines(rows: pl.DataFrame) -> pl.DataFrame:
    """Of rows whose `authors` are lists."""

    def each(column: str) -> pl.LazyFrame:
        return aligned(rows, _cut(rows[column]))

    is_corresponding = _TEXT.str.to_lowercase() == "true"
    return stacked(
        *(
            _flattened(rows)
            if rows.schema["organisation"] == rows.schema["address"] == pl.String
            else [_nested(rows)]
        ),
        each("author_ids").select("record", "position", author_id=_id("A", _TEXT)),
        each("orcids").select("record", "position", author_id=orcid(_TEXT)),
        each("corresponding").select("record", "position", corresponding=is_corresponding),
    )


def _id(letter: str, addresses: pl.Expr) -> pl.Expr:
    return "openalex:" + addresses.str.extract(f"{letter}[0-9]+", 0)


def _cut(cells: pl.Series) -> pl.Expr:
    return pl.lit(
        cells
        if cells.dtype == pl.List(pl.String)
        else as_text(cells).str.replace_all(r"\|", "\n").str.split("\n")
    )


def _of_authors(rows: pl.DataFrame, column: str, kind: pl.DataType = _LISTS) -> pl.LazyFrame:
    """A row for each item of each author's list, with its `place` there."""
    lists = items(rows, pl.col(column) if rows.schema[column] == kind else pl.lit(None, kind), column)
    lists = lists.filter(pl.col(column).list.len() > 0)
    return lists.with_columns(place=pl.int_ranges(pl.col(column).list.len())).explode(column, "place")


def _nested(rows: pl.DataFrame) -> pl.LazyFrame:
    """An address as written names any number of the author's institutions."""
    author, place = ["record", "position"], ["record", "position", "place"]
    institutions = _of_authors(rows, "organisation")
    for column in _INSTITUTION[1:]:
        institutions = institutions.join(
            _of_authors(rows, column), on=place, how="left", maintain_order="left"
        )
    named = _of_authors(rows, "address_ids", pl.List(_LISTS)).explode("address_ids")
    addresses = _of_authors(rows, "address").join(named, on=place, how="left", maintain_order="left")
    addresses = addresses.select(*author, text="address", organisation_id="address_ids")
    both = addresses.join(
        institutions.drop("place"),
        on=[*author, "organisation_id"],
        how="full",
        coalesce=True,
        maintain_order="left_right",
    )
    # OpenAlex may know an author's country without knowing the institution.
    countries = _of_authors(rows, "countries").select(*author, country="countries")
    countries = countries.join(institutions, on=[*author, "country"], how="anti", maintain_order="left")
    both = both.with_columns(organisation_id=_id("I", pl.col("organisation_id")))
    return pl.concat([both, countries], how="diagonal")


def _flattened(rows: pl.DataFrame) -> list[pl.LazyFrame]:
    """All authors' institutions stand in one list, so nothing says whose each is."""

    def value(key: str) -> pl.Expr:
        found = _TEXT.str.extract_groups(rf"""["']{key}["']: ?(?:"([^"]+)"|'([^']+)')""").struct
        return pl.coalesce(found[0], found[1])

    cells = pl.col("institutions") if rows.schema["institutions"] == pl.String else pl.lit(None, pl.String)
    objects = items(rows, cells.str.extract_all(r"\{[^{}]*\}"))
    whole = objects.select(
        "record",
        organisation=value("display_name"),
        organisation_id=value("id"),
        country=value("country_code"),
    )
    names, ids = _cut(rows["organisation"]), _cut(rows["organisation_id"])
    paired = items(rows, pl.when(names.list.len() == ids.list.len()).then(ids), "organisation_id")
    parted = items(rows, names, "organisation").join(
        paired, on=["record", "position"], how="left", maintain_order="left"
    )
    own = pl.col("organisation_id")
    institutions = pl.concat([whole, parted.drop("position")], how="diagonal").with_columns(
        _id("I", own).alias("organisation_id")
    )
    marked = items(rows, _cut(rows["corresponding_institutions"])).select(
        "record", organisation_id=_id("I", _TEXT)
    )
    corresponding = institutions.join(
        marked, on=["record", "organisation_id"], how="semi", maintain_order="left"
    )
    countries = items(rows, _cut(rows["countries"]), "country").drop("position")
    countries = countries.join(whole, on=["record", "country"], how="anti", maintain_order="left")
    return [institutions, corresponding.with_columns(corresponding=True), countries]
