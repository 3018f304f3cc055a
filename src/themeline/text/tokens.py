"""A batch of text as arrays of words."""

from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeline.core.kernels import Ints, Longs
from themeline.text import scanning
from themeline.text.scanning import BASE, FIELD, HYPHEN, MOST_WORDS, Bytes, Keys
from themeline.text.words import (
    FUNCTION_WORDS,
    GENERIC,
    MODIFIERS,
    STOP_WORDS,
    is_acronym,
    is_adjective,
    is_plural,
    stem,
)

Flags = NDArray[np.bool_]

TITLE, ABSTRACT, BODY, KEYWORD = range(4)
FIELD_END = "\x1e"
# What a word is, as bits.
STOP, FUNCTION, ARTICLE, BEFORE_VERB, ADVERB, PLURAL, VAGUE = (1 << n for n in range(7))
LOWER, CAPITALISED, ACRONYM = (1 << n for n in range(7, 10))

_LONGEST_WORD = 48
_OPENING = 1500


def documents(papers: pl.DataFrame, *, published: bool, whole: bool = True) -> pl.Series:
    """Each paper's title, abstract, full text and keywords as one string, each field closed by `FIELD_END`.

    The published method reads no keywords. Ours takes the opening of a full text for a missing abstract,
    and leaves the rest out unless `whole`.
    """
    title, abstract, body = (
        pl.col(name).str.replace_all(FIELD_END, " ", literal=True) for name in ("title", "abstract", "text")
    )
    fields = [title, abstract, body]
    if not published:
        # Authors add glosses in brackets, and lists that no one split.
        keywords = pl.col("keywords").list.join(FIELD_END).str.replace_all(r"[;()\[\]]|, ", FIELD_END)
        opening = body.str.head(_OPENING).str.replace(r"\w+$", "")
        fields = [title, abstract.fill_null(opening), body if whole else pl.lit(""), keywords]
    return papers.select(pl.concat_str(field.fill_null("") + FIELD_END for field in fields)).to_series()


@dataclass(frozen=True)
class Phrases:
    """A set of phrase keys, ready to be searched for."""

    keys: Keys
    slots: Ints
    # Nearly every look-up misses. One bit a key, small enough to stay in the cache, answers most of those.
    sieve: Bytes

    @classmethod
    def of(cls, keys: Keys) -> "Phrases":
        """The distinct keys, numbered in ascending order."""
        keys = np.unique(keys)
        slots = _table(2 * len(keys))
        scanning.intern(keys, slots, np.empty(len(keys), np.int32), np.empty(len(keys), np.int32))
        bits = np.zeros(8 * len(slots), np.bool_)
        bits[scanning.slots_of(keys, len(bits))] = True
        return cls(keys, slots, np.packbits(bits, bitorder="little"))


