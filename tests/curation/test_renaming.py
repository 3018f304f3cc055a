import polars as pl
import pytest
from command_line import themeline_command

import themeline
from themeline import ThemelineError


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
    [("theme,name\n1,Mine\n", "label, rename"), ("label,rename\nwind,Sun, wind and rain\n", "line 2")],
)
def test_an_ambiguous_file_is_refused_and_left_as_it_is(study, saved, text, message):
    (saved / "labels.csv").write_text(text)
    with pytest.raises(ThemelineError, match=rf"labels\.csv.*{message}"):
        study.save(saved)
    assert (saved / "labels.csv").read_text() == text
