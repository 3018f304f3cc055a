import pytest
from concept_corpora import about, concept, defining, keyworded, links, mine, names

from themeline import ThemelineError
from themeline.curation.thesaurus import Thesaurus, read_thesaurus

RULES = (("ice core", ""), ("névé", "firn"), ("udometer", "rain gauge"))


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "thesaurus.txt"
    path.write_bytes(text.encode(encoding))
    return read_thesaurus(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "label\treplace by\nudometer\train gauge\nice core\t\nnévé\tfirn\n",
        "label\treplace by\r\nudometer\train gauge\r\nice core\r\n\r\nnévé\tfirn",
        'Label,Replace by\n"udometer","rain gauge"\nice core,\nnévé,firn\n',
        "My terms\n\nlabel,replace by\nudometer,rain gauge\nice core\nnévé,firn\n",
        "label\treplace by\nudometer\train gauge\nice core\nnévé\tfirn\n",
        "replace by;label\nrain gauge;udometer\n;ice core\nfirn;névé\n",
    ],
)
def test_vosviewer_files_are_read(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding).rules == RULES


def test_a_header_alone_is_an_empty_thesaurus(tmp_path):
    assert read(tmp_path, "label\treplace by\n") == Thesaurus()


def test_chains_are_followed_to_their_end(tmp_path):
    rules = read(tmp_path, "label,replace by\nrain,sleet\nsleet,snow\nsnow,Snow\nfog,mist\nmist,\n").rules
    assert dict(rules) == {"rain": "Snow", "sleet": "Snow", "snow": "Snow", "fog": "", "mist": ""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rain\tsnow\n", "label, replace by"),
        ("label,replace by\nrain,snow\nsnow,rain\n", "line 2: .* circle"),
        ("label,replace by\nrain,snow\nRains,hail\n", "line 3: .* on line 2"),
        ("label,replace by\n,snow\n", "line 2: '' is no name"),
        ("label,replace by\nrain,???\n", "line 2: .* is no name"),
        ("label,replace by\nrain,snow,hail\n", "line 2"),
    ],
)
def test_a_faulty_file_is_refused_by_name_and_line(tmp_path, text, message):
    with pytest.raises(ThemelineError, match=rf"thesaurus\.txt.*{message}"):
        read(tmp_path, text)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(ThemelineError, match=r"nowhere\.txt"):
        read_thesaurus(tmp_path / "nowhere.txt")


@pytest.mark.parametrize("concepts", ["all", "abbreviations"])
def test_it_merges_renames_and_excludes(concepts):
    rules = (
        ("udometer", "rain gauge"),
        ("wind vanes", "weathercock"),
        ("heated rain gauge", ""),
        ("hail pad", ""),
    )
    tables = mine(
        (1990, "Two udometers"),
        *defining(2000, "rain gauge", "RG"),
        *defining(2001, "heated rain gauge", "HRG"),
        *defining(2002, "shielded heated rain gauge", "SHRG"),
        *defining(2003, "wind vane", "WV"),
        *defining(2004, "sonic wind vane", "SWV"),
        concepts=concepts,
        thesaurus=Thesaurus(rules),
    )
    assert links(tables).keys() == {
        ("shielded heated rain gauge", "rain gauge"),
        ("sonic wind vane", "weathercock"),
    }
    assert len(names(tables)) == 4
    assert concept(tables, "rain gauge")["first_year"] == 1990
    assert concept(tables, "weathercock")["variants"] == ["weathercock", "wind vane"]
    assert tables["notes"]["text"].to_list() == [
        "No paper holds 1 of the thesaurus's labels, such as “hail pad”."
    ]


def test_excluding_a_minor_synonym_leaves_the_concept():
    papers = [*keyworded(2000, "session id"), *keyworded(2001, "session identifier", times=5)]
    tables = mine(*papers, thesaurus=Thesaurus((("session id", ""),)))
    assert tables["concepts"].select("name", "first_year").rows() == [("session identifier", 2001)]


def test_merges_make_no_cycle():
    rules = (("ice core", "deep snow pit"), ("deep ice core", "snow pit"))
    papers = [paper for pair in rules for name in pair for paper in about(2000, name)]
    assert len(links(mine(*papers, thesaurus=Thesaurus(rules)))) == 1
