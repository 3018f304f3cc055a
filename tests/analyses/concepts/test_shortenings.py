import pytest
from concept_corpora import about, concept, defining, keyworded, links, mine, names

from themeline.analyses.concepts.births import sentence_at
from themeline.analyses.concepts.capitals import unshouted

SYNONYMS = [
    ("ion beam etching", "i-beam etching"),
    ("electronic voting", "e-voting"),
    ("Navier-Stokes solver", "NS solver"),
    ("supersonic wind tunnel", "super wind tunnel"),
    ("dot-patterned film", "dot pattern film"),
    ("beta decay", "β-decay"),
    ("Lotka-Volterra model", "Lotka-Volterra system"),
    ("curved space", "curved spacetime"),
]


@pytest.fixture(scope="module")
def reworded():
    papers = [paper for full, short in SYNONYMS for paper in keyworded(2000, full) + keyworded(2001, short)]
    return mine(*papers, *defining(2000, "ion beam", "I-beam"), *keyworded(2000, "i-beam welding"))


@pytest.mark.parametrize(("full", "short"), SYNONYMS)
def test_synonyms_are_one_concept(reworded, full, short):
    assert any({full, short} <= set(variants) for variants in reworded["concepts"]["variants"])


def test_a_last_word_with_a_meaning_is_not_dropped():
    tables = mine(*defining(2000, "ion beam", "IB"), *defining(2001, "ion beam etching", "IB", times=4))
    assert concept(tables, "ion beam etching")["papers"] == 4
    assert concept(tables, "ion beam etching")["first_year"] == 2001


def test_a_region_is_no_thinker():
    papers = [
        (2000, f"Jobs in {place}", f"We study {place}'s many jobs.") for place in ("East Asia", "South Korea")
    ]
    assert names(mine(*papers * 8, *about(2000, "rain gauge"))) == {"rain gauge"}


def test_a_short_form_does_not_stand_apart():
    using = [(2001, "Notes", "We use mTIR here. The mTIR was high, and the WCC film was thin.")] * 3
    papers = [
        *defining(2000, "modified tide in rivers", "mTIR", times=1),
        *defining(2000, "modified tidal index of rivers", "mTIR", times=1),
        *defining(2000, "modified tide in rivers", "MTR", times=3),
        *[(2000, "Notes", "We use a weakly charge coupled (WCC) film. It is a WCC.")] * 4,
    ]
    tables = mine(*papers, *using)
    assert "WCC" not in names(tables)
    assert len(names(tables) & {"mTIR", "modified tide in rivers"}) == 1
    assert not links(tables)


def test_a_capital_s_is_no_plural():
    early = (1990, "PUZZLE: a solver", "We propose PUZZLE, which is new.")
    later = [(2010, "PUZZLES: a data set", "We propose PUZZLES, which is new. We use PUZZLES.")] * 4
    puzzles = concept(mine(early, *later), "PUZZLES")
    assert (puzzles["first_year"], puzzles["papers"], puzzles["variants"]) == (2010, 4, ["PUZZLES"])


def test_an_export_in_capitals_gives_names_in_small_letters():
    keywords = ["SUPPLY CHAIN", "SUPPLY CHAINS", "CSR REPORTING", "UNITED STATES", "JOURNAL OF RAIN"]
    tables = mine(*[(2000, "NOTES", "WE STUDY CORPORATE SOCIAL RESPONSIBILITY (CSR).", keywords)] * 4)
    assert names(tables) == {"supply chain", "CSR reporting", "corporate social responsibility"}
    assert concept(tables, "supply chain")["variants"] == ["supply chain", "supply chains"]
    assert unshouted("META-ANALYSIS OF EEG IN NORWAY", ()) == "meta-analysis of EEG in Norway"


def test_chinese_is_quoted_in_context():
    whole = "本文根据多年的观测资料分析了降雨量对山区河流水位的长期影响。"
    quoted = sentence_at(f"题目\x1e{whole}\x1e", 3 + whole.index("降雨量"), "降雨量")
    assert "分析了降雨量对山区" in quoted
    assert whole not in quoted
    assert sentence_at("题目\x1e天很冷。降雨量很大。河水上涨。\x1e", 7, "降雨量") == "降雨量很大。"


def test_a_chinese_name_extends_one_that_the_dictionary_cuts_otherwise():
    def papers(year, keyword, times):
        return [(year, f"关于{keyword}的研究", "本文在云南研究了这个问题的一些方面。", [keyword])] * times

    tables = mine(*papers(2000, "数字经济", 20), *papers(2001, "数字经济模型", 4))
    assert links(tables) == {("数字经济模型", "数字经济"): "modifier"}
