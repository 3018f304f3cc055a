"""The methods of a study in prose, with its own options and figures, and the works to cite."""

from collections.abc import Iterator
from pathlib import PurePath

import polars as pl

from themeline.analyses.concepts.grammar import LEAST_ABBREVIATED
from themeline.analyses.findings.story import HEADLINE_FIRMNESS
from themeline.analyses.forecast.vintage import HORIZON
from themeline.analyses.history.checks import FIRM
from themeline.analyses.history.take_off import TAKE_OFF
from themeline.core.wording import counted, listed, period
from themeline.ingest.matching.kinds import NOUNS
from themeline.present.reading import rows, table
from themeline.present.report.summary import analysed, lineage_links, rerun_note, themes_end
from themeline.stats.shares import FALSE_DISCOVERIES, NOTABLE
from themeline.store.data import StudyData
from themeline.text.meaning import HUB_MODEL

# By the words with which the text cites each.
_REFERENCES = {
    "Adar & Datta, 2015": (
        "Adar, E., & Datta, S. (2015). Building a scientific concept hierarchy database (SCHBase). In "
        "Proceedings of the 53rd Annual Meeting of the Association for Computational Linguistics, 606–615."
    ),
    "Benjamini & Hochberg, 1995": (
        "Benjamini, Y., & Hochberg, Y. (1995). Controlling the false discovery rate: A practical and "
        "powerful approach to multiple testing. Journal of the Royal Statistical Society B, 57(1), 289–300."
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
    "Reimers & Gurevych, 2019": (
        "Reimers, N., & Gurevych, I. (2019). Sentence-BERT: Sentence embeddings using Siamese BERT-networks. "
        "In Proceedings of EMNLP-IJCNLP 2019, 3982–3992. https://doi.org/10.18653/v1/D19-1410"
    ),
    "Siegmund, 1988": (
        "Siegmund, D. (1988). Confidence sets in change-point problems. International Statistical Review, "
        "56(1), 31–48."
    ),
}
_SOURCES = {
    "abbreviation": "abbreviations",
    "keyword": "author keywords",
    "name": "coined names",
    "term": "terms that recur in the text",
    "thesaurus": "our thesaurus",
}
_LINEAGE = {
    "name": "the parts of coined names",
    "definition": "sentences that define a concept",
    "example": "sentences that give it as an example",
    "introduction": "the papers that introduce it",
    "citation": "what those papers cite",
}


def methods(study: StudyData) -> dict[str, list[str]]:
    """Paragraphs that tell only what was done in this study, and the references that they cite."""
    parts = ((*_data(study), *_themes(study)), (*_history(study),), (*_concepts(study), *_models(study)))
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
        if options.meaning:
            model = HUB_MODEL if options.meaning is True else PurePath(options.meaning).name
            yield (f"Meaning was compared by sentence embeddings (Reimers & Gurevych, 2019) from {model}.")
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
            "The stability of the classification between snapshots was measured by the coefficients CSC1, "
            "CSC2 and TMC (Pivovarov & Trunov, 2005)."
        )