class Text:
    """The words of some documents, each of which ends in `FIELD_END`.

    Attributes:
        rows: The document of each word.
        fields: Its field: `TITLE`, `ABSTRACT`, `BODY` or `KEYWORD`.
        gaps: The kind of gap before each word, and after the last.
        traits: What each word is, as bits.
        stops: Whether a word can be no part of a term where it stands.
    """

    def __init__(self, documents: pl.Series) -> None:
        self.string: str = documents.str.join("").item()
        characters = np.frombuffer(self.string.encode("utf-32-le"), np.uint32)
        room = len(characters) // 2 + 1
        spans, gaps = np.empty((room, 3), np.int64), np.empty(room + 1, np.uint8)
        count = scanning.split_words(characters, _character_kinds(), spans, gaps)
        gaps[count] = FIELD
        self.gaps: Bytes = gaps[: count + 1]
        self.starts: Longs = spans[:count, 0]
        self.ends: Longs = spans[:count, 1]
        self._spelled: Keys = spans[:count, 2].astype(np.uint64)

        lengths = documents.str.len_chars().to_numpy().astype(np.int64)
        self._offsets = lengths.cumsum() - lengths
        closers = np.flatnonzero(characters == ord(FIELD_END))
        rows = np.searchsorted(self._offsets, closers, side="right") - 1
        fields = np.minimum(np.arange(len(closers)) - np.searchsorted(rows, rows), KEYWORD)
        sizes = np.diff(np.searchsorted(self.starts, closers), prepend=0)
        self.rows: Ints = rows.astype(np.int32).repeat(sizes)
        self.fields: Bytes = fields.astype(np.uint8).repeat(sizes)

        numbers, firsts = distinct(self._spelled)
        known = np.array(list(map(_describe, self.spellings(firsts, firsts))), np.uint64).reshape(-1, 3)
        self._keys: Keys = known[:, 0].take(numbers)
        self._powers: Keys = known[:, 1].take(numbers)
        self.traits: NDArray[np.uint16] = known[:, 2].astype(np.uint16).take(numbers)
        self.stops: Flags = self._stops()

    def _stops(self) -> Flags:
        before, after = self.gaps[:-1], self.gaps[1:]
        stops: Flags = self.traits & STOP > 0
        # An adverb belongs to a term only before its other words, as in "partially observable".
        modifying = ~np.roll(stops, -1) & (after <= HYPHEN)
        stops |= (self.traits & ADVERB > 0) & ~modifying
        stops |= (np.roll(self.traits, 1) & BEFORE_VERB > 0) & (before == scanning.SPACE)
        stops &= (before != HYPHEN) & (after != HYPHEN)
        stops |= before == scanning.COMMAND
        return stops

    def edges(self) -> tuple[Flags, Flags]:
        """Which words open a unit, and which close one: a run of words with no stop or punctuation in it."""
        cuts = self.gaps > HYPHEN
        cuts[1:] |= self.stops
        cuts[:-1] |= self.stops
        return cuts[:-1] & ~self.stops, cuts[1:] & ~self.stops

    def glossed_modifiers(self) -> Flags:
        """Which words go on to modify a noun after an acronym in brackets, as in "real-time (RT) control"."""
        brackets = np.zeros(len(self.starts) + 2, np.bool_)
        brackets[1:-2] = (self.starts[1:] - self.ends[:-1] == 2) & (self.gaps[1:-1] == scanning.PUNCTUATION)
        return (
            brackets[1:-1] & brackets[2:] & np.roll(self.traits & ACRONYM > 0, -1) & ~np.roll(self.stops, -2)
        )

    def whole_fields(self) -> tuple[Longs, Longs]:
        """The first and last word of each field."""
        bounds = np.flatnonzero(self.gaps == FIELD)
        return bounds[:-1], bounds[1:] - 1

    def keys(self, firsts: Longs, lasts: Longs) -> Keys:
        """The key of each run of words."""
        joined = np.empty(len(firsts), np.uint64)
        scanning.join_keys(self._keys, self._powers, firsts.copy(), lasts.copy(), joined)
        return joined

    def spelling_keys(self, firsts: Longs, lasts: Longs) -> Keys:
        """A key of each run of words as it is written."""
        joined = np.empty(len(firsts), np.uint64)
        powers = self.gaps[:-1].astype(np.uint64) * np.uint64(0x2545F4914F6CDD1E) + np.uint64(
            0xD1B54A32D192ED03
        )
        scanning.join_keys(self._spelled, powers, firsts.copy(), lasts.copy(), joined)
        joined *= BASE
        joined += (self.ends[lasts] - self.starts[firsts]).astype(np.uint64)
        return joined

    def spellings(self, firsts: Longs, lasts: Longs) -> list[str]:
        """Each run of words as it is written."""
        string = self.string
        return [
            string[a:b] for a, b in zip(self.starts[firsts].tolist(), self.ends[lasts].tolist(), strict=True)
        ]

    def offsets(self, words: Longs) -> Longs:
        """Where each of these words starts within its document."""
        offsets: Longs = self.starts[words] - self._offsets[self.rows[words]]
        return offsets

    def find(self, phrases: Phrases) -> tuple[Longs, Longs, Longs]:
        """The first word, last word and number of every occurrence of the phrases, nested ones too."""
        count = len(self.starts)
        while True:
            found = np.empty((count, 3), np.int64)
            count = scanning.find_phrases(
                self._keys, self._powers, self.gaps, phrases.keys, phrases.slots, phrases.sieve, found
            )
            if count <= len(found):
                break
        firsts, lasts, numbers = found[:count].T
        # "In variance" is no spelling of "invariance".
        accident = (lasts == firsts + 1) & (self.traits[firsts] & FUNCTION > 0) & (self.gaps[lasts] != HYPHEN)
        accident &= self.fields[firsts] != KEYWORD
        return firsts[~accident], lasts[~accident], numbers[~accident]


