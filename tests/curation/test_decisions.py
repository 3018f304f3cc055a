import json
import random
import shutil

import polars as pl
import pytest
from command_line import assert_same_tables, visible_files
from labels_sheet import fill_in, remarks, rows_of, save_rows
from typer.testing import CliRunner

import themeline
from themeline import ThemelineError, ThemelineWarning
from themeline.analyses import ANALYSES, CHANGES, HISTORY, LABELS, LITERATURE, THEMES, in_order
from themeline.cli.commands import app
from themeline.core.cuts import choose_cuts
from themeline.pipeline.updating import Update
from themeline.synthetic import Field

FIELD = Field(900)
IS_LAST = pl.col("snapshot") == pl.col("snapshot").max()


@pytest.fixture(scope="module", autouse=True)
def only_themes():
    """Concepts, the report's figures and many resamples have no part in this, and take most of a run."""
    every = list(ANALYSES)
    ANALYSES[:] = THEMES, LABELS, LITERATURE, HISTORY, CHANGES
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("themeline.store.workspace._flush", lambda folder: None)
        patch.setattr("themeline.present.report.render", lambda study: "")
        patch.setattr("themeline.analyses.themes.tracked.tuning.MOST_RESAMPLES", 8)
        patch.setattr("themeline.analyses.history.record._SHUFFLES", 2)
        yield
    ANALYSES[:] = every


@pytest.fixture(scope="module")
def early():
    return themeline.read(FIELD.papers, years=(1900, 2021))


@pytest.fixture(scope="module")
def late():
    return themeline.read(FIELD.papers)


@pytest.fixture(scope="module")
def first(early, tmp_path_factory, only_themes):
    folder = tmp_path_factory.mktemp("decisions") / "study"
    return themeline.run(early, folder), folder


@pytest.fixture
def plain(first):
    return first[0]


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first[1], tmp_path / "study")


@pytest.fixture
def no_history(first, monkeypatch):
    """For a test of the themes alone."""
    monkeypatch.setattr(
        "themeline.analyses.in_order",
        lambda given: [one for one in in_order(given) if one in (THEMES, LABELS)],
    )


@pytest.fixture
def command():
    """What a command prints. It runs in this process, which spares it the imports."""
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def members(study, level="theme"):
    placed = study.memberships.filter(IS_LAST).drop_nulls(level)
    return {id: set(papers) for id, papers in sorted(placed.group_by(level).agg("paper").rows())}


def aside(study):
    return set(study.papers.drop_nulls("excluded")["id"])


def widest_area(study):
    """The area with most themes, and those."""
    areas = study.themes.filter(IS_LAST).group_by("area").agg(pl.col("theme").sort()).rows()
    return max(sorted(areas), key=lambda row: len(row[1]))


def outsider(study, area):
    return study.themes.filter(IS_LAST, pl.col("area") != area).row(0, named=True)


def test_merges_and_moves_hold_in_every_snapshot_last_and_can_be_undone(plain, folder, early):
    area, (one, other, *_) = widest_area(plain)
    moved = outsider(plain, area)["theme"]
    fill_in(folder, "theme", one, merge_into=other)
    fill_in(folder, "theme", other, rename="Both")
    fill_in(folder, "theme", moved, move_to=f"Area {area}")
    study = themeline.run(early, folder)
    assert "themes" in study.record["resumed"]
    expected = plain.memberships.with_columns(pl.col("theme").replace(one, other))
    assert study.memberships["theme"].equals(expected["theme"])
    assert set(study.themes.filter(theme=moved)["area"]) == {area}
    assert set(study.themes.filter(theme=other)["label"]) == {"Both"}
    both = members(plain)[one] | members(plain)[other]
    assert study.shares.filter(level="theme", id=other)["papers"].sum() == len(both)
    assert one not in study.emergence.filter(level="theme")["id"]
    assert study.areas.filter(IS_LAST, area=area)["support"].item() is None
    assert study.decisions.select("decision", "target", "papers").rows() == [
        ("merge", other, len(members(plain)[one])),
        ("move", area, len(members(plain)[moved])),
        ("rename", None, None),
    ]
    assert not remarks(study)

    sheet = {name: visible_files(folder)[name] for name in ("labels.csv", "anchors.json")}
    shutil.rmtree(folder / ".themeline")
    assert_same_tables(themeline.run(early, folder), study)
    assert visible_files(folder).items() >= sheet.items()

    save_rows(folder, [row | {"merge_into": "", "move_to": ""} for row in rows_of(folder)])
    undone = themeline.run(early, folder)
    assert undone.memberships.equals(plain.memberships)
    assert set(undone.themes.filter(label="Both")["theme"]) == {other}
    assert len(rows_of(folder)) == plain.themes["theme"].n_unique() + plain.areas["area"].n_unique()


