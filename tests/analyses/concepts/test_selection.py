import pytest
from concept_corpora import about, concept, defining, keyworded, links, mine, names


def test_each_concept_records_its_sources_and_evidence():
    tables = mine(
        *defining(2000, "rain gauge", "RG"), *keyworded(2001, "ice core"), *about(2002, "snow pillow", 5)
    )
    assert tables["concepts"].select("name", "abbreviated", "keywords", "titles", "papers").rows() == [
        ("rain gauge", 3, 0, 0, 3),
        ("ice core", 0, 4, 0, 4),
        ("snow pillow", 0, 0, 5, 5),
    ]
    assert tables["concepts"]["sources"].to_list() == [["abbreviation"], ["keyword"], ["term"]]


def test_a_term_may_recur_in_abstracts_alone():
    assert names(mine(*[(2000, "Notes", "We describe the ablation stake. It was wet.")] * 6)) == {
        "ablation stake"
    }


@pytest.mark.parametrize(
    "junk",
    [
        "proposed method",
        "recent years",
        "case study",
        "experimental results",
        "state-of-the-art methods",
        "New Zealand",
        "southern Norway",
        "Baltic Sea",
        "Alpha National Park",
        "Alpha Beta",
        "Alpha McBeta",
        "Alpha Research Council",
        "three-dimensional",
        "model",
        "networks",
    ],
)
def test_junk_stays_out(junk):
    tables = mine(*about(2000, junk, 8), *about(2000, "Atlantic salmon"))
    assert names(tables) == {"Atlantic salmon"}


@pytest.mark.parametrize("junk", ["Brazil", "western Australia", "Gulf of Mexico", "real-time", "Analysis"])
def test_nor_is_it_let_in_as_a_keyword(junk):
    assert names(mine(*keyworded(2000, junk, "ice core", times=8), (2000, f"Of {junk} work"))) == {"ice core"}


def test_fragments_stay_out():
    tables = mine(*about(2000, "support vector machine", 9))
    assert names(tables) == {"support vector machine"}


def test_a_specific_word_is_a_parent_and_a_generic_one_never():
    tables = mine(
        *about(2000, "autoencoder", 8),
        *about(2001, "variational autoencoder"),
        *keyworded(2000, "network", "model", times=9),
        *defining(2001, "Hopfield network", "HN"),
    )
    assert links(tables) == {("variational autoencoder", "autoencoder"): "head"}


@pytest.mark.parametrize(
    ("child", "parent", "relation"),
    [
        ("non-monotonic reasoning", "monotonic reasoning", "contrast"),
        ("nonmonotonic reasoning", "monotonic reasoning", "contrast"),
        ("unsupervised learning", "supervised learning", "contrast"),
        ("rain gauge-free hydrology", "rain gauge", "contrast"),
        ("non-negative matrix factorization", "matrix factorization", "head"),
        ("semi-supervised learning", "supervised learning", None),
        ("non-rigid object tracking", "rigid object", None),
        ("Cervus elaphus nelsoni", "Cervus elaphus", "head"),
        ("rain gauge calibration", "rain gauge", "modifier"),
        ("mass balance of glaciers", "mass balance", "head"),
        ("porosity of sea ice", "sea ice", "modifier"),
        ("state-space filter", "space filter", None),
    ],
)
def test_relations(child, parent, relation):
    tables = mine(*keyworded(2000, parent, times=15), *keyworded(2001, child))
    assert names(tables) == {child, parent}
    assert links(tables).get((child, parent)) == relation


@pytest.mark.parametrize(
    ("name", "synonym"),
    [
        ("session identifier", "session id"),
        ("Petri network", "Petri nets"),
        ("simulated annealing", "simulated annealing algorithm"),
        ("robust principal component analysis", "robust PCA"),
        ("principal component analysis", "Principal component analysis (PCA)"),
    ],
)
def test_synonyms_are_one_node(name, synonym):
    background = defining(1999, "principal component analysis", "PCA")
    tables = mine(*background, *keyworded(2000, synonym), *keyworded(2001, name, times=5))
    assert names(tables) == {name, "principal component analysis"}
    assert concept(tables, name)["papers"] >= 9
    assert concept(tables, name)["first_year"] <= 2000


def test_expansions_that_differ_in_their_endings_are_one_node():
    tables = mine(
        *defining(2000, "compressed sensing", "CS", 4),
        *defining(2001, "compressive sensing", "CS"),
        *defining(2002, "cuckoo search", "CS"),
    )
    assert names(tables) == {"compressed sensing", "cuckoo search"}
    assert concept(tables, "compressed sensing")["variants"] == ["compressed sensing", "compressive sensing"]


def test_a_bare_short_form_is_a_mention_only_where_its_meaning_is_clear():
    tables = mine(
        (1990, "A MAP of the SVM"),
        *defining(2000, "mean arterial pressure", "MAP", 10),
        *defining(2000, "linear discriminant analysis", "LDA"),
        *defining(2000, "latent Dirichlet allocation", "LDA"),
        (2001, "Raised MAPs"),
        (2002, "On the map"),
        (2003, "ON THE MAP"),
        (2004, "The mitogen activated protein (MAP)"),
        *[(2005, "On the LDA", "We describe the LDA.", ["LDA"])] * 9,
    )
    assert tables["concept_mentions"].rows() == [(1, 2000, 3), (2, 2000, 3), (3, 2000, 10), (3, 2001, 1)]


