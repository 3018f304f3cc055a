import subprocess
import sys

import polars as pl
import pytest
from concept_corpora import frame
from foreign_papers import TONGUES, collection

import themeline

ENGLISH = (
    "We measured the growth of young oaks in three valleys, and found that it follows the rain of spring."
)
SPANISH = (
    "Medimos el crecimiento de los robles en tres valles y encontramos que sigue a la lluvia de primavera."
)


def languages(*papers):
    return themeline.read(frame(*((2020, *paper) for paper in papers))).papers["language"].to_list()


@pytest.mark.parametrize("language", TONGUES)
@pytest.mark.parametrize("case", [str, str.upper])
def test_a_collection_is_told_by_its_abstracts(language, case):
    papers = collection(12, language, language)
    papers = papers.with_columns(pl.col("title", "abstract").map_elements(case, pl.String))
    corpus = themeline.read(papers)
    assert set(corpus.papers["language"]) == {language}
    assert list(corpus.languages) == ([] if language == "en" else [language])


@pytest.mark.parametrize("language", ["es", "fr", "de", "ru", "zh"])
def test_titles_alone_tell_the_language_of_a_collection(language):
    assert list(themeline.read(collection(60, language)).languages) == [language]


@pytest.mark.parametrize("case", [str, str.upper, str.title])
def test_short_english_titles_are_never_foreign(case):
    titles = [
        "Die casting",
        "Die casting die design",
        "De Sitter space",
        "Anti-de Sitter vacua",
        "Van der Waals forces in de novo design",
        "El Niño and La Niña",
        "Poincaré–Schrödinger operators",
        "In vivo dosimetry",
        "Salmo trutta",
        "Editorial",
        "α, β and γ decay",
        "Data mining",
        "Los Angeles",
    ]
    for papers in ([(case(title),) for title in titles], [(case(title), ENGLISH) for title in titles]):
        corpus = themeline.read(frame(*((2020, *paper) for paper in papers)))
        assert set(corpus.papers["language"]) <= {"en", None}
        assert not corpus.languages


def test_what_cannot_be_told_is_null():
    assert languages((None,), ("1984",), ("Xq", "kz qv wrt 17 ppq zzk vvt")) == [None] * 3


def test_the_abstract_decides_and_between_two_languages_the_title():
    english, spanish = "The growth of oaks in the valleys", "El crecimiento de los robles en los valles"
    both = f"{ENGLISH} {ENGLISH} {SPANISH} {SPANISH}"
    papers = (english, SPANISH), (spanish, ENGLISH), (english, both), (spanish, both), (spanish,)
    assert languages(*papers) == ["es", "en", "en", "es", "es"]


def test_a_paper_that_is_set_aside_has_its_language_too():
    corpus = themeline.read(frame((2020, "Oaks", ENGLISH), (2020, "RETRACTED: Robles", SPANISH)))
    assert corpus.tables()["papers"].collect()["language", "excluded"].rows() == [
        ("en", None),
        ("es", "retracted"),
    ]


def test_english_loads_no_other_language():
    script = (
        "import sys, polars as pl, themeline;"
        "from themeline.text.papers import inflected_tokens_of;"
        f"papers = dict(year=[2020], title=['On the oak'], abstract=[{ENGLISH!r}]);"
        "corpus = themeline.read(pl.DataFrame(papers));"
        "inflected_tokens_of(corpus.text_parts[0]);"
        "print({'langdetect_rs', 'rjieba', 'Stemmer', 'stopwordsiso'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
