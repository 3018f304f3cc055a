"""The tables of cited works, main paths and co-occurring concepts."""

from themeline.analyses.networks import Network
from themeline.analyses.themes.tables import THEME
from themeline.core.tables import Table, flag, integer, long, number, paper_id, text, texts

MOST_WORKS, MOST_DRAWN, THEME_CONCEPTS = 5000, 60, 10
# Key routes run through so many of the heaviest citations: of the field, and of a theme.
KEY_LINKS, THEME_KEY_LINKS = 20, 10
# By whether a theme is in the upper half by centrality, and by density.
QUADRANTS = {
    (False, True): "niche",
    (True, True): "motor",
    (False, False): "emerging or declining",
    (True, False): "basic",
}

_WORK = paper_id("The work, in `cited_works`")
_OF_THEME = integer("The theme of the last snapshot; null for the whole field")

CITED_WORKS = Table(
    "cited_works",
    f"A work that two papers or more cite: one of the {MOST_WORKS:,} most cited, or one behind a peak.",
    work=paper_id("Its id in `papers` or in `works`"),
    name=text("Its first author and year. Less cited namesakes are told apart by b, c and so on"),
    label=text("The name, and then the title or the source"),
    year=integer("The year of publication"),
    doi=text("Its DOI"),
    inside=flag("Whether it is one of the papers analysed"),
    papers=integer("The papers of the collection that cite it"),
)
CITATION_BURSTS = Table(
    "citation_bursts",
    "A span of years in which a work was cited far more than in its other years, the strongest first.",
    work=_WORK,
    start=integer("The first year"),
    end=integer("The last year"),
    strength=number("Kleinberg's weight: the log-likelihood gained over a steady share"),
    papers=integer("The papers of those years that cite it"),
    share=number("Their share of those years' papers with references"),
    share_otherwise=number("The same share in the other years since its publication"),
)
CITING_YEARS = Table(
    "citing_years",
    "A year in which bursts of citations were sought.",
    year=integer("The year"),
    papers=integer("Its papers with references"),
)
REFERENCE_YEARS = Table(
    "reference_years",
    "A year in which cited works were published, or one between such years.",
    year=integer("The year; null in one last row, for the references with no plausible year"),
    references=long("The references to works of that year, each work once for each paper that cites it"),
    median=number("The median of the references of the five years around it"),
    deviation=number("The references less that median"),
    peak=flag("Whether it is one of the clearest peaks"),
)
PEAK_WORKS = Table(
    "peak_works",
    "One of the most cited works of a year that is a peak.",
    year=integer("The year"),
    work=_WORK,
    share=number("Its share of the references to that year"),
)
COCITATION = Network("cocitation", "A cited work", "cite both")
CLUSTER_THEMES = Table(
    "cocitation_themes",
    "One of the three themes of the last snapshot that cite a cluster of the co-citation map most.",
    cluster=integer("The cluster"),
    theme=THEME,
    share=number("Its share of the citations that the cluster's works have from papers in themes"),
)
OF_CITED_WORKS = (
    CITED_WORKS,
    CITATION_BURSTS,
    CITING_YEARS,
    REFERENCE_YEARS,
    PEAK_WORKS,
    *COCITATION.tables,
    CLUSTER_THEMES,
)

MAIN_PATH = Table(
    "main_path",
    "A citation on the main path, or on a key route, of the field or of a theme.",
    theme=_OF_THEME,
    citing=paper_id("The paper that cites"),
    cited=paper_id("The paper that is cited"),
    weight=number("Its search path count, as a share of all search paths"),
    main=flag("Whether it is on the main path itself: the one with the greatest sum of weights"),
    key=flag(
        f"Whether it is one of the field's {KEY_LINKS} heaviest citations, or a theme's {THEME_KEY_LINKS}"
    ),
)
PATH_PAPERS = Table(
    "main_path_papers",
    "A paper on the main path, or on a key route, of the field or of a theme.",
    theme=_OF_THEME,
    paper=paper_id("The paper"),
    name=text("Its first author and year"),
    year=integer("Its year"),
    step=integer("Its place from 1, by year"),
    lane=integer("0 on the main path; side routes are drawn in lanes from 1"),
    cited=integer("Its citations from the dated papers of the whole collection"),
    drawn=flag(f"False only on routes of over {MOST_DRAWN} papers, of which only the main path is drawn"),
)
PATH_COUNTS = Table(
    "main_path_counts",
    "The citations in which the main path of the field or of a theme was sought.",
    theme=_OF_THEME,
    citations=long("Those among its dated papers"),
    to_later=long("Those of them that were left out because they cite a later year"),
    to_same_year=long("Those that were left out because they cite their own year"),
    log_paths=number("The decimal logarithm of the number of search paths"),
)
OF_MAIN_PATHS = (MAIN_PATH, PATH_PAPERS, PATH_COUNTS)

COOCCURRENCE = Network("cooccurrence", "A concept", "mention both")
STRATEGIC = Table(
    "strategic_diagram",
    "A theme of the last snapshot with enough concepts of its own, in Callon's strategic diagram.",
    theme=THEME,
    concepts=texts(f"Its own concepts, {THEME_CONCEPTS} at most, the most particular first"),
    centrality=number("10 × the sum of the equivalence indices between its concepts and other themes'"),
    density=number("100 × the sum of those among its concepts, over the number of its concepts"),
    centrality_rank=integer("From 1 for the lowest"),
    density_rank=integer("From 1 for the lowest"),
    quadrant=text("The customary name: motor, basic, niche, or emerging or declining"),
)
OF_COWORDS = (*COOCCURRENCE.tables, STRATEGIC)
