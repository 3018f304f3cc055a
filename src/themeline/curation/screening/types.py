"""The databases' types of publication in one small vocabulary."""

import polars as pl

# Each common type, with the names that mean just that, and then those of its special kinds.
_VOCABULARY = {
    "article": (
        "journal article, research article, original article, journal paper, jour, ejour, ar, 期刊论文",
        "article in press, data paper, brief report, case report, case reports, clinical trial, "
        "randomized controlled trial",
    ),
    "review": (
        "review article, literature review, re",
        "systematic review, scoping review, meta analysis, short survey",
    ),
    "conference paper": (
        "proceedings paper, proceeding paper, proceedings article, conference proceedings article, "
        "conference, conference proceeding, proceeding, inproceedings, conference article, "
        "meeting, conf, cpaper, cp",
        "",
    ),
    "meeting abstract": ("conference abstract, abstract, abst", ""),
    "book chapter": ("chapter, book section, book part, incollection, inbook, chap, echap, ch", ""),
    "book": ("ebook, bk", "monograph, edited book, edbook, reference book"),
    "book review": ("", ""),
    "editorial": ("editorial material, ed", ""),
    "letter": ("letter to the editor, le", ""),
    "note": ("", "comment, commentary, article commentary, discussion, news, news item"),
    "preprint": ("posted content", "working paper"),
    "thesis": ("dissertation, dissertation thesis, thes, theses", ""),
    "report": ("rprt, techreport, technical report", ""),
}  # fmt: skip
# PubMed, Crossref and RIS call all that a journal prints an article, so any of these overrules that.
_NO_ARTICLE = ("review", "meeting abstract", "book review", "editorial", "letter", "note")


def _key(name: pl.Expr) -> pl.Expr:
    """A type's name without case, punctuation or plural."""
    return name.str.to_lowercase().str.replace_all(r"[^\p{L}\p{N}]+", "").str.replace(r"(...)s$", "$1")


def _common(special: bool) -> dict[str, str]:
    pairs = [
        (name, common)
        for common, (same, kinds) in _VOCABULARY.items()
        for name in (common, *same.split(", "), *kinds.split(", ") * special)
        if name
    ]
    return dict(
        pl.DataFrame(pairs, ["name", "common"], orient="row").with_columns(_key(pl.col("name"))).rows()
    )


def common_types(stated: pl.Series) -> pl.Series:
    """Each paper's types in the common vocabulary. If it has none of those, the source's own in lower case.

    >>> stated = [["Journal Article", "Review"], ["Article", "Proceedings Paper", "Early Access"], ["Poem"]]
    >>> common_types(pl.Series(stated)).to_list()
    [['review'], ['article', 'conference paper'], ['poem']]
    """
    name, common = pl.element(), pl.col("common")
    # A degree may stand before a thesis.
    key = _key(name.str.replace(r"(?i)^(?:.+ |phd|ma|masters)thesis$", "thesis"))
    mapped = key.replace_strict(_common(special=True), default=None).drop_nulls()
    kept = name.filter((name != "article") | ~name.is_in(_NO_ARTICLE).any())
    frame = stated.to_frame("stated").with_columns(common=pl.col("stated").list.eval(mapped).list.eval(kept))
    own = pl.col("stated").list.eval(name.str.to_lowercase())
    types = pl.when(common.list.len() > 0).then(common).otherwise(own).list.unique().list.sort()
    return frame.select(types).to_series()


def has_type(stated: pl.Series, common: pl.Series, wanted: str) -> tuple[str | None, pl.Series]:
    """The common type that `wanted` names, if any, and whether each paper has that or the very words."""
    key = pl.select(_key(pl.lit(wanted))).item()
    if name := _common(special=False).get(key):
        return name, common.list.contains(name)
    return None, stated.list.eval(_key(pl.element())).list.contains(key)
