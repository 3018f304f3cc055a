"""Text as the alignment sees it: one byte a character, cut into words of a few kinds."""

import unicodedata

import numpy as np

from themeline.core.kernels import Longs, kernel

# The words that a short form may skip, as in "bag of words (BW)". Most stop words are not among them.
_STOP_WORDS = "a an and as at by de for from in into of on or over per plus s the to via with"
STOP_WORDS = frozenset(_STOP_WORDS.split())
# These join clauses, and are seldom part of a name.
_CLAUSE_WORDS = (
    "also are be been but called can has have is named our such termed than that these this was we were which"
)
_COUNTING = (
    "one two three four five six seven eight nine",
    "first second third fourth fifth sixth seventh eighth ninth",
    "i ii iii iv v vi vii viii ix",
)
_GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", "abgdezetiklmnxoprstupcpo", strict=True))

# A word's kind is one of these, or the digit that it names. No sentence ends with a SHORTENED word.
PLAIN, STOP, CLAUSE, SHORTENED = 0, 1, 2, 3
# A character's class.
MARK, SMALL, CAPITAL, DIGIT = 0, 1, 2, 3
# The rows of a table of words.
START, END, KIND = 0, 1, 2

_KINDS = {
    **dict.fromkeys(STOP_WORDS, STOP),
    **dict.fromkeys(_CLAUSE_WORDS.split(), CLAUSE),
    **dict.fromkeys(("st", "vs", "sp", "spp"), SHORTENED),
    **{word: ord(str(value)) for words in _COUNTING for value, word in enumerate(words.split(), 1)},
}
_CODES, _CODED_KINDS = np.array(sorted((int.from_bytes(w.encode()), k) for w, k in _KINDS.items())).T.copy()
_ASCII = bytes(range(128)).decode()
CLASSES = np.array(
    [SMALL if c.islower() else CAPITAL if c.isupper() else DIGIT if c.isdigit() else MARK for c in _ASCII]
)
LOWER = np.array([ord(c) for c in _ASCII.lower()])


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        sign = unicodedata.normalize("NFKD", chr(code))[0]
        if sign.lower() in _GREEK:
            sign = _GREEK[sign.lower()]
        elif unicodedata.category(sign) == "Pd" or sign == "−":
            sign = "-"
        elif not sign.isascii():
            # Other scripts keep their letters apart as far as 26 can.
            letter = chr(97 + ord(sign.lower()[0]) % 26)
            sign = "'" if not sign.isalpha() else letter.upper() if sign.isupper() else letter
        self[code] = sign
        return sign


_FOLDING = _Folding()


def fold(text: str) -> bytes:
    """The text in ASCII, with every character in its place: é is e, and β is b."""
    return (text if text.isascii() else text.translate(_FOLDING)).encode()


@kernel
def cut_words(text: bytes, words: Longs) -> int:
    """Fills a column of `words` for each word, and counts them. "IL2" and "TreeBank" are two words each."""
    count, at = 0, 0
    while at < len(text):
        start, kind = at, CLASSES[text[at]]
        at += 1
        if kind == MARK:
            continue
        if kind == CAPITAL and at < len(text) and CLASSES[text[at]] == SMALL:
            kind = SMALL
        while at < len(text) and CLASSES[text[at]] == kind:
            at += 1
        # The last capital of "XMLParser" starts a word.
        if kind == CAPITAL and at + 1 < len(text) and CLASSES[text[at]] == CLASSES[text[at + 1]] == SMALL:
            at -= 1
        code = 0
        for place in range(start, min(at, start + 8)):
            code = 256 * code + LOWER[text[place]]
        known = min(np.searchsorted(_CODES, code), len(_CODES) - 1)
        words[START, count], words[END, count] = start, at
        words[KIND, count] = _CODED_KINDS[known] if _CODES[known] == code else PLAIN
        count += 1
    return count
