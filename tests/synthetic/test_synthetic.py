import polars as pl

from themeline.synthetic import Field

FIELD = Field(3000)


def test_the_seed_decides_the_field():
    assert FIELD.papers.equals(Field(3000).papers)
    assert not FIELD.papers.equals(Field(3000, seed=1).papers)


def test_papers_cite_earlier_ones_mostly_of_their_own_theme():
    truth = FIELD.truth()
    links = FIELD.papers.select("id", cited="references").explode("cited").join(truth, "id")
    links = links.join(truth, left_on="cited", right_on="id")
    assert (links["cited"] < links["id"]).all()
    assert 0.7 < (links["theme"] == links["theme_right"]).mean() < 0.9


def test_the_truth_changes_as_the_events_say():
    for theme, event, year, other in FIELD.events.rows():
        both = FIELD.truth(year - 1).join(FIELD.truth(year), "id", "right", suffix="_after")
        if event == "absorbed":
            assert set(both.filter(theme=theme)["theme_after"]) == {other}
        else:
            assert theme not in set(both["theme"])
            assert set(both.filter(theme_after=theme)["theme"]) == {other, None}


def test_no_concept_is_used_before_its_year():
    for name, first_year, parent in FIELD.concepts.drop_nulls("parent").rows():
        assert name.endswith(f" {parent}")
        earlier = FIELD.papers.filter(pl.col("year") < first_year)
        assert not earlier["abstract"].str.contains(name, literal=True).any()


def test_a_large_field_has_more_themes_and_is_written_in_parts(tmp_path):
    field = Field(100_001, references=2)
    field.write(tmp_path, text=False)
    assert field.truth()["theme"].n_unique() == 4 * FIELD.truth()["theme"].n_unique()
    assert len(list(tmp_path.iterdir())) == 2
    assert pl.read_parquet(tmp_path)["id"].n_unique() == 100_001
