"""The phrase miner: where phrases may begin and end, all that a text holds, and where known ones stand.

A unit is a run of words with no stop word or punctuation in it, as in RAKE (Rose, Engel, Cramer and Cowley
2010, "Automatic keyword extraction from individual documents").
"""

import numpy as np
import polars as pl

from themeline.core.kernels import Longs
from themeline.text.hashing import Flags, KeySet, seek
from themeline.text.scanning import COMMAND, HYPHEN, SPACE
from themeline.text.tokens import KEYWORD, Tokens
from themeline.text.vocabulary import Trait


def term_stops(tokens: Tokens) -> Flags:
    """Which words can be no part of a term where they stand."""
    before, after = tokens.gaps[:-1], tokens.gaps[1:]
    stops = tokens.have(Trait.STOP)
    # An adverb belongs to a term only before its other words, as in "partially observable".
    modifying = ~np.roll(stops, -1) & (after <= HYPHEN)
    stops |= tokens.have(Trait.ADVERB) & ~modifying
    stops |= np.roll(tokens.have(Trait.BEFORE_VERB), 1) & (before == SPACE)
    stops &= (before != HYPHEN) & (after != HYPHEN)
    stops |= before == COMMAND
    return stops


def unit_edges(stops: Flags, punctuated: Flags) -> tuple[Flags, Flags]:
    """Which words open a unit, and which close one. `punctuated` marks those with punctuation after them."""
    closing = punctuated | np.roll(stops, -1)
    return np.roll(punctuated | stops, 1) & ~stops, closing & ~stops


def ngrams(stops: Flags, punctuated: Flags, most: int) -> tuple[Longs, Longs]:
    """The first and last word of every run of up to `most` words within a unit, the shortest runs first.

    >>> firsts, lasts = ngrams(np.array([False, False, True, False]), np.arange(4) == 3, 2)
    >>> firsts.tolist(), lasts.tolist()
    ([0, 1, 3, 0], [0, 1, 3, 1])
    """
    _, closing = unit_edges(stops, punctuated)
    lasts = [np.flatnonzero(~stops)]
    while len(lasts) < most:
        lasts.append(lasts[-1][~closing[lasts[-1]]] + 1)
    return np.concatenate([last - more for more, last in enumerate(lasts)]), np.concatenate(lasts)


def find(tokens: Tokens, phrases: KeySet, openers: Flags) -> tuple[Longs, Longs, Longs]:
    """The first word, last word and number of each occurrence, nested or not, that starts at an opener."""
    starts = np.flatnonzero(openers)
    found, count = np.empty((0, 3), np.int64), len(starts)
    while count > len(found):
        found = np.empty((count, 3), np.int64)
        count = seek(*tokens.stems, tokens.punctuated, starts, phrases, found)
    firsts, lasts, numbers = found[:count].T
    # "In variance" is no spelling of "invariance".
    accident = (lasts == firsts + 1) & tokens.have(Trait.FUNCTION)[firsts] & (tokens.gaps[lasts] != HYPHEN)
    accident &= tokens.fields[firsts] != KEYWORD
    return firsts[~accident], lasts[~accident], numbers[~accident]


def compounds(tokens: Tokens, chosen: Flags) -> pl.DataFrame:
    """The chosen words as a reader sees them: "AdS/CFT", "N=2", "SU(2)" and "Gödel's" are one each.

    Each has its `paper` and `field`, its `first` and `last` word, its `form`, the separator that comes
    `after` it, and whether the next follows it with a mere space, which is `spaced`.
    """
    at = np.flatnonzero(chosen)
    word, before, after = pl.col("word"), pl.col("before"), pl.col("after")
    words = pl.DataFrame(
        {
            "at": at,
            "word": tokens.vocabulary["spelling"].gather(tokens.words[at]),
            "before": tokens.separators(at),
            "after": tokens.separators(at + 1),
            "hyphenated": tokens.gaps[at + 1] == HYPHEN,
            "followed": np.diff(at, append=-1) == 1,
        }
    )
    # Brackets and commas join only the short symbols of a formula.
    length = word.str.len_chars()
    joined = pl.col("followed") & (
        (pl.col("hyphenated") & ~after.str.contains(r"\s"))
        | after.str.contains(r"^(?:[_^]| ?= ?)$")
        | ((length <= 3) & after.str.contains(r"^[=/_^]?\($"))
        | ((length == 1) & after.str.contains(r"^(?:[,|]|\)[-/_^])$"))
    )
    joint = after.str.replace(r"--|[‐‑–]", "-").str.replace("’", "'").str.strip_chars()
    words = words.with_columns(
        compound=(~joined).shift(fill_value=True).cum_sum(),
        form=pl.when(joined).then(word + joint).otherwise(word),
    )
    found = words.group_by("compound", maintain_order=True).agg(
        "form", before.first(), after.last(), first=pl.first("at"), last=pl.last("at")
    )
    form = pl.col("form")
    opening = pl.when(form.str.contains(r"^[^(]*\)") & before.str.ends_with("(")).then(pl.lit("("))
    closing = pl.when(form.str.contains(r"\([^)]*$")).then(after.str.extract(r"^(\))"))
    possessive = after.str.extract(r"^(['’][sS])").str.replace("’", "'")
    after_name = form.shift().str.contains(r"^\p{Lu}\p{Ll}+$")
    initial = pl.when(form.str.contains(r"^\p{Lu}$") & after_name).then(after.str.extract(r"^(\.) "))
    ending = pl.coalesce(closing, possessive, initial, pl.lit(""))
    after = after.str.slice(ending.str.len_chars())
    return found.with_columns(form.list.join("")).select(
        "first",
        "last",
        form=pl.concat_str(opening, form, ending, ignore_nulls=True),
        paper=tokens.papers[found["first"].to_numpy()],
        field=tokens.fields[found["first"].to_numpy()],
        after=after,
        spaced=after.str.contains(r"^\s+$")
        & (pl.col("first").shift(-1, fill_value=-1) == pl.col("last") + 1),
    )
