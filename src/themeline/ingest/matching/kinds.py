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
_COVER = r"(?:(?:inside|outside|front|back) )+cover|cover (?:page|image|art|picture|feature)"
_PARATEXT = (
    rf"(?:(?:front|back) ?matter|cover|{_COVER}|masthead|(?:issue|publication) information|"
    r"(?:table of |volume )?contents(?: list)?|(?:author |subject |keyword |volume )?index|"
    r"(?:half[ -])?title pages?|copyright (?:page|notice)|list of (?:reviewers|contributors)|"
    r"editorial board(?: members)?|(?:program(?:me)?|organi[sz]ing|conference) committees?|"
    r"acknowledge?ments? (?:of|to) (?:the )?(?:reviewers|referees)(?:[^:]* [0-9]{4})?|"
    r"(?:instructions|information|guide) (?:for|to) authors|call for papers)"
)
# How a notice names its paper. In `Correction of "gummy smile" with toxin` the sentence goes on.
_NAMING = (
    r""" (?:to ["“‘'`«]|(?:to|for|of|on)"""
    r"""(?: ?:| ["“‘'`«].*["”’'»](?:\.?$| ?[\[(])| [^:]{2,25} et al\.?(?:,| \(|$)))"""
)
# What follows the word in a notice, but not in "Correction to scaling" or "Errata in medical journals".
_ABOUT = rf"(?: ?:|\. | [-–—] |\.?$|{_NAMING})"
# Some databases call every record an article, so these count whatever the type.
_TITLES = {
    "retraction notice": (
        rf"^(?:(?:retraction|withdrawal|removal) (?:note|notice|statement)|statement of retraction){_ABOUT}|"
        rf"^retraction{_NAMING}|^retraction (?:note|notice) (?:to|for) |"
        r"^notice of (?:retraction\b|removal:)|^撤稿声明|\(retraction of vol"
    ),
    "correction": (
        rf"^(?:(?:author|publisher)(?:['’]s)? )?(?:correction|erratum|corrigend(?:um|a)){_ABOUT}|"
        r"^(?:erratum|errata|corrigend(?:um|a)) (?:to|for|regarding)\b|(?:^|: ?)errata\.?$|"
        r": ?(?:erratum|corrigend(?:um|a)|correction to [^:]* \([0-9]{4}\))\.?$|"
        r"\(vol [0-9]+, [^()]*[0-9]{4}\)$"
    ),
    "expression of concern": rf"^(?:editorial )?expression of concern{_ABOUT}",
    "retracted": (
        r"^(?:retracted(?: article| chapter)?|(?-i:WITHDRAWN|REMOVED)|被撤回的出版物) ?:|"
        r"^\[(?:retracted|withdrawn)\]|"
        r"[(\[](?:retracted|withdrawn)(?: (?:article|publication)[^()]*)?[)\]]\.?$"
    ),
    "paratext": (
        rf"^\[?{_PARATEXT}(?:(?: and | ?/ ?){_PARATEXT})?"
        r"(?:,? (?:to |for |of )?vol(?:ume|\.) [0-9].*)?\]?\.?$|"
        rf"^(?:{_COVER}|issue information) ?[:(–—-]|^additional file [0-9]+(?::| of )"
    ),
}
# Research has such titles too, so they do not count against a record with a type and an abstract.
_DOUBTFUL_TITLES = {
    "retraction notice": rf"^retraction{_ABOUT}",
    "correction": rf"^errata{_ABOUT}|^corrections\.?$",
    "retracted": r"^withdrawn ?:",
    "paratext": r"^call for papers:",
}

# arXiv, bioRxiv and medRxiv, SSRN, Research Square, Preprints.org, ChemRxiv, TechRxiv, Authorea, the OSF's
# servers, JMIR's preprints, NBER's working papers, Zenodo and Figshare.
_PREPRINT_DOI = (
    r"^10\.(?:48550/|1101/[0-9]|2139/ssrn|21203/rs|20944/|26434/|36227/|22541/|[0-9]+/osf\.io|"
    r"2196/preprints|3386/w|5281/zenodo|6084/m9)"
)
# These list published articles too. Only a record without a DOI is taken for a copy or a working paper.
DIRECTORY = r"^(?:repec|doaj)\b"
_PREPRINT_SERVER = r"rxiv\b|^(?:ssrn|research square|zenodo)\b|\bpreprints?\b|^corr$"


def kinds(records: pl.DataFrame) -> pl.DataFrame:
    """For each record the reason why it is `excluded`, if there is one, and whether it is a `preprint`.

    Its `standing` among a paper's versions is 0 if it is published, 1 for a preprint, and 2 if withdrawn.

    >>> titles = ["Erratum to Newts", "Correction to scaling in newts", "Newts"]
    >>> records = pl.DataFrame({"title": titles, "types": [["Article"], None, ["Retracted Publication"]]})
    >>> kinds(records.with_columns(doi=None, venue=None, abstract=None))["excluded"].to_list()
    ['correction', None, 'retracted']
    """
    types = pl.col("types").list.eval(pl.element().str.to_lowercase().str.replace_all(r"[^a-z]+", " "))
    lower = pl.col("venue", "doi").cast(pl.String).str.to_lowercase()

    def titled(pattern: str) -> pl.Expr:
        return pl.col("title").cast(pl.String).str.contains(f"(?i){pattern}")

    def typed(names: tuple[str, ...]) -> pl.Expr:
        return pl.col("types").list.eval(pl.element().is_in(names)).list.any()

    signs = {reason: typed(_TYPES[reason]) | titled(_TITLES[reason]) for reason in _TYPES}
    for reason, pattern in _DOUBTFUL_TITLES.items():
        signs[reason] |= (pl.col("types").is_null() | pl.col("abstract").is_null()) & titled(pattern)
    withdrawn = typed(("withdrawn publication",)) | titled(r"^(?:withdrawn|removed) ?:|[(\[]withdrawn")
    preprint = (
        typed(("preprint", "posted content", "working paper"))
        | pl.col("doi").str.contains(_PREPRINT_DOI)
        | pl.col("venue").str.contains(_PREPRINT_SERVER)
        | pl.col("venue").str.contains(DIRECTORY) & pl.col("doi").is_null()
    ).fill_null(False)
    reasons = (pl.when(signs[reason]).then(pl.lit(reason, REASONS)) for reason in REASONS.categories)
    return records.with_columns(types, lower).select(
        excluded=pl.coalesce(reasons),
        preprint=preprint,
        standing=pl.when(withdrawn & signs["retracted"]).then(2).otherwise(preprint).cast(pl.Int8),
    )
