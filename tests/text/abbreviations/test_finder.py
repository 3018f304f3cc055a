import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from themeline.text.abbreviations import abbreviations_in, find_abbreviations


def pairs(text):
    return [(pair.short, pair.long) for pair in find_abbreviations(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We fit a hidden Markov model (HMM) to it.", "HMM", "hidden Markov model"),
        ("We fit an HMM (hidden Markov model) to it.", "HMM", "hidden Markov model"),
        ("We fit a hidden Markov model [HMM] to it.", "HMM", "hidden Markov model"),
        ("We fit a hidden Markov model (HMM; see below).", "HMM", "hidden Markov model"),
        ("We fit a hidden Markov model (Alpha 1999; HMM).", "HMM", "hidden Markov model"),
        ("We fit a hidden Markov model (hereafter “HMM”).", "HMM", "hidden Markov model"),
        ("We fit a hidden Markov model (HMM for short).", "HMM", "hidden Markov model"),
        ("We fit a chain (a hidden Markov model, HMM).", "HMM", "hidden Markov model"),
        ("We fit chains (such as hidden Markov models (HMMs)).", "HMMs", "hidden Markov models"),
        ("In the table, HMM = hidden Markov model.", "HMM", "hidden Markov model"),
        ("We fit a mixed model (MM).", "MM", "mixed model"),
        ("We use non-negative matrix factorisation (NMF).", "NMF", "non-negative matrix factorisation"),
        ("It holds the part of speech (PS).", "PS", "part of speech"),
        ("It holds the part of speech (POS).", "POS", "part of speech"),
        ("We draw a three-dimensional (3D) map.", "3D", "three-dimensional"),
        ("Ask the World Wide Web Consortium (W3C).", "W3C", "World Wide Web Consortium"),
        ("We use a slow peer-to-peer (P2P) link.", "P2P", "peer-to-peer"),
        ("They gave interleukin 6 (IL-6).", "IL-6", "interleukin 6"),
        ("They gave 2,4-dinitrophenol (DNP).", "DNP", "2,4-dinitrophenol"),
        ("They gave tumour necrosis factor alpha (TNF-α).", "TNF-α", "tumour necrosis factor alpha"),
        ("They gave growth factor β (GF-beta).", "GF-beta", "growth factor β"),
        ("They gave gamma interferon (IFN-gamma).", "IFN-gamma", "gamma interferon"),
        ("We use Coordinated Universal Time (UTC).", "UTC", "Coordinated Universal Time"),
        ("We record an electroencephalogram (EEG).", "EEG", "electroencephalogram"),
        ("We solve the équation de Schrödinger (ES).", "ES", "équation de Schrödinger"),
        ("Это скрытая марковская модель (СММ).", "СММ", "скрытая марковская модель"),
        ("We use a hidden\nMarkov model (HMM).", "HMM", "hidden\nMarkov model"),
    ],
)
def test_finds(text, short, long):
    assert pairs(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "as shown by some authors (Alpha 2001)",
        "as shown by all experts alike (Alpha et al.)",
        "in intensive inquiry (ii) and in intensive inquiry (II)",
        "first an answer (a) then 2 more (2) [2]",
        "a plain positive (p < 0.05) in a new number (n = 12)",
        "measured in milligrams (mg), kilohertz (kHz) and metres per second (m/s)",
        "as the first figure (Fig. 1) shows",
        "It was hidden. Markov wrote (HMW) there.",
        "It was hidden\n\nMarkov wrote (HMW) there.",
        "We fit a hidden Markov model. (HMM) is a label.",
        "We fit an HMM. (Hidden Markov models are old.)",
        "a good (but slow) method",
        "",
    ],
)
def test_ignores(text):
    assert pairs(text) == []


def test_a_legend_without_punctuation():
    assert pairs("TP = true positive FN = false negative") == [
        ("TP", "true positive"),
        ("FN", "false negative"),
    ]


def test_long_awkward_text_loses_nothing():
    for noise in ("(", "[", "((a)", "=", "a=", "word "):
        assert pairs(noise * 100_000 + " random forest (RF)")[-1:] == [("RF", "random forest")]


TEXTS = st.lists(
    st.sampled_from([*"()[]=,;. \n-'αé中İ", "AB", "ABs", "alpha ", "beta ", "of ", " (AB)", "2", "Big "]),
    max_size=25,
).map("".join)


@given(st.lists(TEXTS | st.text() | st.none(), max_size=30))
def test_offsets_are_right_and_the_batch_agrees(texts):
    expected = []
    for row, text in enumerate(texts):
        for pair in find_abbreviations(text or ""):
            assert text.startswith(pair.short, pair.short_start)
            assert text.startswith(pair.long, pair.long_start)
            expected.append((row, pair.short, pair.long))
    assert abbreviations_in(pl.Series(texts, dtype=pl.String)).rows() == expected
