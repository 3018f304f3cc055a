import polars as pl
import pytest
from command_line import hold_open, themeline_command, visible_files
from labels_sheet import remarks, rows_of, save_rows

import themeline
from themeline import ThemelineError
from themeline.store import workspace


def largest(study):
    return study.themes.sort("snapshot", "size").row(-1, named=True)


def labels_of(study, theme):
    return set(study.themes.filter(theme=theme)["label"])


def write_name(folder, theme, name):
    sheet = pl.read_csv(folder / "labels.csv")
    chosen = (pl.col("level") == "theme") & (pl.col("id") == theme)
    sheet.with_columns(rename=pl.when(chosen).then(pl.lit(name))).write_csv(folder / "labels.csv")


def test_a_name_reaches_the_study_survives_a_rerun_and_can_be_taken_back(study, saved, field_file):
    theme = largest(study)["theme"]
    write_name(saved, theme, "=My own, name")
    assert themeline_command("report", saved).returncode == 0
    assert labels_of(themeline.load(saved), theme) == {"=My own, name"}
    assert labels_of(themeline.run(field_file, saved), theme) == {"=My own, name"}
    write_name(saved, theme, None)
    themeline.load(saved).save(saved)
    assert labels_of(themeline.load(saved), theme) == labels_of(study, theme)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("label,rename\n{label},Études\n", "utf-8"),
        ('My names\r\n\r\nLabel;Rename\r\n;\r\n"{label}";Études\r\n', "utf-8-sig"),
        ("id\tlabel\trename\n{theme}\t\tÉtudes\n", "utf-16"),
        # The id has shifted since the file was written; the label decides.
        ("level,id,label,rename\ntheme,999,{label},Études\n", "utf-8"),
    ],
)
def test_the_file_is_read_as_users_save_it(study, tmp_path, text, encoding):
    theme = largest(study)
    (tmp_path / "labels.csv").write_bytes(text.format(**theme).encode(encoding))
    assert labels_of(study.renamed(tmp_path / "labels.csv"), theme["theme"]) == {"Études"}


def test_a_name_that_fits_nothing_is_reported_and_kept(study, saved):
    (saved / "labels.csv").write_text("level,id,label,rename\ntheme,1,no such theme,Mine\n")
    study.save(saved)
    again = themeline.load(saved)
    assert "Mine" not in again.themes["label"]
    assert "no such theme" in again.notes.filter(section="labels")["text"].item()
    assert "theme,1,no such theme,Mine" in (saved / "labels.csv").read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("theme,name\n1,Mine\n", "label, rename"),
        ("level,id,label,rename;\ntheme,1,wind,;Mine\n", "Text to Columns"),
        ("ID,id,label,rename\n100,1,wind,\n", "two columns called “id”"),
        ("label,rename\nwind,Sun, wind and rain\n", "line 2"),
    ],
)
def test_an_ambiguous_file_is_refused_and_left_as_it_is(study, saved, text, message):
    (saved / "labels.csv").write_text(text)
    with pytest.raises(ThemelineError, match=rf"labels\.csv.*{message}"):
        study.save(saved)
    assert (saved / "labels.csv").read_text() == text


def other_labels(study):
    """The study as a rerun might give it: its last theme has a new label, and every id has shifted."""
    last = pl.col("theme") == pl.col("theme").max()
    label = pl.when(last).then(pl.lit("Brand new")).otherwise("label")
    themes = study.themes.with_columns(pl.col("theme") + 1, label=label, automatic_label=label)
    tables = {"themes": themes, "areas": study.areas, "notes": study.notes}
    return themeline.Study({name: table.lazy() for name, table in tables.items()}, study.record)


@pytest.fixture
def undrawn(monkeypatch):
    monkeypatch.setattr("themeline.present.report.render", lambda study: "")


def test_a_sorted_and_annotated_file_is_not_touched(study, saved, undrawn):
    rows = [row | {"Notes": f"é {number}"} for number, row in enumerate(rows_of(saved))][::-1]
    rows[0]["rename"] = "Mine"
    save_rows(saved, rows, delimiter=";")
    before = (saved / "labels.csv").read_bytes()
    study.save(saved)
    assert (saved / "labels.csv").read_bytes() == before
    assert not remarks(themeline.load(saved))


def test_own_cells_follow_their_theme_and_outlive_it(study, saved, undrawn):
    rows = [{"who": f"-{row['label']}"} | row | {"why": "two\nlines, too"} for row in rows_of(saved)]
    save_rows(saved, rows[::-1])
    for _ in range(2):
        other_labels(study).save(saved)
        now = {row["label"]: row for row in rows_of(saved)}
        for row in rows[:-1]:
            shifted = str(int(row["id"]) + 1) if row["level"] == "theme" else row["id"]
            assert now[row["label"]] == row | {"id": shifted}
        assert now[rows[-1]["label"]] == rows[-1] | {"id": ""}
        assert now["Brand new"]["who"] == ""
        assert not remarks(themeline.load(saved))


def test_labels_of_a_theme_that_is_gone_go_with_it(study, saved, undrawn):
    labels = [row["label"] for row in rows_of(saved)]
    other_labels(study).save(saved)
    assert [row["label"] for row in rows_of(saved)] == [*labels[:-1], "Brand new"]


