"""A small study whose history is given, so that what the report must show of it is known."""

import polars as pl
from report_studies import changed, laid_out, planted

from themeline.analyses import declared


def table_of(name, rows):
    return pl.DataFrame(rows, declared()[name].saved_schema)


def with_history(took_off, origins=(), evidence="citations"):
    """The planted study, in which some themes took off, and each (theme, origin, share) is an origin."""
    study = planted()
    year = pl.col("id").replace_strict(took_off, default=None, return_dtype=pl.Int32)
    emergence = study.emergence.with_columns(took_off=year, took_off_low=year - 1, took_off_high=year)
    rows = [
        {
            "theme": theme,
            "origin": origin,
            "share": share,
            "evidence": evidence,
            "papers": 5,
            "early_papers": 6,
        }
        for theme, origin, share in origins
    ]
    return laid_out(changed(study, emergence=emergence, origins=table_of("origins", rows)))
