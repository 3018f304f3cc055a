"""The tables of concepts, today and as the papers up to earlier years would have given them."""

import polars as pl

from themeline.core.tables import Table, WorkingTable, flag, integer, number, paper_id, text, texts

CONCEPT = integer("The concept's id")
_CUTOFF = integer("The last year whose papers were read")
# Each is the most for any one of the concept's synonyms.
EVIDENCE = {
    "abbreviated": integer("The papers that abbreviate it (here and below, for its commonest synonym)"),
    "keywords": integer("The papers that give it as a keyword"),
    "titles": integer("The papers that have it as a unit of the title"),
    "longer_titles": integer("The papers that have it within a longer unit of the title"),
    "units": integer("The papers that have it as a unit of title or abstract"),
}
CONCEPTS = Table(
    "concepts",
    "A concept.",
    concept=integer("Its id, in order of first mention and name"),
    name=text("Its name"),
    variants=texts("Its spellings, the name first"),
    first_year=integer("The year of its birth: of the first paper here that uses it in its main sense"),
    sources=texts("How it was found, such as abbreviation, keyword or term"),
    papers=integer("The papers that mention it, without early namesakes"),
    paper=paper_id("The paper of its birth"),
    sentence=text("The sentence there"),
    short_forms=texts("Its abbreviations"),
    hierarchy=integer("Its hierarchy of containment links, numbered from the largest; null if it has none"),
    depth=integer("Its longest path to a root there"),
    **EVIDENCE,
    already_there=flag("Whether its birth may be only the collection's own beginning"),
    first_mention=integer("The year in which its name first stands, in whatever sense"),
    introduced_by=paper_id("The paper or outside work that its users agree in citing, if there is one"),
    introduced_label=text("How to cite that work"),
    introduced_share=number("The share of its users with a reference list that cite that work"),
)
LINKS = Table(
    "concept_links",
    "A concept that extends another.",
    child=integer("The one that extends"),
    parent=integer("The one that is extended"),
    relation=text("head, modifier or contrast, where one name holds the other; else kind of or builds on"),
    evidence=text("What shows it: containment, name, definition, example or citation"),
    paper=paper_id("The paper or outside work that shows it; for containment, that of the child's birth"),
    sentence=text("The sentence there, if the evidence is one"),
    support=integer("The papers that attest it; for containment, those that mention the child"),
)
CONTAINED = Table(
    "contained",
    "A name that holds another.",
    **{name: LINKS.columns[name] for name in ("child", "parent", "relation")},
)
KIND_OF, BUILDS_ON = "kind of", "builds on"
MENTIONS = Table("mentions", "A paper that mentions a concept.", paper=paper_id("The paper"), concept=CONCEPT)
YEARLY = Table(
    "concept_mentions",
    "A concept in a year in which it is mentioned.",
    concept=CONCEPT,
    year=integer("The year"),
    papers=integer("The papers that mention it"),
)
VINTAGE_CONCEPTS = WorkingTable(
    "vintage_concepts",
    "A concept at a cut-off.",
    cutoff=_CUTOFF,
    **{name: CONCEPTS.columns[name] for name in ("concept", "name", "first_year")},
    today=integer("Today's concept that has the first of its phrases"),
    **{name: CONCEPTS.columns[name] for name in ("sources", "papers", *EVIDENCE)},
)
VINTAGES = (
    VINTAGE_CONCEPTS,
    WorkingTable("vintage_links", "A containment link at a cut-off.", cutoff=_CUTOFF, **CONTAINED.columns),
    WorkingTable("vintage_mentions", "A year's mentions at a cut-off.", cutoff=_CUTOFF, **YEARLY.columns),
)
TABLES = CONCEPTS, LINKS, MENTIONS, YEARLY, *VINTAGES


def containment(links: pl.DataFrame) -> pl.DataFrame:
    """The links in which one name holds the other, as published. Links with no stated relation are such."""
    if "relation" not in links.columns:
        return links
    return links.filter(~pl.col("relation").is_in([KIND_OF, BUILDS_ON], nulls_equal=True))
