"""When two descriptions name the same work, short of a shared identifier.

A rule compares only descriptions that agree on its `block`, so the work never grows with all pairs.
In its test, a column with the suffix `_known` belongs to the description whose work is known.
"""

from dataclasses import dataclass, field

import polars as pl
from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

# A block that holds more descriptions than this tells nothing apart.
BLOCK_LIMIT = 50


@dataclass(frozen=True)
class Rule:
    """`usable` says which descriptions take part, and `test` which pairs of a block match."""

    name: str
    block: tuple[str, ...]
    test: tuple[pl.Expr, ...] = ()
    usable: pl.Expr = field(default_factory=lambda: pl.lit(True))

    @property
    def column(self) -> str:
        """Where descriptions keep their `key`."""
        return f"by {self.name}"

    def key(self) -> pl.Expr:
        """A hash of the block, or null where the rule does not apply."""
        complete = pl.all_horizontal(pl.col(self.block).is_not_null()) & self.usable
        return pl.when(complete).then(pl.struct(self.block).hash())


def similarity(one: str, other: str) -> pl.Expr:
    """How alike the texts of two columns are, from 0 to 100."""
    return _scored(one, other, fuzz.ratio)


def _scored(one: str, other: str, scorer: object) -> pl.Expr:
    def score(columns: list[pl.Series]) -> pl.Series:
        texts = (column.fill_null("").to_list() for column in columns)
        return pl.Series(process.cpdist(*texts, scorer=scorer)).cast(pl.Float64)

    return pl.map_batches([one, other], score, pl.Float64)


def _known(name: str) -> pl.Expr:
    return pl.col(f"{name}_known")


def _no_clash(name: str) -> pl.Expr:
    return (pl.col(name) == _known(name)).fill_null(True)


def _one_begins_other(name: str) -> pl.Expr:
    return pl.col(name).str.starts_with(_known(name)) | _known(name).str.starts_with(pl.col(name))


def _same(name: str) -> pl.Expr:
    return pl.col(name) == _known(name)


def _shorter(name: str) -> pl.Expr:
    return pl.min_horizontal(pl.col(name).str.len_chars(), _known(name).str.len_chars())


def _abbreviates(name: str) -> pl.Expr:
    """Whether the shorter text could be the longer one abbreviated."""
    return _scored(name, f"{name}_known", LCSseq.similarity) >= 0.9 * _shorter(name)


_NO_OTHER_ID = _no_clash("doi") & _no_clash("pmid")
_NO_AUTHOR = pl.col("surname").is_null() | _known("surname").is_null()
_SAME_INITIALS = _one_begins_other("initials").fill_null(True)
_SAME_INITIAL = (pl.col("initials").str.head(1) == _known("initials").str.head(1)).fill_null(True)
_LIKE_SOURCE = (pl.col("source").str.head(1) == _known("source").str.head(1)).fill_null(True)
# Many journals start every article on page 1.
_TELLING_PAGE = pl.col("page") != "1"
_BOTH_TITLED = pl.col("words").is_not_null() & _known("words").is_not_null()
_NO_OTHER_TITLE = ~_BOTH_TITLED | (_scored("words", "words_known", fuzz.token_set_ratio) >= 60)
_SAME_TITLE = _one_begins_other("words") | (similarity("words", "words_known") >= 90)
# A talk and the article that grew from it may share a title.
_SAME_PLACE = (_no_clash("page") & _no_clash("volume")) | _same("volume") | _same("page") | _same("source")
_SAME_YEAR = _no_clash("year") | (
    ((pl.col("year") - _known("year")).abs() == 1) & _no_clash("page") & _no_clash("volume")
)
_LONG_TITLE = pl.col("words").str.len_bytes() >= 30

PAGE = Rule(
    "author, year, volume, page",
    ("surname", "year", "volume", "page"),
    (
        (_LIKE_SOURCE & _SAME_INITIAL) | (_TELLING_PAGE & (_LIKE_SOURCE | _SAME_INITIAL)),
        # A mistyped DOI is far more common than two works in one place.
        _NO_OTHER_ID | (_same("source") & _SAME_INITIAL & _TELLING_PAGE),
        _NO_OTHER_TITLE | (_same("source") & _TELLING_PAGE & _NO_OTHER_ID),
    ),
)
RULES = (
    Rule("id", ("id",)),
    Rule("pmid", ("pmid",)),
    PAGE,
    Rule(
        "title",
        ("start",),
        (
            _same("surname") | (_NO_AUTHOR & _LONG_TITLE),
            _NO_OTHER_ID & _SAME_YEAR & _SAME_PLACE & _same("numbers"),
            _SAME_TITLE,
        ),
        pl.col("surname").is_not_null() | (pl.col("words").str.len_bytes() >= 15),
    ),
    Rule(
        "similar title",
        ("surname", "year", "opening"),
        (_NO_OTHER_ID & _SAME_INITIAL & _SAME_PLACE & _same("numbers"), _SAME_TITLE),
        pl.col("words").str.len_bytes() >= 12,
    ),
    Rule(
        "author, year, source, page",
        ("surname", "year", "page"),
        (
            _NO_OTHER_ID & _no_clash("volume") & _SAME_INITIAL,
            _same("source") | (_TELLING_PAGE & _SAME_INITIALS),
            _NO_OTHER_TITLE,
        ),
        pl.col("source").is_not_null(),
    ),
    Rule(
        "year, source, volume, page",
        ("year", "source", "volume", "page"),
        (
            _NO_AUTHOR | (pl.col("surname").str.head(2) == _known("surname").str.head(2)),
            _NO_OTHER_ID,
            _abbreviates("source_letters"),
            _NO_OTHER_TITLE,
        ),
        _TELLING_PAGE,
    ),
    Rule(
        "author, year, source, volume",
        ("surname", "year", "source", "volume"),
        (_NO_OTHER_ID & _no_clash("page") & _SAME_INITIALS, _NO_OTHER_TITLE),
    ),
    Rule(
        "author, year, short title",
        ("surname", "period", "opening"),
        (
            _NO_OTHER_ID & _SAME_INITIAL & _no_clash("volume") & ~_BOTH_TITLED,
            # Only a name long enough to have been cut off may stop short of the other.
            _same("acronym")
            | _one_begins_other("acronym")
            & (_shorter("letters") >= 13),
            _abbreviates("letters"),
        ),
    ),
    Rule(
        "author, year, source",
        ("surname", "period", "source"),
        (
            _NO_OTHER_ID & _SAME_INITIALS & _no_clash("volume") & _no_clash("page") & ~_BOTH_TITLED,
            # A journal's name says too little to stand for a paper whose volume is known.
            pl.col("volume").is_null() & _known("volume").is_null(),
            _abbreviates("source_letters"),
        ),
    ),
    Rule("text", ("wording",)),
)
LINK_RULES = pl.Enum([*(rule.name for rule in RULES), "doi", "no identity", "edge table"])
