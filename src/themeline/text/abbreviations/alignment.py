"""Which words a short form stands for: the cheapest way to spell it with their letters.

A word's initial is free, and everything else has a price. The prices were tuned on the Ab3P corpus and
the SDU 2022 training set only.
"""

import math

import numpy as np

from themeline.core.kernels import Floats, Longs, kernel
from themeline.text.abbreviations.words import (
    CAPITAL,
    CLASSES,
    CLAUSE,
    DIGIT,
    END,
    KIND,
    LOWER,
    MARK,
    SHORTENED,
    SMALL,
    START,
    STOP,
    cut_words,
)

# A letter that is no initial: of an acronym, next to the one before, further on, or in place of the initial.
_ACRONYM_LETTER = 0.6
_NEXT_LETTER = 0.3
_INNER_LETTER = 1.0
_NO_INITIAL = 2.5
_NO_FIRST_INITIAL = 2.5
# A word that gives no letter.
_SKIP = 1.1
_SKIP_STOP_WORD = 0.3
_SKIP_SYMBOL = 0.4
_SKIP_JOINED = 0.3
_SKIP_LAST = 0.6
# A character of the short form, other than the first, that no word gives.
_DROP_CAPITAL = 3.5
_DROP_SMALL = 1.5
_DROP_DIGIT = 2.5
# Unlikely words and punctuation in the long form.
_CLAUSE_WORD = 3.0
_STOP_WORD_LETTER = 0.3
_STOP_WORD_FIRST = 2.0
_JOINED_FIRST = 0.5
_COMMA = 1.5
_COLON = 4.0
_BRACKET = 1.0
# Letters out of order: one part moved to the other end, or initials in any order.
_ROTATED = 0.5
_SHUFFLED = 2.2

_SPACE, _HYPHEN, _NEWLINE, _SLASH, _FULL_STOP = b" -\n/."
# What a mark costs when a space stands beside it. No price pays for the end of a sentence.
_MARKS = np.zeros(128)
_MARKS[list(b",;:=([.?!")] = [_COMMA, *[_COLON] * 3, *[_BRACKET] * 2, *[math.inf] * 3]
# The rows of a table of prices by word: giving no letter, being the first, and going on to the word before.
_SKIPPED, _FIRST, _ONWARDS = 0, 1, 2


@kernel
def align(short: bytes, text: bytes, limit: float) -> int:
    """Where the long form starts, if it ends with `text` and costs less than `limit`; otherwise -1.

    `short` holds letters and digits only.
    """
    words, prices = np.empty((3, len(text)), np.int64), np.empty((3, len(text)))
    count = cut_words(text, words)
    _price_words(text, words, count, prices)
    best, first = limit, -1
    # QTc is "corrected QT": the short form may be turned where its case changes.
    for turn in range(len(short)):
        extra = _ROTATED if turn else 0.0
        if extra < best and (turn == 0 or CLASSES[short[turn]] != CLASSES[short[turn - 1]]):
            cost, word = _cheapest(short, turn, text, words, count, prices, best - extra)
            if word >= 0:
                best, first = cost + extra, word
    used, word = 0, count - 1
    while best > _SHUFFLED and word >= 0:
        if words[KIND, word] != STOP:
            before = used
            for at in range(len(short)):
                if used == before and LOWER[short[at]] == LOWER[text[words[START, word]]]:
                    used |= 1 << at
            if used == (1 << len(short)) - 1:
                best, first = _SHUFFLED, word
            if used == before:
                break
        word = -1 if prices[_ONWARDS, word] else word - 1
    if first < 0:
        return -1
    # The whole first word belongs to the long form. So does a prefix that is a locant ("2,6-diaminopurine"),
    # one letter ("k-means"), or might as well have given the initial ("non-negative").
    start = words[START, first]
    while start and CLASSES[text[start - 1]] != MARK:
        start -= 1
    at, digits = start, False
    while at and text[start - 1] == _HYPHEN and text[at - 1] > _SPACE and text[at - 1] != _SLASH:
        at -= 1
        digits |= CLASSES[text[at]] == DIGIT
    while CLASSES[text[at]] == MARK:
        at += 1
    belongs = digits or start - at == 2 or LOWER[text[at]] == LOWER[short[0]]
    return int(at if belongs else start)