@pytest.mark.usefixtures("no_history")
def test_an_exclusion_sets_just_its_papers_aside_keeps_all_names_and_can_be_undone(plain, folder, early):
    area, _ = widest_area(plain)
    save_rows(folder, [row | {"rename": f"My {row['level']} {row['id']}"} for row in rows_of(folder)])
    fill_in(folder, "area", area, exclude="Yes: not ours")
    study = themeline.run(early, folder)
    gone = members(plain, "area")[area]
    assert aside(study) == gone
    assert set(study.papers["excluded"]) == {None, f"in the excluded area “My area {area}”"}
    assert members(study) == {theme: own for theme, own in members(plain).items() if not own & gone}
    assert all(label == f"My theme {id}" for id, label in study.themes["theme", "label"].rows())
    assert not gone & set(study.memberships["paper"])
    assert not remarks(study)
    assert_same_tables(themeline.run(early, folder), study)

    [row] = [row for row in rows_of(folder) if row["exclude"]]
    fill_in(folder, "area", row["label"], exclude="")
    assert "Only `themeline run`" in remarks(study.renamed(folder / "labels.csv"))
    undone = themeline.run(early, folder)
    assert undone.memberships.equals(plain.memberships)
    assert all(label == f"My theme {id}" for id, label in undone.themes["theme", "label"].rows())


@pytest.mark.usefixtures("no_history")
def test_a_theme_moved_out_of_an_excluded_area_stays_and_one_merged_in_goes(plain, folder, early):
    area, (saved, target, *_) = widest_area(plain)
    other = outsider(plain, area)
    third = outsider(
        themeline.Study(
            {"themes": plain.themes.lazy().filter(pl.col("area") != other["area"])}, plain.record
        ),
        area,
    )
    fill_in(folder, "area", area, exclude="x")
    fill_in(folder, "theme", saved, move_to=other["area"])
    fill_in(folder, "theme", third["theme"], merge_into=target)
    study, papers = themeline.run(early, folder), members(plain)
    assert aside(study) == members(plain, "area")[area] - papers[saved] | papers[third["theme"]]
    assert not remarks(study)
    assert_same_tables(themeline.run(early, folder), study)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.usefixtures("no_history")
def test_any_tangle_of_decisions_gives_the_same_study_twice(folder, early, seed):
    chance, rows = random.Random(seed), rows_of(folder)
    ids = {level: [row["id"] for row in rows if row["level"] == level] for level in ("theme", "area")}
    for row in rows:
        cells = {"merge_into": ids[row["level"]], "move_to": ids["area"], "exclude": ["x"]}
        row |= {column: chance.choice(own) for column, own in cells.items() if chance.random() < 0.2}
    save_rows(folder, rows)
    study = themeline.run(early, folder)
    assert study.decisions.height > 3 and "`themeline run`" not in remarks(study)
    assert_same_tables(themeline.run(early, folder), study)


