"""The methods of a study in prose, with its own options and figures, and the works to cite."""

from collections.abc import Iterator

import polars as pl

from themeline.analyses.concepts.selection import LEAST_ABBREVIATED
from themeline.analyses.forecast.vintage import HORIZON
from themeline.core.wording import counted, listed
from themeline.ingest.matching.kinds import NOUNS
from themeline.present.reading import rows, table
from themeline.present.report.summary import analysed
from themeline.stats.intervals import CONFIDENCE
from themeline.stats.shares import FALSE_DISCOVERIES, NOTABLE
from themeline.store.data import StudyData

# By the words with which the text cites each.
_REFERENCES = {
    "Adar & Datta, 2015": (
        "Adar, E., & Datta, S. (2015). Building a scientific concept hierarchy database (SCHBase). In "
        "Proceedings of the 53rd Annual Meeting of the Association for Computational Linguistics, 606–615."
    ),
    "Blondel et al., 2008": (
        "Blondel, V. D., Guillaume, J.-L., Lambiotte, R., & Lefebvre, E. (2008). Fast unfolding of "
        "communities in large networks. Journal of Statistical Mechanics: Theory and Experiment, 2008(10), "
        "P10008. https://doi.org/10.1088/1742-5468/2008/10/P10008"
    ),
    "Clauset et al., 2009": (
        "Clauset, A., Shalizi, C. R., & Newman, M. E. J. (2009). Power-law distributions in empirical "
        "data. SIAM Review, 51(4), 661–703. https://doi.org/10.1137/070710111"
    ),
    "Datta & Adar, 2018": (
        "Datta, S., & Adar, E. (2018). A generative model for scientific concept hierarchies. PLoS ONE, "
        "13(2), e0193331. https://doi.org/10.1371/journal.pone.0193331"
    ),
    "Hennig, 2007": (
        "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data "
        "Analysis, 52(1), 258–271. https://doi.org/10.1016/j.csda.2006.11.025"
    ),
    "Kleinberg, 2003": (
        "Kleinberg, J. (2003). Bursty and hierarchical structure in streams. Data Mining and Knowledge "
        "Discovery, 7(4), 373–397. https://doi.org/10.1023/A:1024940629314"
    ),
    "Lancichinetti & Fortunato, 2012": (
        "Lancichinetti, A., & Fortunato, S. (2012). Consensus clustering in complex networks. Scientific "
        "Reports, 2, 336. https://doi.org/10.1038/srep00336"
    ),
    "Newman & Girvan, 2004": (
        "Newman, M. E. J., & Girvan, M. (2004). Finding and evaluating community structure in networks. "
        "Physical Review E, 69(2), 026113. https://doi.org/10.1103/PhysRevE.69.026113"
    ),
    "Pivovarov & Trunov, 2005": (
        "Pivovarov, G. B., & Trunov, S. E. (2005). EqRank: Theme evolution in citation graphs. "
        "arXiv:cs/0512080."
    ),
    "Price, 1976": (
        "Price, D. D. S. (1976). A general theory of bibliometric and other cumulative advantage "
        "processes. Journal of the American Society for Information Science, 27(5), 292–306."
    ),
}


def methods(study: StudyData) -> dict[str, list[str]]:
    """Paragraphs that tell only what was done in this study, and the references that they cite."""
    parts = ((*_data(study), *_themes(study)), (*_concepts(study), *_models(study)))
    text = [" ".join(sentences) for sentences in parts if sentences]
    cited = [entry for citation, entry in _REFERENCES.items() if any(citation in part for part in text)]
    return {"text": text, "references": cited}


def _data(study: StudyData) -> Iterator[str]:
    record = study.record
    account, tool = record["account"], f"themeline {record['themeline']} (random seed {study.options.seed})"
    if not account:
        yield f"We analysed a given concept hierarchy with {tool}."
        return
    papers = counted(analysed(account), "synthetic paper" if record["synthetic"] else "paper")
    duplicates = account["duplicates"]
    merged = f", after merging {counted(duplicates, 'duplicate record')}" if duplicates else ""
    yield f"We analysed {papers} with {tool}{merged}."
    if excluded := account["excluded"]:
        kinds = listed(counted(count, *NOUNS[reason]) for reason, count in excluded.items())
        yield f"That number leaves out {kinds}, which we set aside."
    if years := record["selection"]["years"]:
        yield f"Only papers of {years[0]} to {years[1]} were kept."
    if containing := record["selection"]["containing"]:
        yield f"Only papers with “{containing}” in the title or abstract were kept."
    if account["references"]:
        references = counted(account["references"], "reference")
        citations = counted(account["citations"], "citation")
        if excluded:
            yield f"The {references} of all papers gave {citations} among those analysed."
        else:
            yield f"Their {references} gave {citations} within the collection."


