"""Which encoding a run of bytes is in."""

import re
from codecs import BOM_UTF8

UTF8 = "utf-8-sig"  # with or without a byte-order mark
_WESTERN = "Windows-1252"
# UTF-16 with a byte-order mark, and the code pages that Excel saves CSV in.
_CANDIDATES = "utf-16 cp1250 cp1251 cp1252 cp1254 gb18030 big5hkscs cp932 cp949".split()  # noqa: SIM905


def encoding_of(data: bytes) -> str:
    """UTF-8 if it is marked so or mostly valid, and otherwise what chardet finds likeliest.

    chardet sees only the cells with such characters, since the English around them would outvote them.
    A few accents fit several code pages, so Windows-1252 stands unless another is twice as likely.

    >>> [encoding_of(text.encode(code)) for text, code in (("TNFα", "utf-8"), ("naïve", "cp1252"))]
    ['utf-8-sig', 'Windows-1252']
    """
    text = data.decode(UTF8, "replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode()) if "\ufffd" in text else 0
    if not damaged or data.startswith(BOM_UTF8):
        return UTF8
    if len(text) - len(text.encode("ascii", "ignore")) > 2 * damaged:
        return UTF8
    import chardet

    sample = b" ".join(cell for cell in re.split(rb'[,;"\t\r\n]', data) if not cell.isascii())
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES)
    best = max(guesses, key=lambda guess: guess["confidence"] * (2 if guess["encoding"] == _WESTERN else 1))
    return best["encoding"] or UTF8


def is_guess(encoding: str) -> bool:
    """Whether it is a code page, which the bytes can only suggest."""
    return not encoding.lower().startswith("utf")
