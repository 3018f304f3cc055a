"""LaTeX as the text that it would print."""

import re
from functools import cache
from typing import Any

import polars as pl

from themeline.ingest.sources.cleaning.steps import only_where, rewritten, substituted

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENTED = (
    r"""\\[`'^~=."] ?(?:\{\\?[a-zA-Z]\}|\\[ij] ?|[a-zA-Z])"""
    r"|\\[urHvck](?: ?\{\\?[a-zA-Z]\}| [a-zA-Z])"
)
_COMMAND = r"\\[a-zA-Z]+|\\[^a-zA-Z]?"
# Two sums of money are no formula.
_IS_LATEX = r"\\|\$[^$]*[^\s$]\$(?:[^0-9]|$)|\$ ?[a-zA-Z{(][^$]*\$|[_^]\{|\{[^{},]*\}"
_ARGUMENT = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_SILENT = r"cite[a-z]*|(?:eq)?ref|label|begin|end|[hv]space\*?|url|href|(?:text)?color|usepackage"
_STRUCTURE = [
    (r"(?s)\\documentclass.{0,600}?\\begin\{document\}", ""),
    (rf"[~ ]?\\(?:{_SILENT}) ?(?:\[[^\]]*\])?{_ARGUMENT}", ""),
    (r"\s*\\times *", " × "),
    (r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", "$1/$2"),
    (r" ?\\over(?-u:\b) ?", "/"),
    # TeX swallows the space after a switch of font or a letter such as \ss.
    (r"\\(?:cal|rm|bf|it|em|sl|sf|tt|sc|Bbb|bar|hat|tilde|math[a-z]+) +", ""),
    (r"(\\(?:ss|[oOlL]|ae|AE|oe|aa|AA)) ([a-z])", "$1{}$2"),
    (r"([^\s\\(~])~([^\s~])", "$1 $2"),
]
_DASHES = [("-{3,}", " — "), (r"(\S)--(\S)", "$1-$2"), ("--", "–")]
_INDEXED = r"[a-zA-Zα-ωΑ-Ω]+[_^][0-9]"
_LITERAL = {"\\$": "\ue000", "\\\\": " ", "\\,": " ", "\\;": " ", "\\:": " ", "\\ ": " ", "\\\n": " "}
_SYMBOLS = {name: name for name in ("det", "tr", "Tr", "Re", "Im", "dim", "mod")} | {
    "phi": "φ",
    "epsilon": "ε",
    "to": "→",
    "le": "≤",
    "ge": "≥",
    "ne": "≠",
    "sqrt": "√",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
}
_GROUPING = {"{": "", "}": "", "$": "", "\ue000": "$"}


def without_latex(texts: pl.Series) -> pl.Series:
    texts = only_where(texts, texts.str.contains(_IS_LATEX), printed)
    texts = only_where(texts, texts.str.contains("--", literal=True), lambda some: rewritten(some, _DASHES))
    # AdS_5, AdS$_5$ and AdS5 are one word.
    return only_where(
        texts, texts.str.contains("[_^][0-9]"), lambda some: substituted(some, _INDEXED, _level)
    )


def printed(texts: pl.Series) -> pl.Series:
    """Of texts known to be LaTeX."""
    texts = only_where(texts, texts.str.contains("\\", literal=True), _without_commands)
    # What is left of \textit and \emph once a program has taken \t and \e for control characters.
    texts = texts.str.replace_all(r"(?-u:\b)(?:mph|ext(?:it|bf|tt|sc))\{", "")
    return texts.str.replace_many(_GROUPING)


def _without_commands(texts: pl.Series) -> pl.Series:
    texts = substituted(rewritten(texts, _STRUCTURE), _ACCENTED, _accented)
    return substituted(texts, _COMMAND, _command)


def _level(symbol: str) -> str:
    return symbol[:-2] + symbol[-1] if len(symbol) <= len("Spin_7") else symbol


def _accented(command: str) -> str:
    return re.sub("[^a-zA-Z]", "", command[2:]) + _ACCENTS[command[1]]


def _command(command: str) -> str:
    name = command[1:]
    if command in _LITERAL:
        return _LITERAL[command]
    if not name.isalpha():
        return name if name in "%&#_|" or name.isdigit() else ""
    if (symbol := _symbol(name)) is not None:
        return symbol
    # An author's own \Z or \SU stands for those letters, and \chiSB is \chi run into a word.
    if letters := re.fullmatch(r"([a-z]*)([A-Z]+)", name):
        return (_symbol(letters[1]) or "") + letters[2]
    return ""


def _symbol(name: str) -> str | None:
    symbol = _SYMBOLS.get(name) or getattr(_symbols().get_macro_spec(name), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and "%" not in symbol else None


@cache
def _symbols() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
