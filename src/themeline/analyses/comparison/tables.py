"""The tables of a comparison, which are empty without --group."""

from themeline.analyses.themes.tables import ID, LEVEL
from themeline.core.tables import Table, integer, number, paper_id, text

# The largest groups are compared: so many, of so many papers or more.
MOST_GROUPS, LEAST_PAPERS = 12, 10
# The least and the most of so many random sets span 95% of all such sets.
DRAWS = 39

_GROUP = integer("The group's id")
SUMMARY = Table(
    "group_summary",
    "The one row on how papers were grouped. Like all `group` tables, it is empty without `--group`.",
    by=text("country, venue, file, folder, or `the column “…”`"),
    groups=integer("All groups, of which the largest are compared"),
    papers=integer("The papers of the last snapshot"),
    grouped=integer("Those that are in any group"),
    in_several=integer("Those that are in more than one"),
)
GROUPS = Table(
    "groups",
    "A group that is compared.",
    group=integer("Its id, from the largest down"),
    name=text("Its name"),
    code=text("What stands for it where there is little room: a country's code, a short name, or a letter"),
    papers=integer("Its papers in the last snapshot"),
    placed=integer("Those that are in a theme"),
    first_year=integer("The year of its first paper"),
    last_year=integer("The year of its last"),
)
PAPERS = Table(
    "group_papers", "A paper of a group that is compared.", group=_GROUP, paper=paper_id("The paper")
)
STRENGTHS = Table(
    "group_strengths",
    "A group in a theme or an area of the last snapshot.",
    level=LEVEL,
    id=ID,
    group=_GROUP,
    papers=integer("The group's papers in it"),
    labs=integer("The labs that wrote them"),
    expected=number("The papers that it would have, given its share of each year's papers"),
    ratio=number("papers over expected; null if it has none or all of the papers of the theme's years"),
    low=number("The low end of its 95% interval"),
    high=number("The high end"),
    p=number("The p-value of no difference"),
    verdict=text("strong, weak or absent, allowing for the search; else null"),
)
ARRIVALS = Table(
    "group_arrivals",
    "A group in a theme or an area in which it has enough papers to be timed.",
    level=LEVEL,
    id=ID,
    group=_GROUP,
    until=integer("The last of the theme's opening years, by which it had a quarter of its papers"),
    opening=integer("The group's papers in it in those years"),
    expected_opening=number("Those that its share of each year's papers would give it"),
    later=integer("Its papers in it afterwards"),
    expected_later=number("Likewise"),
    ratio=number("How many times as strong it was in the opening years as later, each lab counted once"),
    low=number("The low end of its 95% interval"),
    high=number("The high end"),
    p=number("The p-value of no difference"),
    verdict=text("early or late, allowing for the search; else null"),
)
GROWTH = Table(
    "group_growth",
    "A measure of the hierarchy of the concepts that a group's papers had mentioned by a year.",
    group=_GROUP,
    measure=text(
        "concepts; born, those first used in its papers; links of containment; "
        "or, for the last year, the size of the largest hierarchy"
    ),
    year=integer("The year"),
    value=integer("The group's own"),
    expected=number("The mean of random sets of as many papers, matched by year and by wealth of concepts"),
    low=integer("The least of those sets; 95% of such sets lie between this and the most"),
    high=integer("The most"),
)
TABLES = SUMMARY, GROUPS, PAPERS, STRENGTHS, ARRIVALS, GROWTH
