"""Concepts where the main language is not English, whose grammar the default rules rest on."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, pairwise

import polars as pl

from themeline.analyses.concepts.candidates import least_papers
from themeline.analyses.concepts.evidence import Evidence
from themeline.analyses.concepts.hierarchy import Lookup, Span
from themeline.analyses.concepts.naming import phrases_of
from themeline.analyses.concepts.strategies import STRATEGIES, Strategy
from themeline.analyses.concepts.vocabulary import Concept, Selection, select_abbreviated
from themeline.core.corpus import Corpus
from themeline.curation.thesaurus import Thesaurus
from themeline.text.foreign_terms import Terms
from themeline.text.languages.resources import CHINESE, ENGLISH, JOINING, chinese_words
from themeline.text.tokens import keys_of
from themeline.text.words import key_of, stems_of


def in_its_language(corpus: Corpus, strategy: Strategy) -> tuple[Corpus, Strategy]:
    """The corpus as the strategy reads it, and the strategy for its main language."""
    if strategy is STRATEGIES["abbreviations"]:
        return corpus.as_english(), strategy
    if (language := next(iter(corpus.languages), ENGLISH)) == ENGLISH:
        return corpus, strategy
    terms = Terms(corpus, language)
    keys = keys_of(terms.uses["spelling"].unique()).drop_nulls().to_numpy()
    return corpus, strategy._replace(
        candidates=lambda _: keys, select=partial(_select, terms), parents=partial(_parents, language)
    )


def _select(terms: Terms, evidence: Evidence, papers: int, thesaurus: Thesaurus) -> Selection:
    """The abbreviated expansions and the terms, whose inflections are synonyms."""
    selection = select_abbreviated(evidence, papers, thesaurus)
    spelled = phrases_of(evidence, pl.col("phrase") < evidence.plain)
    for spellings, sources in sorted(terms.among(papers, least_papers(papers)).drop("phrase").rows()):
        if keys := [key for key in map(key_of, spellings) if key in spelled]:
            selection.known.update({key: spelled[key] for key in keys})
            selection.sources[keys[0]] = sorted({*selection.sources.get(keys[0], ()), *sources})
            selection.synonyms += pairwise(keys)
    return selection


def _parents(language: str, form: str, concept_of: Lookup, concepts: Sequence[Concept]) -> list[Span]:
    """The concepts among the name's words. A Romance name begins with its head, and others end in it."""
    stems = stems_of(form)
    if language == CHINESE:
        ends = [0]
        for end, _ in chinese_words(form):
            # A long word of the dictionary may hold the end of one name and the start of the next.
            ends += [*range(ends[-1] + 2, end - 1), end] if not form[ends[-1]].isascii() else [end]
        stems = tuple(key_of(form[start:end]) for start, end in pairwise(ends))
    return [
        Span(
            start,
            stop,
            parent,
            "head" if (start == 0 if language in JOINING else stop == len(stems)) else "modifier",
        )
        for start, stop in combinations(range(len(stems) + 1), 2)
        if (parent := concept_of("".join(stems[start:stop]))) is not None
    ]
