"""The tables of concepts, today and as the papers up to earlier years would have given them."""

from themeline.core.tables import Table, WorkingTable, flag, integer, paper_id, text, texts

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
    concept=integer("Its id, in order of first year and name"),
    name=text("Its name"),
    variants=texts("Its spellings, the name first"),
    first_year=integer("The year of its first mention in the collection"),
    sources=texts("How it was found, such as abbreviation, keyword or term"),
    papers=integer("The papers that mention it"),
    paper=paper_id("The paper of its first mention"),
    sentence=text("The sentence there"),
    short_forms=texts("Its abbreviations"),
    hierarchy=integer("Its hierarchy, numbered from the largest; null if it has no link"),
    depth=integer("Its longest path to a root"),
    **EVIDENCE,
    already_there=flag("Whether its birth may be only the collection's own beginning"),
)
LINKS = Table(
    "concept_links",
    "A concept that extends another.",
    child=integer("The one that extends"),
    parent=integer("The one that is extended"),
    relation=text("head, modifier or contrast"),
)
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
    WorkingTable("vintage_links", "A link at a cut-off.", cutoff=_CUTOFF, **LINKS.columns),
    WorkingTable("vintage_mentions", "A year's mentions at a cut-off.", cutoff=_CUTOFF, **YEARLY.columns),
)
TABLES = CONCEPTS, LINKS, MENTIONS, YEARLY, *VINTAGES
