"""A collection with a gap of years, whose last cut is early too."""

import polars as pl
import pytest
from report_history import table_of
from report_studies import changed, laid_out

import themeline
from themeline.present.figures import figures

GAP = range(2009, 2015)


@pytest.fixture(scope="module")
def study(field):
    found = themeline.run(field.filter(~pl.col("year").is_in(GAP)), cuts=[2008, 2017], simulations=2)
    origin, front = found.themes.filter(snapshot=2017).sort("size", descending=True)["theme"][:2]
    year = pl.when(level="theme", id=front).then(2015).cast(pl.Int32)
    emergence = found.emergence.with_columns(took_off=year, took_off_low=year, took_off_high=year)
    drew = {"theme": front, "origin": origin, "share": 0.5, "evidence": "citations"}
    origins = table_of("origins", [drew | {"papers": 5, "early_papers": 10}])
    return laid_out(changed(found, emergence=emergence, origins=origins))


def test_no_figure_draws_a_year_without_papers(study):
    drawn = figures(study)
    assert all(
        last < 2009 or first > 2014 for first, last in study.river_steps["first_year", "last_year"].rows()
    )
    stations = drawn["river-themes"].shapes["steps"]
    assert {one["step"] for one in stations if 2008.5 < one["year"] < 2014.5} == {None}
    for name in ("river-themes", "family-tree", "themes-shares"):
        assert "blank: 2009–2014" in drawn[name].caption


def test_the_page_breaks_its_bands_at_the_gap_and_ends_the_earlier_window_before_it(study, open_report):
    reader = open_report(study)
    assert "The collection has no papers of 2009–2014" in reader.text
    theme = study.origins["origin"][0]
    for route, marks in (("", "g.stream"), ("river/themes", "g.stream"), (f"theme/{theme}", "g.mark-area")):
        reader.go(route)
        reader.page.wait_for_selector(f"{marks} path", state="attached")
        paths = [path.get_attribute("d") for path in reader.page.locator(f"{marks} path").all()]
        # The family tree begins in the gap.
        assert {path.count("M") for path in paths} == {2 if route else 1}, route
    earlier = f"{study.emergence['earlier_from'][0]}–2008"
    assert f"in {earlier} (" in reader.text
    reader.go("trust")
    assert f"from {earlier} to 2015–2017" in reader.text


def test_the_early_cut_is_named_wherever_themes_and_concepts_stand_together(study, open_report):
    reader, (theme, concept) = open_report(study), study.theme_concepts["theme", "concept"].row(0)
    for route in ("emerging", "trust", f"theme/{theme}", f"concept/{concept}", ""):
        reader.go(route)
        assert "end at the last cut, 2017, while concepts run on to 2024." in reader.text, route
