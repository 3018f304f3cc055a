"""What PDF extraction leaves: ligatures, glyph numbers, loose accents and words broken at line ends."""

import re
from collections import Counter

import polars as pl

from themeline.ingest.sources.cleaning.steps import each_text, only_where, rewritten, substituted

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# Where the commonest fonts keep their ligatures.
_GLYPHS = {
    "2": "fi",
    "3": "fl",
    "11": "ff",
    "12": "fi",
    "13": "fl",
    "14": "ffi",
    "27": "ff",
    "28": "fi",
    "29": "fl",
    "30": "ffi",
}
_LOOSE_ACCENTS = {"´": "\u0301", "¨": "\u0308"}
DEBRIS = (
    r"\(cid:|[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad´¨\u200b\u2010\u2011\u2060\ufb00-\ufb06\ufeff\ufffd\ufffe]"
)
_RULES = [
    (r"\x1b\[[0-9;]*m", ""),
    (r"(?:\(cid:173\)|\u00ad)\s*|[\u200b\u2060\ufeff]", ""),
    # PDFium marks a hyphen at the end of a line.
    (r"[\x02\ufffe]\n?([a-z])", "-\n$1"),
    (r"[\x02\ufffe]\n?([A-Z0-9])|[\u2010\u2011]", "-$1"),
    (r"([a-zA-Z])\ufffd+([a-z])", "$1$2"),
    (r"\x0c", "\n"),
    (r"\(cid:[0-9]+\)|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd\ufffe]", " "),
]
_BREAK = re.compile(
    r"(?<![A-Za-z])([A-Za-z]{1,30})-(?: ?\n *| )"
    r"(?!(?:and|or|nor|to|vs|versus|as|but|than|und)\b)([a-z]{2,30})"
)
_OPENS_COMPOUND = re.compile(
    r"(?i).|non|self|semi|multi|quasi|cross|well|high(?:er)?|low(?:er)?|long|short|large|small|real|state|the|of"
    r"|one|two|three|four|five|first|second|third|half|near|end|fine|coarse|closed|open|anti|pseudo|top|vs|and"
)
_ENDS_COMPOUND = re.compile(
    r"based|like|free|driven|specific|dimensional|order|level|scale|time|world|wise|known|aware|oriented|of|the"
    r"|supervised|dependent|independent|invariant|valued|related|defined|type|loop|point|art|de"
)
_ENDS_WORD = re.compile(
    r"(?:[a-z]{0,3}(?:tions?|sions?|ity|ities|ly|ing|ments?|ness|tives?|tures?|ences?|ances?|cal|ous|ized?)"
    r"|[a-z]?(?:ers?|ed|al|ar|ic|ics|ates?|ated|ents?|ants?|ors?)|[a-z]{0,2}bles?|ples?|lems?|rithms?|ods?)"
)
_OPENS_WORD = re.compile(r"(?i)[a-z]{2,3}|super|hyper|inter|under|electro")


def without_debris(texts: pl.Series) -> pl.Series:
    return only_where(texts, texts.str.contains(DEBRIS), _without_odd_characters)


def with_whole_words(texts: pl.Series) -> pl.Series:
    """Joins "recog- nition", and closes up "high- dimensional"."""
    return each_text(texts, texts.str.contains(r"[a-zA-Z]-(?: ?\n *| )[a-z]"), _mended)


def _without_odd_characters(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_many(_LIGATURES)
    texts = substituted(
        texts, rf"\(cid:(?:{'|'.join(_GLYPHS)})\)[a-z]", lambda glyph: _GLYPHS[glyph[5:-2]] + glyph[-1]
    )
    texts = substituted(texts, "[a-zA-Z][´¨][aeiou]", lambda run: run[0] + run[2] + _LOOSE_ACCENTS[run[1]])
    return rewritten(texts, _RULES)


def _mended(text: str) -> str:
    breaks = _BREAK.findall(text)
    words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower()) if breaks else ())
    # A typesetter's breaks leave fragments. Where there are none, it was compounds that were wrapped.
    typeset = any(_ENDS_WORD.fullmatch(end) or _OPENS_WORD.fullmatch(start) for start, end in breaks)

    def mend(found: re.Match[str]) -> str:
        start, end = found.groups()
        if (start + end).lower() in words:
            return start + end
        compound = (
            f"{start}-{end}".lower() in words
            or start.isupper()
            or (len(end) > 3 and words[end] > 1 and not _ENDS_WORD.fullmatch(end))
            or _ENDS_COMPOUND.fullmatch(end)
            or (_OPENS_COMPOUND.fullmatch(start) and not _ENDS_WORD.fullmatch(end))
        )
        return start + end if typeset and not compound else f"{start}-{end}"

    return _BREAK.sub(mend, text)
