"""The loops over characters and words.

A phrase's key is the polynomial hash of its stems written together, so that it can be built word by word
and does not depend on where the spaces and hyphens fall.
"""

import numpy as np
from numpy.typing import NDArray

from themeline.core.kernels import Ints, Longs, kernel

Keys = NDArray[np.uint64]
Bytes = NDArray[np.uint8]

BASE = np.uint64(0x100000001B3)
SPREAD = np.uint64(0x9E3779B97F4A7C15)
SHIFT = np.uint64(32)

# Kinds of character, which are also kinds of gap between words: the strongest character names the gap.
LETTER, SPACE, HYPHEN, APOSTROPHE, PUNCTUATION, COMMAND, SENTENCE, FIELD = range(8)
MOST_WORDS = 14


def slots_of(keys: Keys, size: int) -> Keys:
    """Where each key falls in a table whose size is a power of two."""
    return keys * SPREAD >> SHIFT & np.uint64(size - 1)


@kernel
def split_words(characters: NDArray[np.uint32], kinds: Bytes, spans: NDArray[np.int64], gaps: Bytes) -> int:
    """Fills in each word's start, end and hash, and the gap before it. Returns the number of words."""
    count, gap, at = 0, FIELD, 0
    while at < len(characters):
        kind = kinds[characters[at]]
        if kind != LETTER:
            gap = max(gap, kind)
            at += 1
            continue
        start, spelled = at, np.uint64(0)
        while kinds[characters[at]] == LETTER:
            spelled = spelled * BASE + np.uint64(characters[at])
            at += 1
        if count and start - spans[count - 1, 1] == 1:
            if gap == APOSTROPHE and at - start == 1 and characters[start] | 32 == 115:  # a possessive s
                gap = LETTER
                continue
            in_number = 48 <= characters[start] <= 57 and 48 <= characters[start - 2] <= 57
            if gap == APOSTROPHE or (in_number and SPACE < gap < FIELD):
                gap = HYPHEN
        elif count and gap == HYPHEN and kinds[characters[start - 1]] == SPACE:
            # A dash between spaces is punctuation; a hyphen at the end of a line is not.
            gap = PUNCTUATION if kinds[characters[spans[count - 1, 1]]] == SPACE else SPACE
        spans[count, 0], spans[count, 1], spans[count, 2] = start, at, spelled
        gaps[count] = gap
        count, gap = count + 1, LETTER
    return count


@kernel
def intern(keys: Keys, slots: Ints, numbers: Ints, firsts: Ints) -> int:
    """Numbers the distinct keys as they come, and notes where each first stands. Returns their count.

    `slots` is an empty hash table, of a power of two; it is left holding each key's position plus one.
    """
    mask, count = len(slots) - 1, 0
    for at in range(len(keys)):
        slot = np.int64((keys[at] * SPREAD) >> SHIFT) & mask
        while slots[slot] and keys[slots[slot] - 1] != keys[at]:
            slot = (slot + 1) & mask
        if slots[slot]:
            numbers[at] = numbers[slots[slot] - 1]
        else:
            slots[slot], numbers[at], firsts[count] = at + 1, count, at
            count += 1
    return count


@kernel
def join_keys(keys: Keys, powers: Keys, firsts: Longs, lasts: Longs, joined: Keys) -> None:
    """The key of each run of words."""
    for run in range(len(firsts)):
        key = np.uint64(0)
        for word in range(firsts[run], lasts[run] + 1):
            key = key * powers[word] + keys[word]
        joined[run] = key


@kernel
def find_phrases(
    keys: Keys, powers: Keys, gaps: Bytes, wanted: Keys, slots: Ints, sieve: Bytes, found: Longs
) -> int:
    """Fills in the first word, last word and number of each wanted phrase that the text holds.

    Returns how many there are, which may be more than `found` has room for.
    """
    mask, count = len(slots) - 1, 0
    for first in range(len(keys)):
        key = np.uint64(0)
        for last in range(first, first + MOST_WORDS):
            key = key * powers[last] + keys[last]
            spread = np.int64((key * SPREAD) >> SHIFT)
            if sieve[(spread >> 3) & (len(sieve) - 1)] >> (spread & 7) & 1:
                slot = spread & mask
                while slots[slot] and wanted[slots[slot] - 1] != key:
                    slot = (slot + 1) & mask
                if slots[slot]:
                    if count < len(found):
                        found[count, 0], found[count, 1], found[count, 2] = first, last, slots[slot] - 1
                    count += 1
            if gaps[last + 1] > HYPHEN:
                break
    return count


@kernel
def count_once(groups: Ints, papers: Ints, marks: Ints, counts: Ints, state: Ints) -> None:
    """Counts, for each group and each bit, the papers that have an occurrence with that bit in its mark.

    Occurrences come paper by paper. Bit 1 is for the kernel to set: bit 0 has come again in a paper.
    Each mark is left with only the bits that it was counted for.
    """
    for at in range(len(groups)):
        group, mark = groups[at], marks[at]
        seen = state[group, 1] if state[group, 0] == papers[at] else 0
        fresh = (mark | (mark & seen & 1) << 1) & ~seen
        state[group, 0], state[group, 1], marks[at] = papers[at], seen | fresh, fresh
        for bit in range(counts.shape[1]):
            counts[group, bit] += fresh >> bit & 1