@pytest.mark.parametrize("column", ["label", "id", "level", ""])
def test_a_name_in_the_wrong_column_is_kept_and_gets_a_message(study, saved, column, undrawn):
    rows = [row | {"": ""} for row in rows_of(saved)]
    label, rows[-2][column] = rows[-2]["label"], "My name"
    save_rows(saved, rows)
    for again in (study, study, other_labels(study)):
        again.save(saved)
        assert [row[column] for row in rows_of(saved)].count("My name") == 1
        assert label in [row["label"] for row in rows_of(saved)]
        assert "“My name” where no name is read" in remarks(themeline.load(saved))


def test_a_label_retyped_as_another_or_in_other_case_is_kept(study, saved, undrawn):
    rows = rows_of(saved)
    rows[-1]["label"], rows[-2]["label"] = rows[-3]["label"], rows[-2]["label"].upper()
    save_rows(saved, rows)
    study.save(saved)
    assert all(row in rows_of(saved) for row in rows)
    assert all(row["label"] in remarks(themeline.load(saved)) for row in rows[-2:])


def test_a_title_above_the_header_and_a_second_name_are_kept(study, saved, undrawn):
    label = largest(study)["label"]
    (saved / "labels.csv").write_text(f"My names\nlabel,rename\n{label},One\n{label},Two\n")
    study.save(saved)
    text = (saved / "labels.csv").read_text(encoding="utf-8-sig")
    assert text.startswith("My names\nlevel,id,label,rename,exclude,merge_into,move_to\n")
    assert f"{label},One,,,\n" in text
    assert f"{label},Two,,,\n" in text
    assert "“Two” in labels.csv is kept but not used" in remarks(themeline.load(saved))


def test_names_go_with_a_study_to_a_new_folder(study, saved, tmp_path, undrawn):
    write_name(saved, largest(study)["theme"], "Mine")
    study.renamed(saved / "labels.csv").save(tmp_path / "new")
    assert [row["rename"] for row in rows_of(tmp_path / "new") if row["rename"]] == ["Mine"]


def test_a_file_that_is_open_in_excel_stops_nothing_half_way(study, saved, monkeypatch, undrawn):
    theme = largest(study)["theme"]
    with monkeypatch.context() as patch:
        hold_open(patch, "labels.csv")
        write_name(saved, theme, "First")
        study.save(saved)
        before = visible_files(saved)
        with pytest.raises(ThemelineError, match=r"study.labels\.csv: .* open in Excel"):
            other_labels(study).save(saved)
        assert visible_files(saved) == before
        write_name(saved, theme, "Saved since")
        assert labels_of(themeline.load(saved), theme) == {"First"}
    study.save(saved)
    assert labels_of(themeline.load(saved), theme) == {"Saved since"}


def test_names_saved_after_a_kill_outlive_the_finishing_of_its_save(study, saved, monkeypatch, undrawn):
    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(workspace.Workspace, "_move_labels", killed)
        other_labels(study).save(saved)
    write_name(saved, largest(study)["theme"], "Saved since")
    assert "Brand new" in themeline.load(saved).themes["label"]
    assert "Saved since" in [row["rename"] for row in rows_of(saved)]


def test_rows_that_a_sort_put_above_the_header_count(study, saved):
    write_name(saved, largest(study)["theme"], "Mine")
    header, *rows = (saved / "labels.csv").read_text(encoding="utf-8").splitlines()
    (saved / "labels.csv").write_text("\n".join([*rows, header]), encoding="utf-8")
    assert labels_of(study.renamed(str(saved / "labels.csv")), largest(study)["theme"]) == {"Mine"}


@pytest.mark.parametrize(("staying", "label"), [(0.6, "Mine"), (0.4, "Brand new")])
def test_a_name_whose_label_is_gone_follows_most_of_its_papers(study, saved, staying, label, undrawn):
    theme = study.themes["theme"].max()
    write_name(saved, theme, "Mine")
    stays = pl.int_range(pl.len()).over("snapshot", "theme") < staying * pl.len().over("snapshot", "theme")
    moved, members = other_labels(study), study.memberships.lazy().with_columns(pl.when(stays).then("theme"))
    tables = {name: moved.scan(name) for name in moved.names}
    themeline.Study(tables | {"memberships": members.with_columns(pl.col("theme") + 1)}, study.record).save(
        saved
    )
    assert labels_of(themeline.load(saved), theme + 1) == {label}
    assert [row["rename"] for row in rows_of(saved)].count("Mine") == 1
    assert labels_of(themeline.load(saved).renamed(saved / "labels.csv"), theme + 1) == {label}


def test_a_guessed_code_page_is_said_once_and_its_bytes_are_kept(study, saved):
    typed = f"label,rename\n{largest(study)['label']},Δίκτυα\n".encode("cp1253")
    (saved / "labels.csv").write_bytes(typed)
    [message] = themeline_command("report", saved).stderr.splitlines()
    assert "labels.csv: Read as" in message
    assert [path.read_bytes() for path in saved.glob("labels-*.csv")] == [typed]
