"""What is known of each distinct spelling: the key of its stem, and its traits."""

from enum import IntFlag, auto
from functools import lru_cache
from zlib import crc32

import numpy as np
import polars as pl

from themeline.text import words
from themeline.text.hashing import key_and_power

_LONGEST_WORD = 48


class Trait(IntFlag):
    """What a word is, wherever it stands."""

    EMPTY = auto()  # says nothing of a subject
    STOP = auto()  # ends a term
    FUNCTION = auto()
    ARTICLE = auto()
    BEFORE_VERB = auto()
    ADVERB = auto()
    PLURAL = auto()
    GENERIC = auto()  # a noun or modifier of every discipline
    VAGUE = auto()  # makes no label by itself
    LOWER = auto()  # has a small letter
    CAPITALISED = auto()
    ACRONYM = auto()


def vocabulary_of(spellings: list[str]) -> pl.DataFrame:
    """Each `spelling` with its `key`, its `power` (see `hashing`) and its `traits`."""
    described = [_describe(word) if len(word) <= _LONGEST_WORD else _overlong(word) for word in spellings]
    keys, powers, traits = np.array(described, np.uint64).reshape(-1, 3).T
    columns = {"spelling": spellings, "key": keys, "power": powers, "traits": traits.astype(np.uint16)}
    return pl.DataFrame(columns, schema_overrides={"spelling": pl.String})


def _overlong(spelling: str) -> tuple[int, int, int]:
    """It is a sequence or debris, and is neither stemmed nor remembered."""
    return *key_and_power(str(crc32(spelling.encode()))), Trait.STOP


@lru_cache(1 << 18)
def _describe(word: str) -> tuple[int, int, int]:
    stem, lower, acronym = words.stem(word), word.lower(), words.is_acronym(word)
    holds = (
        (Trait.EMPTY, lower in words.EMPTY_WORDS or word.isdigit()),
        (Trait.STOP, lower in words.STOP_WORDS or word.isdigit()),
        (Trait.FUNCTION, lower in words.FUNCTION_WORDS),
        (Trait.ARTICLE, lower in ("a", "an", "the")),
        (Trait.BEFORE_VERB, word in ("we", "We", "they", "who", "can", "cannot", "may", "must", "will")),
        (Trait.ADVERB, stem.endswith("ly") and words.is_adjective(stem)),
        (Trait.PLURAL, words.is_plural(word)),
        (Trait.GENERIC, stem in words.GENERIC or stem in words.MODIFIERS),
        (Trait.VAGUE, stem in words.VAGUE),
        (Trait.LOWER, word != word.upper()),
        (Trait.CAPITALISED, word[:1].isupper() and not acronym),
        (Trait.ACRONYM, acronym),
    )
    return *key_and_power(stem), sum([trait for trait, present in holds if present])
