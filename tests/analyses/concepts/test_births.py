from concept_corpora import about, concept, keyworded, mine

from themeline.analyses.concepts.births import sentence_at


def quoted(abstract, name="rain gauge"):
    document = f"Title\x1e{abstract}\x1e\x1e"
    return sentence_at(document, document.index(name), name)


def test_a_sentence_does_not_end_at_an_abbreviation():
    assert quoted("It rains. Alpha et al. (1990) made a rain gauge, e.g. of tin. It fills.") == (
        "Alpha et al. (1990) made a rain gauge, e.g. of tin."
    )


def test_a_long_sentence_is_cut_at_words():
    words = quoted("drop " * 500 + "rain gauge" + " drop" * 500).split()
    assert words[0] == words[-1] == "…"
    assert set(words[1:-1]) == {"drop", "rain", "gauge"}
    assert len(words) < 60


def test_an_abstract_of_one_sentence_is_never_quoted_whole():
    assert quoted("We have built a new rain gauge out of tin and glass.") == "… a new rain gauge out of …"
    assert quoted("A rain gauge.") == "… rain gauge …"


def test_a_birth_in_the_keywords_quotes_the_keyword():
    assert concept(mine(*keyworded(2000, "firn", "Ice cores")), "Ice cores")["sentence"] == "Ice cores"


def test_already_there_where_the_corpus_or_its_abstracts_begin():
    tables = mine(
        *[(1980, "On the ice core")] * 4,
        *[(1985, "On the snow pillow")] * 4,
        *about(1991, "rain gauge"),
        *about(1992, "wind vane"),
    )
    assert tables["concepts"].select("name", "already_there").rows() == [
        ("ice core", True),
        ("snow pillow", False),
        ("rain gauge", True),
        ("wind vane", False),
    ]


def test_a_heading_is_no_part_of_the_next_sentence():
    assert quoted("Methods\nA rain gauge filled\nResults") == "A rain gauge filled"