def test_a_young_extension_of_a_known_concept_needs_only_two_papers():
    young = [*about(2010, "heated rain gauge", 2), *about(2010, "heated wind vane", 2)]
    tables = mine(*about(2000, "rain gauge"), *young, *about(2010, "large rain gauge", 2))
    assert names(tables) == {"rain gauge", "heated rain gauge"}


def test_a_common_name_and_a_latin_one_are_not_one_name():
    tables = mine(*about(2000, "brown trout Salmo trutta"), *about(2000, "ensemble Kalman filter"))
    assert names(tables) == {"ensemble Kalman filter"}


def test_words_that_merely_stand_together_are_no_parent():
    keywords = ["lion", "African lion", "Steller sea lion", "Bayesian model", "model averaging"]
    tables = mine(*keyworded(2000, *keywords, times=9), *keyworded(2001, "Bayesian model averaging"))
    assert links(tables).keys() == {("African lion", "lion"), ("Bayesian model averaging", "model averaging")}


def test_a_parent_with_its_own_preposition_is_the_head():
    tables = mine(*keyworded(2000, "mixture of experts", "Bayesian mixture of experts", times=9))
    assert links(tables) == {("Bayesian mixture of experts", "mixture of experts"): "head"}


def test_a_count_before_a_noun_is_no_parent():
    children = keyworded(2000, "single image deblurring", "natural image deblurring", times=5)
    tables = mine(*keyworded(2000, "single image", "natural image", times=40), *children)
    assert "single image" in names(tables)
    assert links(tables).keys() == {("natural image deblurring", "natural image")}


def test_a_name_that_some_cut_short_is_no_second_concept():
    whole = [(2000, "Notes", "We use the brain-computer interface.")] * 60
    tables = mine(
        *whole,
        *defining(2000, "brain-computer interface", "BCI"),
        *keyworded(2001, "computer interface", times=3),
    )
    assert names(tables) == {"brain-computer interface"}


@pytest.mark.parametrize(
    "name", ["Lie algebra", "quantum well", "crop yield", "cloud computing", "land use", "lead isotope"]
)
def test_a_word_that_is_often_no_noun_vetoes_no_term(name):
    assert names(mine(*about(2000, name, 8))) == {name}


def test_a_verb_and_its_object_are_no_term():
    papers = [(2000, "How to reduce snow drift", "We aim to reduce snow drift. Fences yield snow drift.")] * 8
    assert names(mine(*papers)) == {"snow drift"}


@pytest.mark.parametrize(
    ("name", "synonym"),
    [
        ("Darcy-Weisbach equation", "Weisbach-Darcy equation"),
        ("convolutional layer", "convolution layer"),
        ("two-dimensional turbulence", "2D turbulence"),
        ("melt rate", "rate of melt"),
        ("camera trap", "camera trapping"),
        ("camera trap", "CAMERA TRAPS"),
    ],
)
def test_rewordings_are_one_node(name, synonym):
    assert names(mine(*keyworded(2000, synonym), *keyworded(2001, name, times=5))) == {name}


def test_the_order_within_a_compound_of_common_nouns_matters():
    both = {"air-sea flux", "sea-air flux"}
    assert names(mine(*keyworded(2000, *both))) == both


def test_a_word_that_goes_without_saying_may_be_left_out():
    tables = mine(
        *defining(2000, "convolutional neural network", "CNN", 16),
        *keyworded(2000, "neural network", "convolutional network", "Bayesian neural network"),
        *keyworded(2000, "neural network", "Bayesian network", times=9),
    )
    assert "convolutional network" in concept(tables, "convolutional neural network")["variants"]
    assert {"Bayesian network", "Bayesian neural network"} < names(tables)


def test_a_short_form_inside_a_name_takes_its_own_papers_definition():
    own = (
        2000,
        "Notes",
        "We use diagonal loading (DL) for the DL beamformer. It was wet.",
        ["DL beamformer"],
    )
    tables = mine(*defining(2000, "deep learning", "DL", 60), *[own] * 4)
    name = dict(tables["concepts"].select("concept", "name").rows())
    contained = tables["vintage_links"].select("child", "parent").rows()
    assert [(name[child], name[parent]) for child, parent in contained] == [
        ("DL beamformer", "diagonal loading")
    ]


def test_a_species_is_one_node_under_both_its_names():
    paper = (2000, "Notes", "We tag the brown trout (Salmo trutta).", ["brown trout", "Salmo trutta"])
    tables = mine(*[paper] * 4, *keyworded(2001, "brown trout"))
    assert tables["concepts"]["variants"].to_list() == [["brown trout", "Salmo trutta"]]


def test_a_person_is_a_concept_only_as_the_subject_of_papers():
    subject = (2000, "On Quill", "We read Ada Quill. It is Quill's, which Bo Reed has doubted.")
    assert mine(*[subject] * 6)["concepts"]["variants"].to_list() == [["Quill", "Ada Quill"]]
