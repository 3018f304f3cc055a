"""Collections in which it is given who is who."""

import polars as pl
from planted_themes import corpus_of

from themeline.analyses.actors import ACTORS
from themeline.analyses.identities.tables import AFFILIATIONS, AUTHORSHIPS, KNOWN_AUTHORS, PAPER_VENUES


def paper(year, authors=(), places=(), venue=None, cited=None):
    """A place is "Institution/CC". A star before an author or a place marks it for correspondence."""
    return {"year": year, "authors": list(authors), "places": list(places), "venue": venue, "cited": cited}


def counted(papers, citations=(), corpus=None):
    """The actors' tables, and all that they need, for papers in order of year."""
    if corpus is None:
        counts = pl.Series([one["cited"] for one in papers], dtype=pl.Int32)
        titles = [f"Title {number}" for number in range(len(papers))]
        corpus = corpus_of([one["year"] for one in papers], citations, titles, times_cited=counts)
    names = sorted({name.lstrip("*") for one in papers for name in one["authors"]})
    ids = {name: id for id, name in enumerate(names)}
    known = {
        "corpus": corpus,
        "known_authors": KNOWN_AUTHORS.from_rows(
            {"author": id, "name": name, "ids": []} for name, id in ids.items()
        ),
        "authorships": AUTHORSHIPS.from_rows(
            {"paper": at, "position": place, "author": ids[name.lstrip("*")], "corresponding": "*" in name}
            for at, one in enumerate(papers)
            for place, name in enumerate(one["authors"])
        ),
        "affiliations": AFFILIATIONS.from_rows(
            {"paper": at, "institution": place.lstrip("*")[:-3] or None, "country": place[-2:]}
            | {"author": ids[one["authors"][0].lstrip("*")] if one["authors"] else None}
            | {"corresponding": place[0] == "*"}
            for at, one in enumerate(papers)
            for place in one["places"]
        ),
        "paper_venues": PAPER_VENUES.from_rows(
            (at, one["venue"]) for at, one in enumerate(papers) if one["venue"]
        ),
    }
    return known | ACTORS.compute(known, None)