def test_decisions_outlive_an_update_and_new_papers_follow_an_exclusion(plain, folder, early, late, tmp_path):
    area, (one, other, *_) = widest_area(plain)
    dropped = outsider(plain, area)["theme"]
    fill_in(folder, "theme", dropped, exclude="x")
    fill_in(folder, "theme", one, merge_into=other)
    fill_in(folder, "theme", other, rename="Both")
    themeline.run(early, folder)
    # Another seed and other cuts shift the ids.
    study = themeline.run(late, folder, cuts=[2015, 2024], seed=3)
    truth, gone = dict(FIELD.truth(2024)["id", "theme"].rows()), members(plain)[dropped]
    subject = pl.Series([truth[paper] for paper in gone]).mode().item()
    new = set(late.papers["id"]) - set(early.papers["id"])
    expected = {paper for paper in new if truth[paper] == subject}
    assert aside(study) - new == gone
    assert len(expected) > 10 * len((aside(study) & new) ^ expected)
    both = members(study)[study.themes.filter(IS_LAST, label="Both")["theme"].item()] - new
    assert len(both) > 10 * len(both ^ (members(plain)[one] | members(plain)[other]))
    assert not remarks(study)
    later = study.papers.filter(pl.col("excluded").str.starts_with("added later to the excluded theme"))["id"]
    assert set(later) == aside(study) & new
    assert study.changes.filter(kind="excluded")["papers"].item() == len(later)
    assert study.notes["text"].str.contains(f"also exclude {len(later)} papers that came later").any()

    (folder / "keep.csv").write_text(f"{later[0]}\nnone such\n")
    before, study = aside(study), themeline.run(late, folder, seed=3)
    assert aside(study) == before - {later[0]}
    assert study.decisions.filter(decision="exclude")["later", "kept"].row(0) == (len(later) - 1, 1)
    assert study.notes["text"].str.contains(r"keep.csv: .* 1 entry \(line 2\)").any()

    # The plain files are all that it takes.
    (tmp_path / "elsewhere").mkdir()
    for name in ("labels.csv", "anchors.json", "keep.csv"):
        shutil.copy(folder / name, tmp_path / "elsewhere")
    again = themeline.run(late, tmp_path / "elsewhere", cuts=[2015, 2024], seed=3)
    assert again.themes.equals(study.themes) and again.papers.equals(study.papers)


@pytest.mark.usefixtures("no_history")
def test_a_mark_never_passes_to_other_papers_with_the_same_ids_or_label(plain, folder, early, tmp_path):
    theme = min(members(plain))
    fill_in(folder, "theme", theme, exclude="x", rename="Mine")
    (tmp_path / "bare").mkdir()
    shutil.copy(folder / "labels.csv", tmp_path / "bare")
    others = FIELD.papers.with_columns(title=pl.lit("Quite another kind of note on ") + pl.col("title"))
    for source, place in ((others, folder), (early, tmp_path / "bare")):
        for _ in range(2):
            study = themeline.run(source, place, cuts=[2021])
            assert not aside(study) and "Mine" not in study.themes["label"]
            assert "“x” under exclude in labels.csv is kept but not used" in remarks(study)
    assert aside(themeline.run(early, folder)) == members(plain)[theme]


@pytest.mark.usefixtures("no_history")
def test_a_sheet_from_before_the_run_that_is_saved_over_the_new_one_decides_the_same(plain, folder, early):
    area, (one, other, *_) = widest_area(plain)
    fill_in(folder, "theme", outsider(plain, area)["theme"], exclude="x")
    fill_in(folder, "theme", one, merge_into=other)
    rows, study = rows_of(folder), themeline.run(early, folder)
    save_rows(folder, rows)
    again = themeline.run(early, folder)
    assert all(again[name].equals(study[name]) for name in ("papers", "themes", "decisions", "anchors"))


@pytest.mark.usefixtures("no_history")
def test_an_area_that_is_mostly_excluded_can_still_be_moved_to(plain, folder, early):
    area, themes = widest_area(plain)
    _, *dropped = sorted(themes, key=lambda theme: len(members(plain)[theme]))
    moved = outsider(plain, area)["theme"]
    for theme in dropped:
        fill_in(folder, "theme", theme, exclude="x")
    themeline.run(early, folder)
    fill_in(folder, "theme", moved, move_to=area)
    assert themeline.run(early, folder).themes.filter(IS_LAST, theme=moved)["area"].item() == area


