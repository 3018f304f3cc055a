import zipfile

import pytest
from grown_hierarchies import as_tables, grown

import themeline
from themeline.analyses.growth.price import Price
from themeline.core.errors import ThemelineError
from themeline.ingest import hierarchies
from themeline.ingest.hierarchies import read_hierarchy

TREES = {
    "net.txt": "deep_net\tnet\t2002\t2000\r\nsparse_deep_net\tdeep_net\t2001\t2002\r\n\r\n",
    "other/deep.txt": "deep_net\tnet\t2003\t2000\nred_tree\ttree\t2004\t2004",
}


def written(path, text):
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def test_a_file_a_folder_and_a_zip_give_the_same(tmp_path):
    with zipfile.ZipFile(tmp_path / "trees.zip", "w") as archive:
        for name, text in (TREES | {"__MACOSX/._net.txt": "\0\5"}).items():
            archive.writestr(name, text)
            written(tmp_path / "trees" / name, text)
    written(tmp_path / "all.txt", "".join(TREES.values()))
    for name in ("all.txt", "trees", "trees.zip"):
        tables = read_hierarchy(tmp_path / name)
        assert tables["concepts"].rows() == [
            (1, "net", 2000, 1, 0),
            (2, "sparse deep net", 2001, 1, 2),
            (3, "deep net", 2002, 1, 1),
            (4, "red tree", 2004, 2, 1),
            (5, "tree", 2004, 2, 0),
        ]
        assert tables["concept_links"].rows() == [(2, 3), (3, 1), (4, 5)]
        assert "several years (1)" in tables["notes"]["text"][0]
        assert "linked concepts only" in tables["notes"]["text"][1]
    assert themeline.model(tmp_path / name)["hierarchy_summary"]["older_children"].item() == 1


def test_phi_is_recovered_from_files(tmp_path):
    hierarchy = grown(Price(0.53, 0.55), 24_273, 7_136, 60)
    concepts, links = as_tables(hierarchy)
    year = concepts["first_year"].to_list()
    path = written(tmp_path / "a.txt", "".join(f"{a}\t{b}\t{year[a]}\t{year[b]}\n" for a, b in links.rows()))
    concepts.group_by(year="first_year").len("new_concepts").write_csv(tmp_path / "new.csv")
    tables = themeline.model(path, new_concepts=tmp_path / "new.csv", simulations=2)
    assert tables["hierarchy_summary"]["concepts"].item() == concepts.height
    assert tables["concept_years"]["new_concepts"].to_list() == hierarchy.new_concepts().tolist()
    assert tables["model_parameters"].filter(parameter="phi")["value"].item() == pytest.approx(0.53, abs=0.15)
    assert not any("linked concepts only" in text for text in tables["notes"]["text"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.txt holds no link"),
        ("a\tb\t2001\t2000\na b 2001 2000", "a.txt, line 2: cannot read"),
        ("\0\1\2" * 500, "a.txt, line 1: cannot read"),
        ("a\tb\t2001\tsoon", "a.txt, line 1: 'soon' is no year"),
        ("a\tb\t2001\t" + "9" * 5000, "a.txt, line 1: '9+' is no year"),
        ("a\ta\t2001\t2001", "a.txt, line 1: 'a' extends 'a'"),
        (
            "a\tb\t2001\t2001\nb\tc\t2001\t2001\nc\ta\t2001\t2001",
            r"a.txt, line \d: .*'b' extends 'c'.* cycle",
        ),
        ("".join(f"a\t{n}\t2001\t2000\n" for n in range(51)), "'a' has 51 parents"),
        ("".join(f"{n + 1}\t{n}\t2001\t2001\n" for n in range(101)), "limit of 100 generations"),
    ],
    ids=range(9),
)
def test_bad_hierarchies_are_refused(tmp_path, text, message):
    with pytest.raises(ThemelineError, match=message):
        read_hierarchy(written(tmp_path / "a.txt", text))


@pytest.mark.parametrize("limit", ["MAX_CHARACTERS", "MAX_CONCEPTS", "MAX_LINKS"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(hierarchies, limit, 1)
    with pytest.raises(ThemelineError, match="exceeds the limit"):
        read_hierarchy(written(tmp_path / "a.txt", TREES["net.txt"]))


def test_missing_and_truncated_files_are_refused(tmp_path):
    with pytest.raises(ThemelineError, match="absent does not exist"):
        read_hierarchy(tmp_path / "absent")
    with pytest.raises(ThemelineError, match=r"a\.zip is truncated"):
        read_hierarchy(written(tmp_path / "a.zip", "PK\3\4 and no more"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("when,count\n2000,5", "year, new_concepts"),
        ("year,new_concepts\n2000,5\n2001,many", "line 3"),
        ("year,new_concepts\n2000,5\n2000,6", "line 3"),
        ("year,new_concepts\n2000,5", "gives 0 new concepts for 2001, but the hierarchy has 1"),
        ("year,new_concepts\n2000,5\n2001,99999999999", "exceeds the limit"),
    ],
)
def test_bad_counts_are_refused(tmp_path, text, message):
    with pytest.raises(ThemelineError, match=message):
        read_hierarchy(written(tmp_path / "a.txt", "a\tb\t2001\t2000"), written(tmp_path / "new.csv", text))
