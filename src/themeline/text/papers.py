"""The tokens of a corpus. Each part is tokenised when first needed, and then kept beside its text."""

from collections.abc import Container

import polars as pl

from themeline.core.corpus import TextPart
from themeline.core.folders import drafted
from themeline.text.scanning import FIELD_END
from themeline.text.tokens import FIELDS, Tokens, tokenise

_OPENING_CHARACTERS = 1500


def tokens_of(part: TextPart) -> Tokens:
    """The tokens of a part's papers, from the disk if any thread, worker or earlier run has made them."""
    path = part.path.parent.with_name("tokens") / f"{part.path.stem}.arrow"
    if path.exists():
        return Tokens.load(path)
    papers = part.read()
    tokens = tokenise(documents(papers), papers["paper"][0] if papers.height else 0)
    with drafted(path) as draft:
        tokens.save(draft)
    return tokens


def documents(papers: pl.DataFrame, fields: Container[int] = FIELDS) -> pl.Series:
    """Each paper's fields as one string, each closed by `FIELD_END`. All but `fields` are blanked out."""
    title, abstract, body = (
        pl.col(name).str.replace_all(FIELD_END, " ", literal=True) for name in ("title", "abstract", "text")
    )
    opening = pl.when(abstract.is_null()).then(body.str.head(_OPENING_CHARACTERS).str.replace(r"\w+$", ""))
    # Authors add glosses in brackets, and lists that no one split.
    keywords = pl.col("keywords").list.join(FIELD_END).str.replace_all(r"[;()\[\]]|, ", FIELD_END)
    texts = (
        text if field in fields else text.str.replace_all("(?s).", " ")
        for field, text in enumerate([title, abstract, opening, body, keywords])
    )
    return papers.select(pl.concat_str(text.fill_null("") + FIELD_END for text in texts)).to_series()
