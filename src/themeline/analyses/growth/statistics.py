"""The statistics by which Datta and Adar (2018) describe a hierarchy."""

import numpy as np
import polars as pl

from themeline.analyses.growth.hierarchy import Hierarchy
from themeline.analyses.growth.measures import tree_depths, year_gaps
from themeline.analyses.growth.tables import DISTRIBUTIONS, EXPONENTS, PHRASE_LENGTHS, SUMMARY, YEARS
from themeline.core.tables import Tables, notes
from themeline.core.wording import listed
from themeline.graph.hierarchies import hierarchies_by_size
from themeline.stats.power_law import LEAST_SAMPLE, fit_power_law


def describe(hierarchy: Hierarchy, concepts: pl.DataFrame) -> Tables:
    """Summary, distributions, exponents and phrase lengths. `concepts` are in the hierarchy's order."""
    children, parents = hierarchy.in_degrees(), hierarchy.out_degrees()
    component = hierarchies_by_size(len(children), hierarchy.child, hierarchy.parent)
    linked, largest = component > 0, component == 1
    values = {
        "degree": (children + parents)[linked],
        "depth": tree_depths(hierarchy),
        "in_degree": children[linked],
        "out_degree": parents[linked],
        "size": np.bincount(component)[1:],
        "year_gap": year_gaps(hierarchy),
    }
    older = len(hierarchy.child) - len(values["year_gap"])
    summary = {
        "concepts": len(children),
        "linked": linked.sum(),
        "links": len(hierarchy.child),
        "hierarchies": len(values["size"]),
        "pairs": (values["size"] == 2).sum(),
        "trees": len(values["depth"]),
        "largest": largest.sum(),
        "largest_links": parents[largest].sum(),
        "largest_share": largest.sum() / linked.sum() if linked.any() else None,
        "largest_roots": (parents[largest] == 0).sum(),
        "several_parents": (parents > 1).sum(),
        "depth": values["depth"].max(initial=0),
        "older_children": older,
    }
    counts = [
        (name, value, count)
        for name, sample in values.items()
        for value, count in zip(*np.unique(sample, return_counts=True), strict=True)
    ]
    laws = {name: fit_power_law(values[name]) for name in ("degree", "in_degree", "size")}
    said = []
    if unfitted := [name.replace("_", "-") for name, law in laws.items() if not law]:
        said.append(
            f"No power-law exponent is given for {listed(unfitted, 'or')}: "
            f"a fit needs {LEAST_SAMPLE} values, three of them distinct."
        )
    if older:
        said.append(
            f"Links whose child is older than its parent ({older:,} of {len(hierarchy.child):,}) are left "
            "out of the year gaps and of the attachment likelihood."
        )
    return {
        "hierarchy_summary": SUMMARY.of(pl.DataFrame({name: [value] for name, value in summary.items()})),
        "hierarchy_distributions": DISTRIBUTIONS.from_rows(counts),
        "exponents": EXPONENTS.from_rows([(name, *law) for name, law in laws.items() if law]),
        **_phrase_lengths(concepts.with_columns(links=parents, linked=linked)),
        "notes": notes("model", *said),
    }


def _phrase_lengths(concepts: pl.DataFrame) -> Tables:
    length = pl.mean("words").alias("phrase_length")
    years = concepts.group_by(year="first_year").agg(length, pl.sum("links"), new_concepts=pl.len())
    years = years.with_columns(extensions_per_concept=pl.col("links") / pl.col("new_concepts"))
    depths = concepts.filter("linked").group_by("depth").agg(length, concepts=pl.len())
    return {
        "concept_years": YEARS.of(years).sort("year"),
        "phrase_lengths": PHRASE_LENGTHS.of(depths).sort("depth"),
    }
