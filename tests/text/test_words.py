import pytest

from themeline.text.words import key_of


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Neural Networks", "neural-network"),
        ("auto-encoders", "autoencoder"),
        ("colour maps", "colormap"),
        ("behavioural modelling", "behavioral modeling"),
        ("regularised optimisation", "regularized optimization"),
        ("haemoglobin", "hemoglobin"),
        ("paediatric oedema", "pediatric edema"),
        ("fibre centres", "fiber center"),
        ("factor analyses", "factor analysis"),
        ("Gaussian processes", "Gaussian process"),
        ("inductive biases", "inductive bias"),
        ("quantum field theories", "quantum field theory"),
        ("sparse matrices", "sparse matrix"),
        ("web caches", "web cache"),
        ("RNA viruses", "RNA virus"),
        ("Kähler metric", "Kahler metric"),
        ("Ka\u0308hler metric", "Kähler metric"),
        ("random ﬁeld", "random field"),
        ("Parkinson’s disease", "Parkinson disease"),
        ("deep CNNs", "deep CNN"),
        ("NEURAL NETS", "neural net"),
    ],
)
def test_spellings_share_a_key(one, other):
    assert key_of(one) == key_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("NIRS", "NIR"), ("basis", "base"), ("topic model", "topic modeling"), ("loss", "lo"), ("gas", "GA")],
)
def test_different_words_do_not(one, other):
    assert key_of(one) != key_of(other)
