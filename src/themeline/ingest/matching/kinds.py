"""Which records are no research, and which are preprints."""

import polars as pl

# The reasons for which a paper is set aside, as a sentence counts them.
# Where its records give several, the first counts.
NOUNS = {
    "retraction notice": ("retraction notice", "retraction notices"),
    "correction": ("correction", "corrections"),
    "expression of concern": ("expression of concern", "expressions of concern"),
    "retracted": ("retracted or withdrawn paper", "retracted or withdrawn papers"),
    "paratext": (
        "item of paratext (a cover, an index or the like)",
        "items of paratext (covers, indexes and the like)",
    ),
}
REASONS = pl.Enum(list(NOUNS))
# A notice often has the title and the authors of the paper that it is about.
IS_NOTICE = pl.col("excluded").is_in(["retraction notice", "correction", "expression of concern"])

# Publication types as the databases call them, in lower case and without punctuation.
_TYPES = {
    "retraction notice": (
        "retraction", "retraction notice", "retraction of publication", "partial retraction",
        "item withdrawal", "withdrawal", "removal",
    ),
    "correction": ("correction", "correction addition", "erratum", "published erratum", "corrigendum"),
    "expression of concern": ("expression of concern",),
    "retracted": ("retracted", "retracted publication", "withdrawn publication", "tombstone"),
    "paratext": (
        "paratext", "conference review", "journal issue", "journal volume", "peer review",
        "supplementary materials",
    ),
}  # fmt: skip
_PARATEXT = (
    r"(?:front|back) ?matter|(?:(?:inside |outside )?(?:front|back) )?cover(?: page| image| art)?|masthead|"
    r"(?:table of |volume )?contents(?: list)?|(?:author |subject |keyword |volume )?index|"
    r"(?:half[ -])?title pages?|copyright (?:page|notice)|issue information.*|publication information|"
    r"editorial board(?: members)?|(?:program(?:me)?|organi[sz]ing|conference) committees?|"
    r"list of (?:reviewers|contributors)|acknowledge?ments? (?:of|to) (?:reviewers|referees)(?: .*)?|"
    r"(?:instructions|information|guide) (?:for|to) authors|call for papers(?::.*)?"
)
# What follows the word in a notice, but not in "Correction to scaling" or "Errata in medical journals".
_ABOUT = r"""(?: ?:| [-–—] | (?:to|for|of|on)(?: ?:| ["“‘'`«])|\.?$)"""
# Some databases call every record an article, so these count whatever the type.
_TITLES = {
    "retraction notice": (
        rf"^(?:retraction (?:note|notice|statement)|(?:notice|statement) of retraction){_ABOUT}|"
        r"^retraction (?:note|notice) (?:to|for) |^撤稿声明|\(retraction of vol"
    ),
    "correction": (
        rf"^(?:(?:author|publisher)(?:['’]s)? )?(?:correction|erratum|errata|corrigend(?:um|a)){_ABOUT}|"
        r"^(?:erratum|errata|corrigend(?:um|a)) (?:to|for) |: ?(?:erratum|errata|corrigend(?:um|a))\.?$|"
        r"\(vol [0-9]+, [^()]*[0-9]{4}\)$"
    ),
    "expression of concern": rf"^(?:editorial )?expression of concern{_ABOUT}",
    "retracted": (
        r"^(?:retracted(?: article| chapter)?|withdrawn|被撤回的出版物) ?:|^\[(?:retracted|withdrawn)\]|"
        r"\((?:retracted|withdrawn) (?:article|publication)[^()]*\)$"
    ),
    "paratext": rf"^\[?(?:{_PARATEXT})\]?\.?$",
}

# arXiv, bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, ChemRxiv, TechRxiv, Authorea, the OSF's
# servers, JMIR's preprints, NBER's working papers, Zenodo and Figshare.
_PREPRINT_DOI = (
    r"^10\.(?:48550/|1101/[0-9]|2139/ssrn|21203/rs|20944/|26434/|36227/|22541/|[0-9]+/osf\.io|"
    r"2196/preprints|3386/w|5281/zenodo|6084/m9)"
)
_PREPRINT_SERVER = r"rxiv\b|^(?:ssrn|research square|zenodo|repec|doaj)\b|\bpreprints?\b|^corr$"


def kinds(records: pl.DataFrame) -> pl.DataFrame:
    """For each record the reason why it is `excluded`, if there is one, and whether it is a `preprint`.

    >>> titles = ["Erratum to Newts", "Correction to scaling in newts", "Newts"]
    >>> records = pl.DataFrame({"title": titles, "types": [["Article"], None, ["Retracted Publication"]]})
    >>> kinds(records.with_columns(doi=None, venue=None, abstract=None))["excluded"].to_list()
    ['correction', None, 'retracted']
    """
    types = pl.col("types").list.eval(pl.element().str.to_lowercase().str.replace_all(r"[^a-z]+", " "))
    lower = pl.col("title", "venue", "doi").cast(pl.String).str.to_lowercase()
    title = pl.col("title")

    def typed(names: tuple[str, ...]) -> pl.Expr:
        return pl.col("types").list.eval(pl.element().is_in(names)).list.any()

    signs = {reason: typed(_TYPES[reason]) | title.str.contains(_TITLES[reason]) for reason in _TYPES}
    # An article on the subject may be called "Retraction: ..." too.
    undescribed = pl.col("types").is_null() | pl.col("abstract").is_null()
    signs["retraction notice"] |= undescribed & title.str.contains(rf"^retraction{_ABOUT}")
    preprint = (
        typed(("preprint", "posted content", "working paper"))
        | pl.col("doi").str.contains(_PREPRINT_DOI)
        | pl.col("venue").str.contains(_PREPRINT_SERVER)
    )
    reasons = (pl.when(signs[reason]).then(pl.lit(reason, REASONS)) for reason in REASONS.categories)
    return records.with_columns(types, lower).select(
        excluded=pl.coalesce(reasons), preprint=preprint.fill_null(False)
    )