@kernel
def _price_words(text: bytes, words: Longs, count: int, prices: Floats) -> None:
    for word in range(count):
        start, end, kind = words[START, word], words[END, word], words[KIND, word]
        gap = words[END, word - 1] if word else 0
        joined = word > 0 and (start == gap or (start == gap + 1 and text[gap] == _HYPHEN))
        shortened = word > 0 and (
            words[KIND, word - 1] == SHORTENED
            or (
                gap - words[START, word - 1] == 1
                and CLASSES[text[gap - 1]] != DIGIT
                and CLASSES[text[start]] == SMALL
            )
        )
        onwards, spaces, lines = 0.0, 0, 0
        for at in range(gap, start):
            spaces += text[at] <= _SPACE
            lines += text[at] == _NEWLINE
            if not (shortened and text[at] == _FULL_STOP):
                onwards += _MARKS[text[at]]
        prices[_ONWARDS, word] = math.inf if lines > 1 else onwards if spaces else 0.0
        prices[_FIRST, word] = _STOP_WORD_FIRST * (kind == STOP) + _JOINED_FIRST * joined
        if kind == STOP:
            skip = _SKIP_STOP_WORD
        elif end - start == 1 or CLASSES[text[start]] == DIGIT:
            skip = _SKIP_SYMBOL
        elif joined or (word + 1 < count and (text[end] == _HYPHEN or CLASSES[text[end]] != MARK)):
            skip = _SKIP_JOINED
        else:
            skip = _SKIP
        prices[_SKIPPED, word] = skip + _SKIP_LAST * (word + 1 == count)


@kernel
def _cheapest(
    short: bytes, turn: int, text: bytes, words: Longs, count: int, prices: Floats, limit: float
) -> tuple[float, int]:
    """The least cost and its first word, or -1. Reads backwards, keeping a cost by letters left."""
    size = len(short)
    costs, drops = np.empty(size + 1), np.empty(size)
    letters = np.empty(size, np.int64)
    for at in range(size):
        sign = short[(at + turn) % size]
        kind = CLASSES[sign]
        letters[at], costs[at] = LOWER[sign], math.inf
        drops[at] = _DROP_CAPITAL if kind == CAPITAL else _DROP_SMALL if kind == SMALL else _DROP_DIGIT
    costs[size] = 0.0
    best, first = limit, -1
    for word in range(count - 1, -1, -1):
        start, end, kind = words[START, word], words[END, word], words[KIND, word]
        for left in range(size, 1, -1):
            costs[left - 1] = min(costs[left - 1], costs[left] + drops[left - 1])
        costs[0], alive = math.inf, False
        for left in range(1, size + 1):
            cost = costs[left] + _CLAUSE_WORD * (kind == CLAUSE)
            costs[left] = cost + prices[_SKIPPED, word]
            if cost >= best:
                continue
            if letters[left - 1] == kind:
                costs[left - 1] = min(costs[left - 1], cost)
            # The word gives the letters from `rest` up to `left`.
            for rest in range(left - 1, -1, -1):
                price, at = _STOP_WORD_LETTER * (kind == STOP), start
                for letter in range(rest, left):
                    before = at
                    while at < end and LOWER[text[at]] != letters[letter]:
                        at += 1
                    if letter == rest:
                        price += 0.0 if at == start else _NO_INITIAL if rest else _NO_FIRST_INITIAL
                    elif CLASSES[text[end - 1]] != SMALL:
                        price += _ACRONYM_LETTER
                    else:
                        price += _NEXT_LETTER if at == before else _INNER_LETTER
                    at += 1
                if at > end:
                    break
                costs[rest] = min(costs[rest], cost + price)
        if costs[0] + prices[_FIRST, word] < best:
            best, first = costs[0] + prices[_FIRST, word], word
        for left in range(1, size + 1):
            costs[left] += prices[_ONWARDS, word]
            alive |= costs[left] < best
        if not alive:
            break
    return best, first
