"""Copyright notices and placeholders, which databases put where an abstract belongs."""

import polars as pl

from themeline.ingest.doi import DOI
from themeline.ingest.sources.cleaning.steps import evaluate, only_where, rewritten

_YEAR = "(?:19|20)[0-9]{2}"
# Up to the full stop that is no initial's and no web address's.
_REST = r"(?: [A-Z]\.|\.[a-z0-9,]|[^.])*\.?"
_WORD = r"(?:Crown |U\.S\. |Article )?(?:Copyright|COPYRIGHT):?"
_AFTER_SENTENCE = r"(^|[.!?)\]\"”] ?)"
_LEGAL = (
    r"(?:All [Rr]ights|Published (?:by|under|with|on behalf)|Licensee|Licensed under|Selection and"
    r"|This (?:is an? |article |work |paper |chapter )[^.]{0,60}?"
    r"(?:[Oo]pen[- ][Aa]ccess|[Ll]icen[sc]e|public domain|copyright|Government)"
    r"|(?:The|No) use, distribution|For (?:commercial re-use|[Pp]ermissions)|Re-use permitted|No commercial"
    r"|Peer[- ]review|See rights|Personal use|Permission from|Publication rights|Production and hosting)"
)
_NOTICE = (
    rf"(?:(?:{_WORD} ?(?:c ?)?)?[©Ⓒⓒ]|{_WORD} ?\([cC]\)|{_WORD} {_YEAR}|Copyright (?:is )?held by"
    rf"|\([cC]\) ?(?:{_YEAR},? (?:[A-Z]|by |the )|(?:The )?Authors?(?-u:\b)"
    rf"|[A-Z][^.,;()]{{1,60}},? {_YEAR}(?:\.|$)))"
)
_ABSTRACT_RULES = [
    (r"& ?(?:COPY|copy);", "©"),
    # EBSCOhost, ProQuest and ERIC add these to abstracts.
    (r"^(.*)Copyright of .+ is the property of .+ may not be copied .*", "$1"),
    (r"\(ProQuest: [^()]*\)|\((?:As Provided|Author(?:/[A-Z]+)?|Contains [0-9][^()]*\.)\)", ""),
    (r"[\[(](?:ABSTRACT FROM [A-Z]+|(?:PUBLICATION|PERIODICAL) ABSTRACT)[\])]", ""),
    # What is short and follows a notice at the end of an abstract belongs to it.
    (rf"([.!?)\]\"”]),? ?{_NOTICE}.{{0,140}}$", "$1"),
    (rf"(?:{_WORD}\w? )?(?:\(C\)|{_YEAR} \(c\)) ?{_YEAR},? [A-Z].{{0,100}}$", ""),
    (rf"{_AFTER_SENTENCE}{_NOTICE}{_REST}(?: ?(?:{_LEGAL}|{_NOTICE}){_REST})*", "$1"),
    (rf"(?:{_WORD} ?(?:c ?)?)?© ?(?:{_YEAR}|The Author){_REST}(?: ?{_LEGAL}{_REST})*", " "),
    (r"\(Psyc(?:INFO|Info) Database Record[^()]*(?:\(c\)[^()]*)?\)(?: ?\([a-z ]+\))?\.?", ""),
    (
        rf"{_AFTER_SENTENCE}(?:All [Rr]ights [Rr]eserved|This article is protected by copyright"
        rf"|This is an [Oo]pen[- ][Aa]ccess article){_REST}(?: ?{_LEGAL}{_REST})*",
        "$1",
    ),
    (rf"\. ?(?:Published {_YEAR}\. This article|Published by [A-Z]).{{0,160}}$", "."),
]
_SIGNS = (
    r"[©Ⓒⓒ]|\([cC]\)|Copyright|COPY|copy;|ights [Rr]eserved|Published |ccess article|Database Record"
    r"|ABSTRACT|\((?:ProQuest|As Provided|Author|Contains )"
)
# In full text a notice is a page's footer, and the sentence that it interrupts goes on after it.
_FOOTER = (
    r"(?:Proceedings of [^\n]{0,200}? pages [0-9][^\n]{0,120}?)?"
    rf"(?:(?:{_WORD} ?)?(?:c ?)?©|(?-u:\b)(?:[OQ]c|c[ ⃝]) ?|{_WORD}(?: \([cC]\))?) ?{_YEAR},?"
    r"(?: (?:(?:by|the|for|of|and|&) )*[A-Z][A-Za-z.&]*){1,5}(?:,? All rights reserved\.| rights reserved\.)?"
    r"|All rights reserved\.?"
    r"|Permission to make digital or hard copies(?s:.){0,600}?(?:and/or a fee|owner/author)\S*"
)
_PREFIXES = [
    (r"^(?:International audience|[Pp]eer reviewed)(?:$|[;.] ?| ([A-Z]))", "$1"),
    (r"^(?:Abstract|ABSTRACT|Summary|SUMMARY) ?(?:[:.—–]|- ) ?", ""),
    (r"^(?:ABSTRACT ([A-Z][a-z ])|Abstract ((?:In|We|The|This|An?|It|Background) ))", "$1$2"),
    (r"^HAL is a multi-disciplinary open access archive.*?(?:publics ou privés\.|$)", ""),
]
_UNAVAILABLE = r"(?:is )?(?:not |un)?(?:available|provided|captured|found|given|required|supplied)"
_PLACEHOLDER = (
    rf"(?i)^\W*(?:no (?:abstract|title|summary)(?: {_UNAVAILABLE})?(?: for this \w+)?"
    rf"|(?:an )?(?:abstract|title|summary) (?:{_UNAVAILABLE}|missing)(?: for this .*)?"
    r"|not available|unavailable|without abstract|this (?:article|paper) (?:has no|does not have an) abstract"
    r"|[无無]可用摘要|краткое описание не найдено|n/a|nan|none|null|#name\?)?\W*$"
)
_NO_ABSTRACT = rf"^(?:[^\p{{L}}]*|NA|(?i:abstract|unknown|untitled)\.?|{DOI}|https?://\S+)$"


def without_notices(abstracts: pl.Series) -> pl.Series:
    abstracts = only_where(
        abstracts, abstracts.str.contains(_SIGNS), lambda some: _trimmed(rewritten(some, _ABSTRACT_RULES))
    )
    labelled = abstracts.str.contains("^(?:International a|[Pp]eer r|Abstract|ABSTRACT|Summary|SUMMARY|HAL )")
    return only_where(abstracts, labelled, lambda some: _trimmed(rewritten(some, _PREFIXES)))


def _trimmed(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all("  +", " ").str.strip_chars()


def without_footers(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(_FOOTER, " ")


def unless_placeholder(texts: pl.Series, *, abstract: bool = False) -> pl.Series:
    """Null in place of "[No abstract available]" and its like."""
    text = pl.first()
    empty = text.str.contains(_PLACEHOLDER) | (text.str.contains(_NO_ABSTRACT) if abstract else False)
    return only_where(
        texts, texts.str.len_bytes() < 300, lambda some: evaluate(some, pl.when(~empty).then(text))
    )