def test_a_lost_name_is_told_where_its_papers_went(plain, folder):
    theme, papers = max(members(plain).items(), key=lambda item: len(item[1]))
    row = {"level": "theme", "id": "", "label": "Swallowed"}
    anchor = row | {"formerly": None, "titles": {}, "papers": sorted(papers)[:9], "lost": True}
    (folder / "anchors.json").write_text(json.dumps({"rows": [anchor], "seen": []}))
    save_rows(folder, [row | {"rename": "Mine"}])
    assert f"papers are now within theme {theme}." in remarks(plain.renamed(folder / "labels.csv"))


def test_a_no_excludes_nothing_and_gets_no_note(plain, folder, early):
    save_rows(folder, [row | {"exclude": "FALSE"} for row in rows_of(folder)], delimiter=";")
    sheet, study = visible_files(folder)["labels.csv"], themeline.run(early, folder)
    assert not aside(study) and not remarks(study)
    assert visible_files(folder)["labels.csv"] == sheet


@pytest.mark.usefixtures("no_history")
def test_a_chain_of_merges_ends_in_one_theme_by_either_method(folder, early):
    found = themeline.run(early, folder, method="eqrank")
    one, other, third = list(members(found))[:3]
    fill_in(folder, "theme", one, merge_into=f"{other}.0")
    fill_in(folder, "theme", other, merge_into="the END")
    fill_in(folder, "theme", third, rename="The end")
    study = themeline.run(early, folder, method="eqrank")
    assert members(study)[third] == set.union(*(members(found)[theme] for theme in (one, other, third)))
    assert study.stability["csc1_before"].equals(found.stability["csc1_before"])
    assert_same_tables(themeline.run(early, folder, method="eqrank"), study)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({1: {"merge_into": "2"}, 2: {"merge_into": "1"}}, "are merged into each other"),
        ({1: {"merge_into": "1"}}, "not merged into itself"),
        ({1: {"merge_into": "99"}}, "“99” under merge_into .* fits no theme"),
        ({1: {"exclude": "Solar cells"}}, "“Solar cells” under exclude .* neither yes nor no"),
        ({1: {"move_to": "Nowhere"}}, "fits no area"),
        ({1: {"merge_into": "Same"}, 2: {"rename": "Same"}, 3: {"rename": "same"}}, "more than one theme"),
        ({1: {"merge_into": "2", "move_to": "1"}}, "also has a cell under merge_into"),
        ({1: {"label": "Typed over", "exclude": "x"}}, "“x” under exclude .* fits no theme or area"),
    ],
)
def test_a_cell_that_cannot_be_used_gets_a_message_and_is_kept(plain, folder, cells, message):
    for theme, own in cells.items():
        fill_in(folder, "theme", theme, **own)
    rows = rows_of(folder)
    plain.save(folder)
    assert pl.Series([remarks(themeline.load(folder))]).str.contains(message).item()
    assert all(row in rows_of(folder) for row in rows)


@pytest.mark.usefixtures("no_history")
def test_an_id_that_fitted_nothing_does_not_come_to_fit_a_later_theme(plain, folder, late):
    unborn = plain.themes["theme"].max() + 1
    fill_in(folder, "theme", min(members(plain)), merge_into=unborn)
    for _ in range(2):
        study = themeline.run(late, folder)
        assert unborn in members(study) and study.decisions.is_empty()
        assert "fits no theme" in remarks(study)


def test_excluding_everything_is_refused_and_changes_nothing(folder, early):
    save_rows(folder, [row | {"exclude": "x"} for row in rows_of(folder)])
    before = visible_files(folder)
    with pytest.raises(ThemelineError, match=r"labels\.csv"):
        themeline.run(early, folder)
    assert visible_files(folder) == before


def test_a_damaged_file_of_anchors_is_named_and_left(folder, early):
    (folder / "anchors.json").write_text('{"rows": [{"level": "mine"}]}')
    with pytest.raises(ThemelineError, match=r"anchors\.json is damaged"):
        themeline.run(early, folder)


def test_an_export_has_the_names_and_says_what_waits_for_a_run(plain, folder, tmp_path, command):
    one, other = list(members(plain))[:2]
    fill_in(folder, "theme", one, rename="Mine")
    fill_in(folder, "theme", other, exclude="x")
    with pytest.warns(ThemelineWarning, match="1 row with an exclusion"):
        themeline.load(folder).export(tmp_path / "python", "csv")
    assert "1 row with an exclusion" in command(
        "export", folder, "-o", tmp_path / "command", "--format", "csv"
    )
    assert "Mine" in (tmp_path / "python" / "themes.csv").read_text(encoding="utf-8")
    assert visible_files(tmp_path / "python") == visible_files(tmp_path / "command")