def keys_of(names: pl.Series) -> pl.Series:
    """The key of each name; null for one with no words or too many."""
    text = Text(names.str.replace_all(FIELD_END, " ", literal=True) + FIELD_END)
    firsts, lasts = text.whole_fields()
    fitting = lasts - firsts < MOST_WORDS
    keys = pl.Series("key", dtype=pl.UInt64).extend_constant(None, len(names))
    return keys.scatter(text.rows[firsts[fitting]], text.keys(firsts[fitting], lasts[fitting]))


def distinct(keys: Keys) -> tuple[Ints, Longs]:
    """A number for each key, equal for equal keys, and where each number first stands."""
    numbers, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    count = scanning.intern(keys, _table(len(keys)), numbers, firsts)
    return numbers, firsts[:count].astype(np.int64)


def _table(size: int) -> Ints:
    return np.zeros(1 << (size + size // 4).bit_length(), np.int32)


@cache
def _character_kinds() -> Bytes:
    characters = np.arange(0x110000, dtype=np.uint32).view("U1")
    kinds = np.full(len(characters), scanning.PUNCTUATION, np.uint8)
    kinds[np.strings.isalnum(characters)] = scanning.LETTER
    kinds[np.strings.isspace(characters)] = scanning.SPACE
    kinds[0x300:0x370] = scanning.LETTER  # accents written apart
    for kind, members in (
        (HYPHEN, "-‐‑‒–−/=+&"),
        (scanning.APOSTROPHE, "'’"),
        (scanning.COMMAND, "\\"),
        (scanning.SENTENCE, ".?!:\n"),
        (FIELD, FIELD_END),
    ):
        kinds[[ord(member) for member in members]] = kind
    return kinds


@lru_cache(1 << 18)
def _describe_word(word: str) -> tuple[int, int, int]:
    root, lower = stem(word), word.lower()
    key, base = 0, int(BASE)
    for letter in root:
        key = (key * base + ord(letter)) & 0xFFFFFFFFFFFFFFFF
    acronym = is_acronym(word)
    traits = (
        STOP * (lower in STOP_WORDS or word.isdigit())
        | FUNCTION * (lower in FUNCTION_WORDS)
        | ARTICLE * (lower in ("a", "an", "the"))
        | BEFORE_VERB * (word in ("we", "We", "they", "who", "can", "cannot", "may", "must", "will"))
        | ADVERB * (root.endswith("ly") and is_adjective(root))
        | PLURAL * is_plural(word)
        | LOWER * (word != word.upper())
        | CAPITALISED * (word[0].isupper() and not acronym)
        | ACRONYM * acronym
        | VAGUE * (root in GENERIC or root in MODIFIERS)
    )
    return key, pow(base, len(root), 1 << 64), traits


def _describe(word: str) -> tuple[int, int, int]:
    """A word's key, the factor that makes room for it in a phrase's key, and its traits."""
    if len(word) > _LONGEST_WORD:
        return crc32(word.encode()), int(BASE), STOP
    return _describe_word(word)
