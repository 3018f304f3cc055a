"""The tables of who wrote the papers, and where. An actor is an author, institution, country or venue."""

from themeline.analyses.networks import Network
from themeline.analyses.themes.tables import THEME
from themeline.core.tables import (
    Column,
    Table,
    WorkingTable,
    flag,
    integer,
    long,
    number,
    paper_id,
    text,
    texts,
)

# Each kind of actor, with the name of its table and the column there by which other tables know it.
KINDS = {
    "author": ("authors", "author"),
    "institution": ("institutions", "name"),
    "country": ("countries", "country"),
    "venue": ("venues", "name"),
}
# A paper with more authors is in no network.
LARGEST_TEAM = 100

_KIND = text("author, institution, country or venue")
_ACTOR = text("An author's id, a country's code, or an institution's or venue's name")
_NAME = text("Its name")
_YEARS = {"first_year": integer("The year of its first paper"), "last_year": integer("That of its last")}
_IMPACT = {
    "citations": long("The sum of its papers' `times_cited`; null if none has one"),
    "mean_citations": number("Their mean"),
    "normalised_citations": number("The mean of each paper's `times_cited` over the mean of its year here"),
    "h_index": integer("The largest h such that h of its papers here have a `times_cited` of h or more"),
    "g_index": integer("The largest g such that g of its papers here have g² citations between them"),
    "local_citations": long("Its papers' citations from within the collection"),
}


def _shared(others: str) -> dict[str, Column]:
    return {
        "papers": integer("Its papers, each counted whole and once"),
        "fractional": number(f"The same, where a paper with k {others} counts 1 / k"),
        "corresponding": integer("The papers on which it is marked for correspondence"),
    }


