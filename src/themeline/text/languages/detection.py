"""The language of each passage: of titles, of abstracts or their sentences, of full texts and of keywords.

langid (Lui and Baldwin 2012) names the language by its byte n-grams. It is asked only about what is not
plainly English, which saves nearly all of its time. On a few words or on debris it errs, so it is believed
only where the script or that language's function words bear it out.

So a short foreign title among English ones may be missed. Nor need a detected language be that of the paper
itself, since databases give English abstracts for many others.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from threading import Lock
from typing import Any

import polars as pl

from themeline.core.corpus import PASSAGE
from themeline.core.runtime import thread_pool
from themeline.text.fields import ABSTRACT, BODY, KEYWORD, KEYWORD_FIELD, TITLE
from themeline.text.languages.resources import CHINESE, ENGLISH, folded, function_words
from themeline.text.lexicon import listed_part
from themeline.text.spelling import word_set

_PLAINLY_ENGLISH = (
    r"(?i-u)\b(?:the|and|with|that|which|this|these|from|their|using|were|of an?|[a-z]+tion of) "
)
# English has these too, so they speak for no other language.
_SHARED = word_set("an are as at be by do for had in is it its me no of on or so to was we")
# These would mostly claim the species names of English, and short texts in their larger neighbours.
_RARELY_WRITTEN = word_set("an br eo fy gl la lb nn oc vo wa")
_WINDOW = 200
# A database adds the title in another language after a semicolon or a slash, or in brackets.
_TITLE_PARTS = r"(?s).{20,}?(?:; | / | = | \[)|.+"
_SENTENCES = r"(?s).{40,}?(?:[.?!]\s|[\n。])|.+"
_KEYWORDS = r"[^\x1e]*\x1e|.+"
# A language counts in an abstract, and sets the expectation among titles, from this share on.
_LEAST_SHARE = 0.2
_LEAST_SIGNS = 3
_LARGE_BYTES = 4 << 20
_IN_USE = Lock()
_TEXT, _LANGUAGE, _GUESS = map(pl.col, ("text", "language", "guess"))
_SIZE = _TEXT.str.len_bytes()
_WORDS = _TEXT.str.to_lowercase().str.extract_all(r"\p{L}{3,}|\p{Han}")
_PLAIN_TITLE = _TEXT.str.contains(_PLAINLY_ENGLISH) & ~_TEXT.str.contains(r"[\p{L}&&[^a-zA-Z]]")


def with_languages(papers: pl.DataFrame, texts: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The batches of the papers' text, with each paper's `language` and, unless all English, `passages`.

    The language is the abstract's, or else the full text's or the title's. Of an abstract in two languages,
    the title's counts.
    """
    parts = _placed(papers.select(text="title").with_row_index("row").drop_nulls(), TITLE, _TITLE_PARTS)
    english = parts.filter(_PLAIN_TITLE)
    known = english.gather_every(1 + english.height // 50_000).select(_WORDS.explode()).to_series()
    known = known.drop_nulls().unique()
    titles, start = _titles(parts, known), 0
    for text in texts:
        batch = text.hstack(papers.slice(start, text.height).select("keywords")).with_row_index("row", start)
        own = titles.filter(pl.col("row").is_between(start, start + text.height, "left"))
        yield text.hstack(_told(batch, own, known))
        start += text.height


@contextmanager
def loading_ahead(input_bytes: int) -> Iterator[None]:
    """Some title of a large input will need the model, so it loads meanwhile. Its 90 MB are freed after."""
    with thread_pool() as pool:
        if is_large := input_bytes > _LARGE_BYTES:
            pool.submit(_detect, ["a"])
        yield
    if is_large:
        with _IN_USE:
            _identifier.cache_clear()


def _told(batch: pl.DataFrame, titles: pl.DataFrame, known: pl.Series) -> pl.DataFrame:
    body = batch.select("row", "text").drop_nulls()
    body = _believed(
        _placed(body, BODY).with_columns(_TEXT.str.slice(_TEXT.str.len_chars() // 3, 3 * _WINDOW))
    )
    prose = pl.concat([_abstracts(batch.select("row", text="abstract").drop_nulls()), body], how="diagonal")
    prose = prose.select("row", *PASSAGE)
    in_prose = (
        prose.drop_nulls()
        .sort("field", pl.col("start").cast(pl.Int64) - pl.col("stop"), "start")
        .group_by("row")
        .agg(prose=_LANGUAGE)
    )
    first = pl.col("prose").list.first()
    # Related languages are hard to tell apart by a title, so a foreign abstract settles which it is.
    language = (
        pl.when(pl.col("prose").list.contains(_GUESS))
        .then(_GUESS)
        .when(_GUESS != ENGLISH, first != ENGLISH)
        .then(first)
        .otherwise(pl.coalesce(_LANGUAGE, first))
    )
    titles = titles.join(in_prose, on="row", how="left", maintain_order="left").with_columns(
        language=language
    )
    shared = titles.filter(pl.col("prose").list.contains(_LANGUAGE) | pl.col("prose").is_null())
    languages = pl.concat([shared.select("row", "language"), in_prose.select("row", language=first)])
    passages = pl.concat([titles.select("row", *PASSAGE), prose])
    passages = passages.filter(_LANGUAGE.ne_missing(ENGLISH).any().over("row"))
    passages = pl.concat([passages, _keywords(batch, passages, known)]).sort("row", "field", "start")
    return (
        batch.select("row")
        .join(languages.drop_nulls().unique("row", keep="first"), on="row", how="left")
        .join(passages.group_by("row").agg(passages=pl.struct(*PASSAGE)), on="row", how="left")
        .sort("row")
        .drop("row")
    )


def _titles(parts: pl.DataFrame, known: pl.Series) -> pl.DataFrame:
    """The titles' parts, with the library's `guess`, and the `language` where the part alone settles it."""
    # Many English titles have no function word, but they are mostly in the `known` words of those that do.
    size = pl.element().str.len_bytes().cast(pl.Int32)
    weighed = _WORDS.list.eval(pl.when(pl.element().is_in(known.implode())).then(size).otherwise(-size))
    others = parts.filter(~_PLAIN_TITLE).filter(weighed.list.sum() <= 0)
    english, others = parts.join(others, on=["row", "start"], how="anti"), _believed(others)
    # Once a few titles prove a language, less is enough. Of the usual one, nothing need speak against it.
    proven = set(others.filter(_LANGUAGE != ENGLISH, pl.len().over("language") >= _LEAST_SIGNS)["language"])
    for _, alike in others.filter(_GUESS != ENGLISH).group_by(_is_latin(), maintain_order=True):
        usual, count = alike["guess"].value_counts().sort("count", "guess").row(-1)
        expected = usual if count >= _LEAST_SHARE * parts.height and usual in proven else None
        told = [_settled(text, guess, expected, proven) for text, guess in alike["text", "guess"].rows()]
        settled = alike.select("row", "start", language=pl.Series(told, dtype=pl.String))
        others = others.update(settled, on=["row", "start"])
    english = english.with_columns(guess=pl.lit(ENGLISH), language=pl.lit(ENGLISH))
    return pl.concat([english, others]).drop("text").sort("row", "start")


def _settled(title: str, guess: str, expected: str | None, proven: set[str]) -> str | None:
    if expected and _signs(title, expected) >= _signs(title, guess):
        return expected
    return guess if guess in proven and _signs(title, guess) > 0 else None


def _abstracts(abstracts: pl.DataFrame) -> pl.DataFrame:
    """An abstract whose two ends agree is one passage. Any other is read sentence by sentence."""
    head, tail = (
        _guessed(abstracts.select(end))["guess"] for end in (_TEXT.str.head(_WINDOW), _TEXT.str.tail(_WINDOW))
    )
    agreed = head.eq_missing(tail)
    whole = _borne_out(_placed(abstracts.with_columns(guess=head).filter(agreed), ABSTRACT))
    sentences = _believed(_placed(abstracts.filter(~agreed), ABSTRACT, _SENTENCES))
    # Formulas, quotations and slips go with the sentences around them.
    counts = _SIZE.sum().over("row", "language") >= _LEAST_SHARE * _SIZE.sum().over("row")
    sentences = sentences.with_columns(pl.when(counts).then(_LANGUAGE))
    sentences = sentences.with_columns(_LANGUAGE.forward_fill().backward_fill().over("row"))
    runs = sentences.group_by("row", "field", "language", run=pl.struct("row", "language").rle_id())
    return pl.concat([whole, runs.agg(pl.min("start"), pl.max("stop"))], how="diagonal")


def _keywords(batch: pl.DataFrame, passages: pl.DataFrame, known: pl.Series) -> pl.DataFrame:
    """A paper with foreign text has foreign keywords, but for those whose words are all English."""
    foreign = passages.filter(_LANGUAGE != ENGLISH).unique("row", keep="first").select("row", "language")
    given = (
        batch.select("row", "keywords").join(foreign, on="row").select("row", "language", text=KEYWORD_FIELD)
    )
    keywords = _placed(given.drop_nulls(), KEYWORD, _KEYWORDS)
    strange = keywords.select(_WORDS.list.eval(pl.element().filter(~pl.element().is_in(known.implode()))))
    english = pl.Series(
        [all(map(listed_part, words)) for words in strange["text"].to_list()], dtype=pl.Boolean
    )
    # An odd one is a cognate, as "microbiota intestinal" is.
    keywords = keywords.with_columns(english=english)
    is_english = pl.col("english") & (pl.col("english").mean().over("row") > 1 / 3)
    return keywords.with_columns(
        language=pl.when(is_english).then(pl.lit(ENGLISH)).otherwise(_LANGUAGE)
    ).select("row", *PASSAGE)


def _placed(texts: pl.DataFrame, field: int, parts: str | None = None) -> pl.DataFrame:
    """The texts, or their `parts`, with their `field`, and where each starts and stops in it."""
    stop = size = _TEXT.str.len_chars().cast(pl.Int32)
    if parts:
        texts, stop = texts.with_columns(_TEXT.str.extract_all(parts)), size.cum_sum().over("row")
        texts = texts.explode("text").drop_nulls("text")
    return texts.with_columns(field=pl.lit(field, pl.UInt8), stop=stop).with_columns(
        start=pl.col("stop") - size
    )


def _believed(passages: pl.DataFrame) -> pl.DataFrame:
    return _borne_out(_guessed(passages))


def _guessed(passages: pl.DataFrame) -> pl.DataFrame:
    """Adds the `guess`. Chinese is told by its script."""
    has_han = 6 * _TEXT.str.count_matches(r"\p{Han}") >= _SIZE
    guess = (
        pl.when(_TEXT.str.len_chars() < _SIZE, has_han, ~_TEXT.str.contains(r"[\p{Kana}\p{Hira}\p{Hangul}]"))
        .then(pl.lit(CHINESE))
        .when(_TEXT.str.contains(_PLAINLY_ENGLISH))
        .then(pl.lit(ENGLISH))
    )
    guesses = passages.select(guess=guess).to_series()
    asked = guesses.is_null().arg_true()
    if len(asked):
        # It knows little of text in capitals.
        texts = passages["text"].gather(asked).str.head(3 * _WINDOW).str.to_lowercase().to_list()
        guesses = guesses.scatter(asked, pl.Series(_detect(texts), dtype=pl.String))
    return passages.with_columns(guesses)


def _borne_out(passages: pl.DataFrame) -> pl.DataFrame:
    """Adds the `language`: a guess that is English, in a script of its own, or backed by function words."""
    believed = passages["guess"] == ENGLISH
    asked = (~believed).arg_true()
    rows = passages[asked].select(_TEXT.str.head(3 * _WINDOW), "guess", latin=_is_latin()).rows()
    signs = [
        not latin or _signs(text, guess) >= _LEAST_SIGNS + len(text) // _WINDOW for text, guess, latin in rows
    ]
    believed = believed.scatter(asked, pl.Series(signs, dtype=pl.Boolean))
    return passages.with_columns(language=pl.when(believed).then(_GUESS))


def _is_latin() -> pl.Expr:
    """Greek letters are also symbols, and a name may be in any script, so a few do not count."""
    other = _TEXT.str.replace_all(r"[\P{L}\p{Latin}\p{Common}]+", "").str.len_bytes()
    return ((other < 12) | (2 * other < _SIZE)).alias("latin")


def _signs(text: str, language: str) -> int:
    """The text's runs of a language's function words and its words with accents, less English's own words.

    >>> _signs("Van der Waals forces", "nl"), _signs("La calidad del agua en los ríos", "es")
    (1, 4)
    """
    words = re.findall(r"[^\W\d]{2,}|\b[ydl](?=['’ ][^\W\d]{3})", text)
    plain, listed = list(map(folded, words)), function_words(language)
    runs = sum(is_run for is_run, _ in groupby(word in listed and word not in _SHARED for word in plain))
    accented = sum(word.islower() and not word.isascii() for word in words)
    return runs + accented - sum(word in _SHARED and word not in listed for word in plain)


def _detect(texts: list[str]) -> list[str | None]:
    with _IN_USE:
        return [_identifier().classify(text)[0] if re.search(r"[^\W\d_]", text) else None for text in texts]


@cache
def _identifier() -> Any:
    """Among the languages that have an ISO 639-1 code."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(
        sorted({code for code in identifier.nb_classes if len(code) == 2} - _RARELY_WRITTEN)
    )
    return identifier
