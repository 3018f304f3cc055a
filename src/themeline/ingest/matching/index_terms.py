"""The index terms that IEEE puts before the authors' keywords, and that databases export as theirs."""

import polars as pl

# As a thesaurus writes a term: with one capital, at the start.
_AS_TERM = r"^\p{Lu}\p{Ll}[^\p{Lu}]*$"
_KEYWORD, _PLACE = pl.col("keywords"), pl.col("place")
_SURE, _TELLING, _CAPITALS = map(pl.col, ("sure", "telling", "capitals"))


def with_index_terms(papers: pl.DataFrame) -> pl.DataFrame:
    """Moves index terms from `keywords` to the end of `index_terms`.

    IEEE's journals capitalise each of their own terms, but only the first of the authors' keywords:

        Task analysis; Training; Electrodes; Motor imagery; brain-computer interface; ear EEG

    Lists of this shape show which terms are the publisher's, and those that authors seldom choose then give
    away its part of other lists. With no such list, as in an export in capitals, nothing is moved.
    """
    papers = papers.with_row_index("row")
    is_ieee = pl.col("doi").str.starts_with("10.1109/") | pl.col("venue").str.contains(r"(?i)\bIEEE\b")
    lists = papers.select("row", "keywords", ieee=is_ieee.fill_null(False)).drop_nulls()
    if lists["ieee"].any():
        parted = _parted(_marked(lists))
        given = papers["index_terms"].gather(parted["row"]).fill_null([])
        parted = parted.with_columns(
            index_terms=given.list.concat(parted["index_terms"]).list.unique(maintain_order=True)
        )
        papers = papers.update(parted, on="row", include_nulls=True)
    return papers.drop("row")


def _marked(lists: pl.DataFrame) -> pl.DataFrame:
    """Each keyword with its `place`, and how many `capitals` open its list before the authors' style shows.

    It is `sure` to be an index term by its place, or `telling` since it mostly is so in other lists.
    """
    words = lists.explode("keywords").drop_nulls().with_columns(place=pl.int_range(pl.len()).over("row"))
    small, term = _KEYWORD.str.contains(r"^\p{Ll}"), _KEYWORD.str.contains(_AS_TERM)
    own = small | _KEYWORD.str.contains(r"\(\p{Lu}")
    words = words.with_columns(capitals=(~own).cum_min().sum().over("row"), term=term, small=small)
    # The authors' first keyword is the last that has a capital only because it comes first.
    first = _last(_KEYWORD.str.contains(r"^\p{Lu}\p{Ll}") & (_PLACE <= _CAPITALS))
    words = words.with_columns(before=first > _PLACE)
    terms = (pl.col("before") & pl.col("term")).sum().over("row")
    shaped = (terms >= 3) & (3 * terms >= 2 * pl.col("before").sum().over("row"))
    words = words.with_columns(
        sure=pl.col("before") & pl.col("ieee") & pl.col("small").any().over("row") & shaped
    )
    elsewhere = _SURE.sum().over("keywords") - _SURE
    uses = pl.len().over(_KEYWORD.str.to_lowercase()) - 1
    return words.with_columns(known=elsewhere > 0, telling=(elsewhere > 0) & (2 * elsewhere > uses))


def _parted(words: pl.DataFrame) -> pl.DataFrame:
    words = words.with_columns(pl.col("known", "telling") & (_PLACE < _CAPITALS))
    # With no small letters to go by, the publisher's part lasts as long as its terms do.
    known = pl.col("known") & ~pl.col("small").any().over("row")
    words = words.with_columns(added=(_last(_SURE | _TELLING | known) >= _PLACE).fill_null(False))
    added = pl.col("added")
    sure, telling, size = (flag.sum().over("row") for flag in (_SURE, _TELLING, added))
    # IEEE also hosts others' journals, which follow its style.
    plausible = pl.col("ieee") | pl.col("small").any().over("row")
    vouched = plausible & (telling >= 2) & (3 * telling >= size) & (size >= 3)
    words = words.filter(vouched | (sure >= 5) | ((sure > 0) & (telling > 0)))
    parted = words.group_by("row").agg(_KEYWORD.filter(~added), index_terms=_KEYWORD.filter(added))
    return parted.with_columns(pl.when(_KEYWORD.list.len() > 0).then(_KEYWORD))


def _last(condition: pl.Expr) -> pl.Expr:
    return pl.when(condition).then(_PLACE).max().over("row")
