"""Each paper's words, counted under numbers that depend on their spelling alone."""

import numpy as np
import polars as pl
import scipy.sparse as sp
from numpy.typing import NDArray

from themeline.analyses.themes.tracked.sparse import rows
from themeline.core.corpus import Corpus, TextPart
from themeline.core.kernels import Ints, Longs, kernel
from themeline.core.runtime import map_tasks

_BUCKETS = 1 << 22
_MOST_CHARACTERS = 4000
# Scripts without spaces: each character stands for a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_FUNCTION_WORDS = """
about above after again against all also although among an and another any are article as at based be
because been before being between both but by can could did do does due during each either et find found
from further give given had has have he her here his how however if in into is it its itself may more most
much must new no nor not obtain obtained of on one only or other our out over paper present presented
propose proposed result same several shall she should show shown since so some studied studies study such
than that the their them then there therefore these they this those through thus to two under up upon us use
used using very via was we well were what when where whether which while who whose why will with within
without would yet
"""


def count_words(corpus: Corpus) -> sp.csr_array:
    """Papers by words. The title counts twice; the start of the full text stands in for an abstract.

    Columns keep their order when papers are added, so that ties among words fall the same way.
    """
    parts = list(map_tasks(_count_part, corpus.text_parts, "Reading words"))
    used = np.zeros(_BUCKETS, np.bool_)
    for _, words, _ in parts:
        used[words] = True
    column = np.cumsum(used, dtype=np.int32) - 1
    lengths, words, counts = map(np.concatenate, zip(*parts, strict=True))
    starts = np.cumulative_sum(lengths, include_initial=True)
    return rows(counts, column[words], starts, column[-1] + 1)


def _count_part(part: TextPart) -> tuple[Longs, Ints, NDArray[np.uint8]]:
    body = pl.coalesce("abstract", "text").str.head(_MOST_CHARACTERS)
    text = pl.concat_str(
        "title", "title", pl.col("keywords").list.join(" "), body, separator=" ", ignore_nulls=True
    )
    keys, counts = np.unique(_hash_words(part.read().select(text).to_series()), return_counts=True)
    papers, words = np.divmod(keys, _BUCKETS)
    kept = ~np.isin(words, _hash_words(pl.Series([_FUNCTION_WORDS])), kind="table")
    lengths = np.bincount(papers[kept], minlength=part.read("paper").height)
    return lengths, words[kept].astype(np.int32), counts[kept].clip(max=255).astype(np.uint8)


def _hash_words(texts: pl.Series) -> Longs:
    """For each word, its text's row times the number of buckets, plus its bucket."""
    texts = texts.str.to_lowercase().str.replace_all(r"[\P{Alphabetic}&&[^\x01-\x7f]]|\x00", " ")
    joined = (texts.str.replace_all(_UNSPACED, " $0 ") + "\0").str.join().item()
    letters = np.frombuffer(joined.encode(), np.uint8)
    keys = np.empty(len(letters) // 2, np.int64)
    return keys[: _scan(letters, keys)]


@kernel
def _scan(letters: NDArray[np.uint8], keys: Longs) -> int:
    found = row = length = code = stem = 0
    for at in range(len(letters)):
        letter = letters[at]
        if 97 <= letter <= 122 or letter >= 128 or (length > 0 and 48 <= letter <= 57):
            stem, code = code, ((code ^ letter) * 16777619 + 1) & 0xFFFFFFFF
            length += 1
            continue
        if length > 1:
            if length > 3 and letters[at - 1] == 115 and letters[at - 2] != 115:  # a plural
                code = stem
            keys[found] = row * _BUCKETS + (code ^ (code >> 15)) % _BUCKETS
            found += 1
        row += letter == 0
        length = code = 0
    return found
