import polars as pl
import pytest
from concept_corpora import about, concept, defining, frame, keyworded, links, mine, names

import themeline
from themeline.analyses.concepts import mine_concepts
from themeline.analyses.concepts.tables import containment
from themeline.analyses.growth import model_growth

OTHERS = [(year, "Notes", "It was dry.") for year in (1999, 2006) for _ in range(80)]
FIELD = [
    *OTHERS,
    *about(2000, "rain gauge", 8),
    *about(2000, "spectral clustering", 8),
    *about(2001, "snow pillow"),
    *about(2001, "tipping bucket"),
]


def stating(*sentences, times=2, **options):
    said = [(2002, "Notes", f"It was dry. {sentence} It was wet.") for sentence in sentences] * times
    return mine(*FIELD, *said, **options)


@pytest.mark.parametrize(
    ("sentence", "relation"),
    [
        ("Rain gauges such as the tipping bucket are cheap.", "kind of"),
        ("We use rain gauges (e.g., tipping buckets).", "kind of"),
        ("We use rain gauges, including funnels, tipping buckets and jars.", "kind of"),
        ("We rely on tipping buckets and other rain gauges.", "kind of"),
        ("The tipping bucket (Wren 1662) is a popular rain gauge.", "kind of"),
        ("The tipping bucket is one of the oldest rain gauges.", "kind of"),
        ("We present the tipping bucket, a new kind of rain gauge that counts.", "kind of"),
        ("We present a simple rain gauge, called the tipping bucket.", "kind of"),
        ("The tipping bucket is an extension of the rain gauge.", "builds on"),
        ("We present the tipping bucket, a variant of the rain gauge.", "builds on"),
        ("The tipping bucket builds on the rain gauge.", "builds on"),
        ("We present a version of the rain gauge known as the tipping bucket.", "builds on"),
        ("The tipping bucket is a rusty version of the rain gauge.", None),
        ("We use the rain gauge and its variants (tipping buckets, jars).", None),
        ("The tipping bucket is not a rain gauge.", None),
        ("The rival of the tipping bucket is a rain gauge.", None),
        ("The tipping bucket is a rain gauge accessory.", None),
        ("We mend the parts of rain gauges such as the tipping bucket.", None),
        ("We use rain gauge methods such as the tipping bucket.", None),
        ("We use a tipping bucket, a rain gauge, and a jar.", None),
        ("We use a tipping bucket based on the rain gauge.", None),
        ("We use rain gauges. Such as the tipping bucket is, it fails.", None),
    ],
)
def test_what_a_sentence_states(sentence, relation):
    assert links(stating(sentence)) == ({("tipping bucket", "rain gauge"): relation} if relation else {})


def test_a_method_of_an_activity_is_a_kind_of_it():
    tables = stating("The snow pillow is a spectral clustering method.")
    assert links(tables) == {("snow pillow", "spectral clustering"): "kind of"}


def test_a_link_has_its_sentence_its_paper_and_its_support():
    sentence = "The tipping bucket is a rain gauge."
    (link,) = stating(sentence, times=3)["concept_links"].rows(named=True)
    assert (link["evidence"], link["sentence"], link["support"]) == ("definition", sentence, 3)
    assert link["paper"] == len(FIELD) - len(OTHERS) // 2


def test_one_sentence_is_not_enough_where_no_other_paper_has_both():
    assert links(stating("The tipping bucket is a rain gauge.", times=1)) == {}


def test_the_weakest_link_of_a_circle_is_left_out():
    strong = ["The tipping bucket is a snow pillow.", "The snow pillow is a rain gauge."] * 2
    tables = stating(*strong, "The rain gauge is a tipping bucket.")
    assert set(links(tables)) == {("tipping bucket", "snow pillow"), ("snow pillow", "rain gauge")}


def test_only_the_nearest_parent_is_kept():
    tables = stating(
        "The tipping bucket is a snow pillow.",
        "The snow pillow is a rain gauge.",
        "The tipping bucket is a rain gauge.",
    )
    assert set(links(tables)) == {("tipping bucket", "snow pillow"), ("snow pillow", "rain gauge")}


def test_a_coined_name_builds_on_its_part_if_its_papers_name_that_too():
    tables = mine(
        *OTHERS,
        *defining(2000, "kernel density estimate", "KDE", 4),
        *[(2003, "TideKDE: a tool", "We propose TideKDE. It beats each kernel density estimate.")] * 4,
        *[(2003, "MoKDE: a desktop", "We propose MoKDE. It is blue.")] * 4,
    )
    assert concept(tables, "MoKDE")
    assert links(tables) == {("TideKDE", "kernel density estimate"): "builds on"}
    assert tables["concept_links"].select("evidence", "support").row(0) == ("name", 4)


def test_a_concept_builds_on_what_its_introducing_paper_cites_and_its_users_keep():
    both = (2005, "On the tipping bucket", "We describe the tipping bucket. We use the rain gauge.")
    papers = frame(
        (1998, "A funnel"), (2004, "A seesaw"), *about(2000, "rain gauge", 20), *[both] * 6, *OTHERS
    )
    ids = papers["id"].to_list()
    cited = [("p001", "p000"), *((id, "p000") for id in ids[2:28]), *((id, "p001") for id in ids[22:28])]
    cited += [(id, "p028") for id in ids[29:]]
    citations = pl.DataFrame(cited, ["citing", "cited"], orient="row")
    tables = mine_concepts(themeline.read([papers, citations]), themeline.Options())
    assert links(tables) == {("tipping bucket", "rain gauge"): "builds on"}
    assert tables["concept_links"].select("evidence", "support").row(0) == ("citation", 6)


def test_the_published_method_the_statistics_and_the_back_tests_keep_to_containment():
    said = ["The tipping bucket (TB) is a rain gauge (RG)."] * 2
    assert links(stating(*said, concepts="abbreviations")) == {}
    tables = stating(*said)
    assert tables["concept_links"].height == 1
    assert containment(tables["concept_links"]).is_empty()
    assert tables["vintage_links"].is_empty()
    assert tables["concepts"]["hierarchy"].is_null().all()
    growth = model_growth(tables["concepts"], tables["concept_links"], themeline.Options())
    assert growth["hierarchy_summary"]["hierarchies"].item() == 0


@pytest.mark.parametrize(("alone", "relation"), [(15, "modifier"), (9, None), (3, None)])
def test_a_name_is_no_parent_of_what_it_is_often_short_for(alone, relation):
    tables = mine(*keyworded(2000, "sea ice", times=alone), *keyworded(2000, "sea ice drift"))
    assert names(tables) == {"sea ice", "sea ice drift"}
    assert links(tables).get(("sea ice drift", "sea ice")) == relation
