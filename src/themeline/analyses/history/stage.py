"""The history stage: from the themes to their take-offs, origins and trends."""

import polars as pl

from themeline.analyses.history.checks import Checks
from themeline.analyses.history.composition import describe_records
from themeline.analyses.history.founding import find_founding_works
from themeline.analyses.history.origins import find_origins
from themeline.analyses.history.record import YEARS_AHEAD, follow_up, shuffle_years
from themeline.analyses.history.tables import EARLY_WARNING, EMERGENCE, SHARES, TABLES
from themeline.analyses.history.trends import allow_for_offspring, measure_trends
from themeline.analyses.history.yearly import Yearly
from themeline.analyses.themes.view import LEVELS, View, views_of
from themeline.analyses.usage.exposure import exposure_by_year
from themeline.core.corpus import Corpus
from themeline.core.options import Options
from themeline.core.tables import Tables, notes


def trace_history(
    corpus: Corpus,
    memberships: pl.DataFrame,
    resamples: pl.DataFrame,
    label_uses: pl.DataFrame,
    options: Options,
) -> Tables:
    """The history of the last snapshot's themes and areas. It rests on the papers' years, not on the cuts."""
    tables = {table.name: table.of() for table in TABLES}
    if not (views := views_of(corpus.reference_lists, memberships)):
        return tables
    last, records, exposure = views[-1], describe_records(corpus), exposure_by_year(corpus)

    def counted(view: View, level: str) -> Yearly:
        return Yearly.of(view.level(level), corpus.years, corpus.last_year)

    def trends_of(view: View, level: str) -> pl.DataFrame:
        if len((yearly := counted(view, level)).calendar) < 2:
            return EMERGENCE.of()
        own, uses = (table.filter(snapshot=view.year, level=level) for table in (resamples, label_uses))
        trends = measure_trends(yearly, Checks(yearly, records, own, uses, exposure))
        return EMERGENCE.of(trends.with_columns(level=pl.lit(level)))

    # Stragglers after the last substantial year have a share, but are evidence of no change.
    shares = {level: Yearly.of(last.level(level), corpus.years, last.year).shares() for level in LEVELS}
    tables["shares"] = SHARES.of(
        *(table.with_columns(level=pl.lit(level)) for level, table in shares.items())
    )
    if (themes := trends_of(last, "theme")).is_empty():
        remark = "No trends or take-offs are given: they need papers of two years or more in themes."
        return tables | {"notes": notes("emergence", remark)}
    yearly, took_off = counted(last, "theme"), dict(themes.select("id", "took_off").drop_nulls().rows())
    origins = find_origins(corpus, last.theme, took_off)
    themes = allow_for_offspring(themes, yearly, origins)
    past = [
        (view, trends_of(view, "theme")) for view in views if view.year + YEARS_AHEAD <= yearly.calendar[-1]
    ]
    return tables | {
        "emergence": EMERGENCE.of(trends_of(last, "area"), themes),
        "origins": origins,
        "founding_works": find_founding_works(corpus, last, took_off),
        "early_warning": EARLY_WARNING.from_rows(
            follow_up(view.theme, then, yearly) for view, then in past if then.height
        ),
        "shuffled": shuffle_years(yearly, themes, options.seed),
    }
