"""What speaks for and against two records being one paper.

No field decides alone, as databases translate and cut titles, abbreviate venues and misspell names. Each
field adds to a pair's doubt or takes from it, and a field that either record lacks does neither.
"""

import polars as pl
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from themeline.ingest.matching.keys import author_keys, folded, name_keys, number_key, spelled_out, title_keys
from themeline.ingest.matching.kinds import IS_NOTICE
from themeline.ingest.matching.pairs import (
    KINDRED_AUTHORS,
    SAME_PAGE,
    YEARS_APART,
    abbreviates,
    differ,
    known,
    no_clash,
    one_holds_other,
    same,
    shorter,
    similarity,
)

_OPENING = 300  # so many characters tell one abstract from another
_MEETING = r"\b(?:proc|proceedings|conf|conference|symp|symposium|workshop|congress|meeting|[12][0-9]{3})\b"
_COMMON_IN_VENUES = rf"{_MEETING}|\b(?:international|annual|ieee|[^ ]{{1,3}})\b"


def comparable(records: pl.DataFrame, texts: pl.LazyFrame) -> pl.DataFrame:
    """The records in the form that the tests below compare. `texts` has their abstracts by `record`."""
    title, volume, page = pl.col("title"), pl.col("volume"), number_key(pl.col("page"))
    venue = folded(pl.col("venue"))
    openings = (
        texts.filter(pl.col("record").is_in(records["record"].implode()))
        .select("record", folded(pl.col("abstract").str.head(_OPENING)))
        .collect(engine="streaming")
    )
    records = records.join(openings, on="record", how="left", maintain_order="left")
    frame = records.select(
        *("record", "content", "id", "doi", "pmid", "file", "year", "early_year", "preprint", "abstract"),
        own_id=pl.when("plain").then("id"),
        database=pl.when(~pl.col("plain")).then(pl.col("id").str.extract(r"^(?:2-s2|[^0-9]+)", 0)),
        notice=IS_NOTICE.fill_null(False),
        letters=folded(title).str.replace_all(" ", "", literal=True),
        # C++ is not C#, but a star at the end is a footnote's.
        symbols=title.str.strip_chars_end("*. ").str.replace_all(r"[^+#*]+", ""),
        latin=title.str.contains(r"^[^\p{Han}\p{Cyrillic}\p{Hangul}\p{Arabic}\p{Thai}\p{Hebrew}]*$"),
        volume=volume.str.extract(r"[1-9][0-9]*", 0),
        # An article that awaits its issue starts on page 1.
        page=pl.when(volume.is_not_null() | (page != "1")).then(page),
        meeting=venue.str.contains(_MEETING),
        venue_words=venue.str.replace_all(_COMMON_IN_VENUES, "").str.extract_all(r"[^ ]+"),
        english=pl.col("abstract").str.contains(" the ", literal=True),
    )
    return frame.with_columns(
        *title_keys(records["title"]),
        *author_keys(records["authors"].list.first(), given_first=True),
        *(name_keys(records[name])["letters"].alias(name) for name in ("venue", "venue_short")),
    ).with_columns(
        given=spelled_out(pl.col("given")),
        letters=pl.coalesce(pl.col("words").str.replace_all(" ", "", literal=True), "letters"),
    )


def _points(test: pl.Expr) -> pl.Expr:
    return test.fill_null(False).cast(pl.Int8)


def _both(name: str) -> pl.Expr:
    return pl.col(name).is_not_null() & known(name).is_not_null()


# A database lists a paper once and in one language, so there small differences weigh more.
_ONE_DATABASE = same("database") & differ("id")
_ONE_SOURCE = _ONE_DATABASE | same("file")

_LIKE_ABSTRACTS = (similarity("abstract", fuzz.partial_ratio) >= 75).fill_null(False)
_OTHER_ABSTRACT = _both("abstract") & ~_LIKE_ABSTRACTS & (_ONE_SOURCE | pl.col("english") & known("english"))
# Each database has a name of its own for a conference.
_ONE_MEETING = (
    pl.col("meeting")
    & known("meeting")
    & (pl.col("venue_words").list.set_intersection(known("venue_words")).list.len() > 0)
)
_OTHER_VENUE = _both("venue") & ~(abbreviates("venue") | same("venue_short") | same("volume") | _ONE_MEETING)
_OTHER_GIVEN_NAME = same("surname") & (
    pl.when(_both("given"))
    .then(~(one_holds_other("given") & (shorter("given") > 2) | (similarity("given") > 80)))
    .otherwise(similarity("initials") == 0)
    & _both("initials")
)
_ONE_AUTHOR = (KINDRED_AUTHORS & ~_OTHER_GIVEN_NAME).fill_null(False)
_OTHER_AUTHOR = _both("surname") & ~_ONE_AUTHOR & no_clash("latin")

_SAME_TITLE = same("letters") & same("symbols")
# One has a subtitle or a heading more, or there is a slip of a letter or two.
_NEAR_TITLES = same("symbols") & (
    one_holds_other("letters") & (no_clash("numbers") | ~_ONE_SOURCE)
    | same("numbers") & (similarity("letters", Levenshtein.distance) <= 2) & (shorter("letters") >= 20)
)
_TITLE_DOUBT = (
    pl.when(_SAME_TITLE)
    .then(_points(pl.col("words").is_null()))
    .when(~_both("letters"))
    .then(1)
    .otherwise(
        pl.when(
            _NEAR_TITLES | ~_ONE_SOURCE & (differ("latin") | same("numbers") & (similarity("letters") >= 80))
        )
        .then(1)
        .otherwise(3)
        + _points(_ONE_SOURCE)
        + _points(_ONE_DATABASE)
    )
)
# In the very same place, both are the notice, and one database has not marked it.
_PAPER_AND_NOTICE = differ("notice") & ~(SAME_PAGE & same("volume") & same("year"))
# Records with one id, DOI or PMID that are different papers for all that. A translated title alone is
# outweighed by the author. Another title in the same database is not, even on the same page.
STRANGERS = _PAPER_AND_NOTICE | (
    _TITLE_DOUBT
    + 2 * _points(_OTHER_AUTHOR)
    + 2 * _points(differ("page"))
    + _points(differ("volume"))
    + _points(YEARS_APART > 2)
    + _points(_OTHER_ABSTRACT)
    - _points(_ONE_AUTHOR)
    - _points(SAME_PAGE)
    - _points(_LIKE_ABSTRACTS)
    > 2
)
# Records that agree on title, year and surname are one paper if this is not above zero.
DOUBT = (
    2 * _points(_OTHER_GIVEN_NAME)
    + 2 * _points(differ("symbols"))
    # A talk and the article that grew from it often share their abstract too.
    + _points(_OTHER_VENUE) * (1 + _points(differ("meeting")))
    + _points(differ("volume"))
    + _points(_OTHER_ABSTRACT)
    - 2 * _points(SAME_PAGE)
    - _points(_LIKE_ABSTRACTS)
)
# Whether a preprint and another record are versions of one work. A title may gain or lose words in
# review, the authors may change places, and the abstract may be rewritten, but not two of these at once.
VERSIONS = (
    same("notice")
    & same("symbols")
    & pl.when(same("letters"))
    .then(
        _ONE_AUTHOR & (~_OTHER_ABSTRACT | (shorter("letters") >= 30))
        | _LIKE_ABSTRACTS & (shorter("letters") >= 30)
    )
    .otherwise(
        _ONE_AUTHOR & _LIKE_ABSTRACTS & same("numbers") & (similarity("words", fuzz.token_set_ratio) == 100)
    )
)