AUTHORS = Table(
    "authors",
    "An author, those with most papers first.",
    author=integer("The id in `authorships`"),
    name=text("As `Surname, Given`. Namesakes are told apart in brackets"),
    **_shared("authors"),
    first_authored=integer("The papers on which it is named first"),
    **_IMPACT,
    **_YEARS,
    institution=text("The institution on most of its papers, or of those the latest"),
    country=text("Likewise the country"),
    ids=texts("Its ORCID and the databases' ids"),
)
INSTITUTIONS = Table(
    "institutions",
    "An institution, those with most papers first.",
    name=_NAME,
    country=text("The country on most of its papers"),
    **_shared("institutions"),
    **_IMPACT,
    **_YEARS,
)
COUNTRIES = Table(
    "countries",
    "A country or territory, those with most papers first.",
    country=text("Its two-letter code in ISO 3166"),
    name=_NAME,
    **_shared("countries"),
    single_country=integer("Those of `corresponding` that have no other country (SCP)"),
    multi_country=integer("Those that have another (MCP)"),
    international=integer("Those of `papers` that have another country"),
    **_IMPACT,
    **_YEARS,
)
VENUES = Table(
    "venues",
    "A journal, conference or book, those with most papers first.",
    name=_NAME,
    papers=integer("Its papers"),
    zone=integer("Its Bradford zone, from 1 for the core to 3; null if the venues make no three zones"),
    **_IMPACT,
    **_YEARS,
)
CREDITS = Table(
    "credits",
    "An author, institution, country or venue of a paper. Their tables are sums of these rows.",
    kind=_KIND,
    actor=_ACTOR,
    paper=paper_id("The paper"),
    fraction=number("1 / k, where the paper has k of this kind"),
    corresponding=flag("Whether it is marked for correspondence"),
)
ACTOR_NAMES = WorkingTable("actor_names", "An actor.", kind=_KIND, actor=_ACTOR, name=_NAME)
ACTOR_YEARS = Table(
    "actor_years",
    "One of the 15 authors, institutions, countries or venues with most papers, in a year.",
    kind=_KIND,
    actor=_ACTOR,
    name=_NAME,
    year=integer("The year"),
    papers=integer("Its papers of that year"),
)
MAIN_FIGURES = Table(
    "main_figures",
    "The collection as a whole, without the papers that are set aside.",
    papers=integer("The papers"),
    first_year=integer("The year of the first"),
    last_year=integer("That of the last"),
    mean_year=number("Their mean year"),
    growth_until=integer("The last year that looks complete, at which both rates of growth end"),
    annual_growth=number("The compound yearly rate from the first year's papers to that year's"),
    fitted_growth=number("The yearly rate of the exponential that fits all those years best"),
    authors=integer("Distinct authors"),
    institutions=integer("Distinct institutions"),
    countries=integer("Distinct countries"),
    venues=integer("Distinct venues"),
    keywords=integer("Distinct authors' keywords, letter case aside"),
    index_terms=integer("Distinct index terms, letter case aside"),
    references=long("The works that each paper cites, summed"),
    cited_works=long("Distinct cited works, inside the collection or not"),
    authorships=long("The authors of each paper, summed"),
    authors_per_paper=number("Their mean, among the papers with authors"),
    single_authored=integer("Papers with one author"),
    sole_authors=integer("Their distinct authors"),
    large_teams=integer(f"Papers with over {LARGEST_TEAM} authors, which are in no network"),
    international=integer("Papers with two countries or more"),
    citations=long("The sum of `times_cited`"),
    mean_citations=number("Its mean, among the papers that have one"),
    median_citations=number("Its median"),
    h_index=integer("The h-index of the whole collection"),
    local_citations=long("Citations within the collection"),
    with_year=integer("Papers with a year"),
    with_times_cited=integer("Papers with the database's citation count"),
    with_author=integer("Papers with an author"),
    with_institution=integer("Papers with an institution"),
    with_country=integer("Papers with a country"),
    with_venue=integer("Papers with a venue"),
    with_corresponding_author=integer("Papers with a corresponding author"),
    with_corresponding_institution=integer("Papers with an institution for correspondence"),
    with_corresponding_country=integer("Papers with a country for correspondence"),
)
PAPER_TYPES = Table(
    "paper_types",
    "A type of publication. A paper with several counts under each.",
    type=text("As the source words it, in lower case"),
    papers=integer("Its papers"),
)
YEARLY_OUTPUT = Table(
    "yearly_output",
    "A year that has papers.",
    year=integer("The year"),
    papers=integer("Its papers"),
    with_times_cited=integer("Those that have the database's citation count"),
    citations=long("The sum of their `times_cited`, whenever the citing was done"),
    mean_citations=number("Its mean, by which citations are normalised"),
    local_citations=long("Its papers' citations from within the collection"),
    with_country=integer("Its papers with a country"),
    international=integer("Those with two or more"),
)
MOST_CITED = Table(
    "most_cited_papers",
    "One of the 100 most cited papers: by `times_cited`, or within the collection if no paper has that.",
    rank=integer("From 1"),
    paper=paper_id("The paper"),
    first_author=text("Its first author, as the record writes the name"),
    year=integer("Its year"),
    title=text("Its title"),
    venue=text("Its venue"),
    doi=text("Its DOI"),
    times_cited=integer("The database's count"),
    normalised_citations=number("That, over the mean of its year here"),
    local_citations=integer("Its citations from within the collection"),
)
BRADFORD_ZONES = Table(
    "bradford_zones",
    "One of three groups of venues, in order of size, that have about a third of the papers each.",
    zone=integer("From 1 for the core"),
    venues=integer("Its venues"),
    papers=integer("Their papers"),
    multiplier=number("Its venues over those of the zone before"),
)
LAWS = Table(
    "laws",
    "A power law fitted to the papers of all authors (Lotka's) or of all venues (Bradford's).",
    kind=text("author or venue"),
    sample=integer("How many there are"),
    exponent=number("The most likely α, where those with x papers are in proportion to 1 / x^α"),
    low=number("The lower end of its 95% interval"),
    high=number("The upper end"),
    distance=number("The largest gap between the observed and the fitted cumulative shares"),
    chi_square=number("Pearson's statistic of the fit; null if there are too few to test it"),
    freedom=integer("Its degrees of freedom"),
    p=number("Its p-value. Under 0.05, the counts depart from the power law"),
    classic_p=number("The p-value of the same test for α = 2, which is the law as first stated"),
)
PRODUCTIVITY = Table(
    "productivity",
    "The authors, or the venues, that have a certain number of papers.",
    kind=text("author or venue"),
    papers=integer("The number of papers"),
    observed=integer("How many have just so many"),
    fitted=number("How many the fitted law gives; null if none was fitted"),
    classic=number("How many α = 2 gives"),
)
NETWORKS = {
    "author": Network("coauthor", "An author", "they wrote together"),
    "institution": Network("institution", "An institution", "name both"),
    "country": Network("country", "A country", "name both"),
}
TABLES = (
    MAIN_FIGURES, PAPER_TYPES, YEARLY_OUTPUT, MOST_CITED, AUTHORS, INSTITUTIONS, COUNTRIES, VENUES, CREDITS,
    ACTOR_NAMES, ACTOR_YEARS, BRADFORD_ZONES, LAWS, PRODUCTIVITY,
    *(table for network in NETWORKS.values() for table in network.tables),
)  # fmt: skip

THEME_LEADERS = Table(
    "theme_leaders",
    "An author, institution, country or venue that has most of a theme's papers, in the last snapshot.",
    theme=THEME,
    role=text(
        "all: among all its papers; recent: in the recent window; early: in the early years of a theme that"
        " took off; founding: an author of a founding paper"
    ),
    kind=_KIND,
    rank=integer("From 1. Those with as many papers share a rank"),
    actor=_ACTOR,
    name=_NAME,
    first_year=integer("The first of the years that are counted; null for all and founding"),
    last_year=integer("The last"),
    papers=integer("Its papers among those"),
    out_of=integer("All those that name an actor of this kind"),
)
ARRIVALS = Table(
    "arrivals",
    "A country or venue that was tested for coming early or late to a theme that took off.",
    theme=THEME,
    kind=text("country or venue"),
    actor=_ACTOR,
    name=_NAME,
    arrival=text("early, late, or null where there is no telling"),
    until=integer("The last of the theme's opening years"),
    opening=integer("Its papers in the theme up to then"),
    expected_opening=number("Those that its share of the whole collection in each year would give it"),
    later=integer("Its papers in the theme after that"),
    expected_later=number("Those that its share would give it"),
    ratio=number("How many times as strong it was in the opening years as later, each lab counted once"),
    low=number("The lower end of the ratio's 95% interval"),
    high=number("The upper end"),
    p=number("The p-value of no difference, before allowing for the other tests"),
)