def _themes(study: StudyData) -> Iterator[str]:
    snapshots, options = rows(study, "snapshots"), study.options
    if not snapshots or not (last := snapshots[-1])["themes"]:
        return
    years = [row["snapshot"] for row in snapshots]
    *earlier, final = years
    where = f"cumulative snapshots ending in {listed(years)}" if earlier else f"the papers up to {final}"
    if options.method == "eqrank":
        yield (
            f"Themes were found in {where} by EqRank with reindexing (Pivovarov & Trunov, 2005), with "
            f"citations weighted {options.mix:g} by co-citation and {1 - options.mix:g} by bibliographic "
            f"coupling. Themes of fewer than {options.least_theme_size} papers were dissolved."
        )
    else:
        evidence = (
            study.table("memberships").select(pl.col("evidence").drop_nulls().unique().sort()).collect()
        )
        yield (
            f"Themes, nested in areas, were found in {where}, on a graph that links papers by "
            f"{listed(evidence.to_series())}."
        )
        yield (
            "The graph was clustered repeatedly with links left out at random (Blondel et al., 2008), and "
            "themes are the consensus of these clusterings (Lancichinetti & Fortunato, 2012)."
        )
        yield "A theme’s support is its mean Jaccard index with its best match in each (Hennig, 2007)."
        if earlier:
            yield "A snapshot used no later paper, and an earlier paper changed theme only for a clear gain."
    yield (
        f"In {final}, {last['placed']:,} of {last['papers']:,} papers were placed in "
        f"{counted(last['themes'], 'theme')}."
    )
    if last["modularity"] is not None:
        yield f"Their modularity on the citation graph (Newman & Girvan, 2004) was {last['modularity']:.2f}."
    if earlier:
        yield (
            "Themes were followed between snapshots by their largest overlaps, and their stability was "
            "measured by the coefficients CSC1, CSC2 and TMC (Pivovarov & Trunov, 2005)."
        )
    if table(study, "emergence").height:
        yield (
            "A theme counts as growing or declining if its share of new papers changed by a factor of at "
            f"least {NOTABLE} between the last two periods, with a {CONFIDENCE:.0%} interval that excludes "
            "no change."
        )


def _concepts(study: StudyData) -> Iterator[str]:
    summary = rows(study, "hierarchy_summary")
    if not summary or not summary[0]["concepts"]:
        return
    if study.record["account"]:
        if study.options.concepts == "abbreviations":
            yield f"Concepts were the phrases that at least {LEAST_ABBREVIATED} papers abbreviate."
        else:
            yield "Concepts were drawn from abbreviations, author keywords and terms that recur in the text."
        yield (
            "Each was dated by its first mention, and linked to the nearest concepts whose names it contains "
            "(Adar & Datta, 2015; Datta & Adar, 2018)."
        )
    yield f"There were {summary[0]['concepts']:,} concepts with {counted(summary[0]['links'], 'link')}."
    if table(study, "concept_trends").height:
        yield (
            "A concept counts as rising or declining if its share of papers changed by a factor of at "
            f"least {NOTABLE}, at a false discovery rate of {FALSE_DISCOVERIES:.0%}."
        )
    if table(study, "bursts").height:
        yield "Bursts of mentions were detected with a two-state automaton (Kleinberg, 2003)."
    if (backtest := table(study, "backtest", pl.col("method") != "forecast")).height:
        cutoffs, baselines = (backtest[column].unique().sort() for column in ("cutoff", "method"))
        yield (
            f"A forecast of which concepts gain a child within {HORIZON} years was back-tested from the "
            f"papers up to {listed(cutoffs)}, beside the baselines of {listed(baselines)}."
        )


def _models(study: StudyData) -> Iterator[str]:
    if any(row["exponent"] is not None for row in rows(study, "exponents")):
        yield "Power-law exponents were fitted by discrete maximum likelihood (Clauset et al., 2009)."
    if fitted := {row["model"] for row in rows(study, "model_fit")}:
        ageing = ", and of a model with ageing fitted by maximum likelihood" if "ageing" in fitted else ""
        yield (
            f"The growth of the hierarchy was compared with {study.options.simulations} simulations of the "
            f"extended Price model (Price, 1976; Datta & Adar, 2018){ageing}."
        )