def _history(study: StudyData) -> Iterator[str]:
    trends = rows(study, "emergence", pl.col("level") == "theme")
    if not trends or rerun_note(study):
        return
    earlier, recent = (
        period(trends[0][f"{name}_from"], trends[0][f"{name}_to"]) for name in ("earlier", "recent")
    )
    yield (
        "The history of the last snapshot’s themes was read from their shares of each year’s papers. Shares "
        "were compared by a binomial test that allows for uneven years, at a false discovery rate of "
        f"{FALSE_DISCOVERIES:.0%} (Benjamini & Hochberg, 1995)."
    )
    yield (
        "A theme took off in the year at which a change point best divides its rise, if its share rose at "
        f"least {TAKE_OFF}-fold there, or half as much while the use of its label’s words rose "
        f"{TAKE_OFF}-fold. Its interval spans the years that fit nearly as well (Siegmund, 1988)."
    )
    yield (
        f"It counts as growing or declining if its share changed by a factor of at least {NOTABLE} from "
        f"{earlier} to {recent}, and as emerging if it is growing, took off recently and has not fallen back."
    )
    yield (
        "No change was claimed for a theme that is mostly editorials and the like, or mostly one author’s "
        "work. Nor was a change that went with the collection’s venues or kinds of record, or rested on one "
        "volume, or on one year other than the very last; a trend that its latest years reversed; or a "
        "decline that the theme’s offspring made up for while its label’s words held their ground."
    )
    yield (
        "The use of the words of the theme’s label had to move in the same direction as a trend, by a factor "
        f"of {NOTABLE} for a main finding, and to rise {TAKE_OFF**0.5:g}-fold at a take-off."
    )
    if study.options.method != "eqrank":
        yield (
            f"A change had to be found in {FIRM:.0%} of the repeated clusterings, and for a main finding in "
            f"{HEADLINE_FIRMNESS:.0%}."
        )
    if evidence := sorted(set(table(study, "origins")["evidence"])):
        ways = listed(("likeness of text" if kind == "text" else kind for kind in evidence), "or")
        yield (
            "A theme’s origins are the earlier themes that were the main source of its early papers, by "
            f"{ways}, more often than of other papers of those years."
        )
    if shuffled := rows(study, "shuffled"):
        yield f"As a control, the tests were run {shuffled[0]['shuffles']} times with the years shuffled."


def _concepts(study: StudyData) -> Iterator[str]:
    summary = rows(study, "hierarchy_summary")
    if not summary or not summary[0]["concepts"]:
        return
    if study.record["account"]:
        if study.options.concepts == "abbreviations":
            yield f"Concepts were the phrases that at least {LEAST_ABBREVIATED} papers abbreviate."
        else:
            found = set(study["concepts"]["sources"].explode(empty_as_null=False))
            sources = (source for kind, source in _SOURCES.items() if kind in found)
            yield f"Concepts were drawn from {listed(sources)}."
        by_sense = table(study, "concepts", pl.col("first_mention") < pl.col("first_year")).height
        yield (
            f"Each was dated by its first {'use in its main sense' if by_sense else 'mention'}, and linked "
            "to the nearest concepts whose names it contains (Adar & Datta, 2015; Datta & Adar, 2018)."
        )
    concepts, links = counted(summary[0]["concepts"], "concept"), counted(summary[0]["links"], "link")
    yield (
        f"That gave {concepts} with {links}."
        if study.record["account"]
        else f"It has {concepts} with {links}."
    )
    if (lineage := lineage_links(study)).height:
        sources = (source for kind, source in _LINEAGE.items() if kind in lineage["evidence"])
        yield (
            f"A further {counted(lineage.height, 'link')}, by which one concept is a kind of another or "
            f"builds on it, came from {listed(sources)}. The statistics of the hierarchies leave these out."
        )
    if apart := themes_end(study):
        yield apart
    if table(study, "concept_trends").height and not rerun_note(study):
        yield (
            "A concept counts as rising or declining if its share of papers changed by a factor of at "
            f"least {NOTABLE}, at a false discovery rate of {FALSE_DISCOVERIES:.0%}, unless the change "
            "rested on one year other than the very last, or its latest years reversed it."
        )
    if table(study, "bursts").height:
        tested = "" if rerun_note(study) else ", and kept if they passed the same test"
        yield f"Bursts of mentions were detected with a two-state automaton (Kleinberg, 2003){tested}."
    if (backtest := table(study, "backtest", pl.col("method") != "forecast")).height:
        cutoffs, baselines = (backtest[column].unique().sort() for column in ("cutoff", "method"))
        young = ", among all concepts and among the young" if table(study, "young_backtest").height else ""
        yield (
            f"A forecast of which concepts gain a child within {HORIZON} years was back-tested from the "
            f"papers up to {listed(cutoffs)}, beside the baselines of {listed(baselines)}{young}."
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
