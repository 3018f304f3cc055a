"""The tables of the field's history. All are about the themes and areas of the last snapshot."""

from themeline.analyses.themes.tables import ID, LEVEL, THEME
from themeline.core.tables import Table, integer, number, paper_id, text

SHARES = Table(
    "shares",
    "A theme or area of the last snapshot, in a year.",
    level=LEVEL,
    id=ID,
    year=integer("The year"),
    papers=integer("Its papers of that year"),
    share=number("Their share of that year's placed papers"),
)
EMERGENCE = Table(
    "emergence",
    "A theme or area of the last snapshot: its recent trend and its take-off.",
    level=LEVEL,
    id=ID,
    trend=text("emerging, growing, declining, or steady, which is no clear change"),
    earlier_from=integer("The first year of the earlier window"),
    earlier_to=integer("Its last year with papers"),
    recent_from=integer("The first year of the recent window"),
    recent_to=integer("Its last year"),
    papers_before=integer("Its papers of the earlier window"),
    papers=integer("Its papers of the recent window"),
    share_before=number("Its share of the placed papers of the earlier window"),
    share=number("Its share of those of the recent window"),
    ratio=number("The recent share over the earlier, drawn a little towards 1"),
    low=number("The lower end of the ratio's 95% interval"),
    high=number("The upper end"),
    firmness=number("The share of the resamples that find the same rise or fall; default method only"),
    words_ratio=number("As `ratio`, for all the papers that use the first phrase of its automatic label"),
    caveat=text("Null, or a clause that says why a change in its counts makes no trend"),
    took_off=integer("The year from which its share is several times what it was; null if there is none"),
    took_off_low=integer("The earliest year that fits nearly as well"),
    took_off_high=integer("The latest"),
    take_off_firmness=number("The share of the resamples that find the take-off; default method only"),
    take_off_caveat=text("Null, or a clause that says why a rise in its counts makes no take-off"),
    peak=integer("The year of its highest share, allowing for chance"),
)
ORIGINS = Table(
    "origins",
    "An earlier theme on which the early papers of a theme that took off built.",
    theme=THEME,
    origin=integer("The earlier theme's id"),
    share=number(
        "The share of the early papers that have it as their main source, less what their peers' would give"
    ),
    evidence=text("citations, shared references, or text, which shows likeness and not descent"),
    papers=integer("The early papers that draw on it more than on any other theme"),
    early_papers=integer("All the early papers: those of the first two to five years from the take-off"),
)
FOUNDING_WORKS = Table(
    "founding_works",
    "One of the works with which a theme that took off began.",
    theme=THEME,
    kind=text(
        "founding: a work of about that time that its early papers cite much and others little;"
        " outside: an older one of that sort, outside the collection;"
        " first: an early typical paper, where references tell nothing"
    ),
    rank=integer("From 1, within the kind"),
    work=paper_id("The work, in `papers` or in `works`"),
    label=text("A paper's title, or how reference lists write an outside work"),
    year=integer("Its year"),
    doi=text("Its DOI"),
    papers=integer("The theme's early papers that cite it"),
)
EARLY_WARNING = Table(
    "early_warning",
    "An earlier snapshot: what became of the themes that it would have called emerging.",
    year=integer("The snapshot's last year"),
    emerging=integer("The themes that were emerging then"),
    kept_growing=integer("Those of them whose share was higher in the next three years than in the last"),
    others=integer("The other themes"),
    others_grew=integer("Those of them whose share was higher"),
)
SHUFFLED = Table(
    "shuffled",
    "A kind of claim, counted with the true years and with the years dealt out at random among the papers.",
    claim=text("take-offs, or rising or declining themes"),
    found=integer("With the true years"),
    shuffled=number("The mean over the shuffles, with the same themes, and before any further check"),
    shuffles=integer("The number of shuffles"),
)
TABLES = SHARES, EMERGENCE, ORIGINS, FOUNDING_WORKS, EARLY_WARNING, SHUFFLED
