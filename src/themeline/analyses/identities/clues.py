"""What two authorships may share beside a name: a co-author, an institution, or a citation between them."""

import polars as pl

from themeline.analyses.identities.names import is_within
from themeline.analyses.identities.rarity import RARE

# In a longer list of authors, only those this near count as co-authors. That keeps the work linear.
_NEAR = 8
# Each name is compared with this many of those that share a clue and a block with it.
_COMPARED = 6
# A consortium's citation says little of any one author, and would cost a pair for each of them.
_LARGEST_TEAM = 100


def shared_clues(mentions: pl.DataFrame, institutions: pl.DataFrame) -> pl.DataFrame:
    """Each `mention` with a `clue`: the number of a co-author's name, or below 0 an institution's.

    A co-author goes by surname and initial, unless several people are likely to fit those.
    """
    name = pl.when(pl.col("by_initial") < 1).then(2 * pl.col("block")).otherwise(2 * pl.col("form") + 1)
    authors = mentions.select("mention", "paper", "block", clue=name.cast(pl.Int64))
    authors = authors.filter(pl.col("block").is_duplicated())
    paper, block = pl.col("paper"), pl.col("block")
    beside = [
        authors.lazy()
        .with_columns(pl.col("clue").shift(step))
        .filter(paper == paper.shift(step), block != block.shift(step))
        .select("mention", "clue")
        for step in range(-_NEAR, _NEAR + 1)
        if step
    ]
    places = institutions.lazy().select("mention", clue=-pl.col("institution").rank("dense").cast(pl.Int64))
    return pl.concat([*beside, places]).drop_nulls().collect()


def self_citations(mentions: pl.DataFrame, citations: pl.DataFrame) -> pl.DataFrame:
    """Pairs of mentions, `one` and `other`, of one block, whose papers are `citing` and `cited`."""
    usable = pl.col("block").is_duplicated(), pl.len().over("paper") <= _LARGEST_TEAM
    authors = mentions.select("mention", "paper", "block").filter(usable)
    authors = authors.unique(["paper", "block"], keep="none")
    # Step by step, since a query planner may first pair all the mentions of each block.
    citing = citations.join(authors.select("block", citing="paper", one="mention"), on="citing")
    cited = authors.select("block", cited="paper", other="mention")
    return citing.join(cited, on=["cited", "block"]).select("one", "other")


def chained(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Pairs that link all the mentions with the same `keys` to the first of them."""
    first = pl.col("mention").min().over(keys)
    return rows.select(one=first, other="mention").filter(pl.col("one") != pl.col("other"))


def compared(rows: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Pairs of the mentions with the same `keys`: all of them where they are few."""
    rows = rows.select(*keys, "mention").unique().filter(pl.len().over(keys) > 1).sort(pl.all())
    return pl.concat(
        rows.select(
            one=pl.col("mention").shift(step),
            other="mention",
            same=pl.all_horizontal(pl.col(keys) == pl.col(keys).shift(step)),
        )
        .filter("same")
        .drop("same")
        for step in range(1, _COMPARED + 1)
    )


def rearranged(mentions: pl.DataFrame) -> pl.DataFrame:
    """A `key` for the mentions of each two rare names that are one name, cut or turned differently.

    Such are "Alpha, José L." and "Luis Alpha, José", or "Alpha, Ana" and "Alpha-Beta, Ana".
    """
    word, other = pl.col("word"), pl.col("other")
    forms = (
        mentions.filter(word.str.len_chars() > 1, pl.col("namesakes") < RARE)
        .select("form", "block", "word", words=pl.format("{} {}", "family", "given"))
        .unique(["form", "words"])
        .sort("form", "words")
        .with_columns(pl.col("words").str.split(" "), mention=pl.int_range(pl.len()))
    )
    keys = forms.with_columns(other="words").explode("other").filter(other != word, other.str.len_chars() > 1)
    keys = keys.with_columns(word=pl.min_horizontal(word, other), other=pl.max_horizontal(word, other))
    pairs = compared(keys.rename({"other": "second"}), "word", "second").unique()
    one, two = (forms[pairs[end]] for end in ("one", "other"))
    found = pl.DataFrame(
        {"one": one["form"], "two": two["form"], "ours": one["words"], "theirs": two["words"]}
    )
    found = found.filter(one["block"] != two["block"])
    fits = pl.Series(
        list(map(is_within, found["ours"].to_list(), found["theirs"].to_list())), dtype=pl.Boolean
    )
    keyed = found.filter(fits).with_row_index("key").select("key", form=pl.concat_list("one", "two"))
    return mentions.select("mention", "form").join(keyed.explode("form"), on="form").drop("form")