def test_report_gives_the_command_and_the_study_holds_no_path_or_password(
    plain, folder, tmp_path, command, monkeypatch
):
    typed = ["run", "my papers.jsonl", "--scheduler", "tls://a:secret@b", "-o", "study", "--scheduler=secret"]
    monkeypatch.setenv("THEMELINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("sys.argv", ["themeline", *typed])
    monkeypatch.setattr(themeline, "run", lambda *_, **__: plain)
    command("run", "my papers.jsonl", "-o", folder)
    fill_in(folder, "theme", 1, merge_into="`themeline run`")
    assert "my papers" not in command("report", folder)
    fill_in(folder, "theme", 1, exclude="x", merge_into="")
    assert "themeline run 'my papers.jsonl' -o study\n" in command("report", folder)
    contents = {path: path.read_bytes() for path in tmp_path.rglob("*.json")}
    assert not any(b"secret" in content for content in contents.values())
    assert not any(b"my papers" in content for path, content in contents.items() if folder in path.parents)


@pytest.mark.usefixtures("no_history")
def test_decisions_go_with_a_study_to_a_new_folder(plain, folder, early, tmp_path):
    area, (one, other, *_) = widest_area(plain)
    stray = outsider(plain, area)["theme"]
    fill_in(folder, "theme", stray, exclude="x", rename="Not ours")
    fill_in(folder, "theme", one, merge_into=other)
    (folder / "keep.csv").write_text(min(members(plain)[stray]))
    study = themeline.run(early, folder)
    study.save(tmp_path / "new")
    assert_same_tables(themeline.run(early, tmp_path / "new"), study)


def test_an_update_keeps_the_cuts_and_the_names_and_tells_what_changed(plain, folder, early, late):
    save_rows(folder, [row | {"rename": f"My {row['level']} {row['id']}"} for row in rows_of(folder)])
    assert themeline.run(early, folder).changes.is_empty()
    study = themeline.run(late, folder)
    assert study.options.cuts == (*plain.options.cuts, 2024)
    labels = dict(study.themes["theme", "label"].rows())
    assert all(labels[theme] == f"My theme {theme}" for theme in plain.themes["theme"])
    assert not remarks(study)
    added = study.changes.filter(kind="added")
    assert added["papers"].sum() == late.papers.height - early.papers.height
    trends = [dict(one.emergence.filter(level="theme")["id", "trend"].rows()) for one in (plain, study)]
    differing = {
        (id, trend, trends[1][id]) for id, trend in trends[0].items() if trends[1].get(id, trend) != trend
    }
    assert set(study.changes.filter(kind="trend")["theme", "before", "after"].rows()) == differing
    keys = [set(one.key_papers.filter(IS_LAST, kind="cited")["paper"]) for one in (plain, study)]
    assert set() < set(study.changes["paper"].drop_nulls()) <= keys[1] - keys[0]

    assert_same_tables(themeline.run(late, folder), study)
    study.save(folder)
    assert themeline.load(folder).changes.equals(study.changes)
    afresh = themeline.run(late, folder, cuts="auto")
    assert afresh.options.cuts == choose_cuts(late.years) != study.options.cuts
    assert afresh.changes.filter(kind="added")["papers"].sum() == added["papers"].sum()


@pytest.mark.parametrize(
    "papers",
    [
        FIELD.papers.filter(pl.col("year") <= 2015),
        FIELD.papers.filter(pl.col("year").is_between(2008, 2021)),
        FIELD.papers.with_columns(title=pl.col("title").reverse()),
    ],
)
def test_a_narrower_or_unrelated_input_takes_over_nothing(first, papers):
    update = Update(first[1], themeline.read(papers))
    assert update.cuts() == ()
    assert all(table.is_empty() for table in update.earlier()[0].values())
