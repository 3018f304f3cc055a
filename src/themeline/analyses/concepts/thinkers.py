"""People whom a field is about, as philosophy is about Kant. Authors and eponyms are no concepts."""

import re
from collections.abc import Iterator, Mapping

from themeline.analyses.concepts.grammar import is_titled
from themeline.analyses.concepts.naming import Phrase
from themeline.text.countries import is_country
from themeline.text.lexicon import Part, listed_part
from themeline.text.words import is_coined, words_of

_REGION = re.compile("(?:north|south)?(?:east|west)?(?:ern)?|central|middle|latin|new|great|greater|sub")


def find_thinkers(known: Mapping[str, Phrase], least: int) -> Iterator[tuple[str, str]]:
    """The keys of their full names and surnames.

    Such a surname stands by itself in titles, and takes the possessive, which a place seldom does.
    """
    for key, phrase in known.items():
        if len(phrase.stems) < 2 or not phrase.name[0].isupper() or not is_titled(phrase):
            continue
        words = words_of(phrase.name)
        if not words[-1].istitle() or any(map(is_coined, words)) or "'" in phrase.name or "’" in phrase.name:
            continue
        if any(word.islower() and len(word) > 3 for word in words):  # more than a "von"
            continue
        if listed_part(words[0].lower()) is Part.GERUND:  # a heading, as "Fostering Collaboration" is
            continue
        given = known.get(phrase.stems[0])
        surname = known.get("".join(phrase.stems[-len(words_of(phrase.name.split()[-1])) :]))
        if surname in (None, phrase) or (given and not given.name[0].isupper()):
            continue
        if surname and surname.name[0].isupper() and _is_subject(surname, least) and not _is_place(phrase):
            yield key, surname.key


def _is_place(phrase: Phrase) -> bool:
    """Whether it is a country, or opens as "East Asia" and "Latin America" do, and no person's name does."""
    first = words_of(phrase.name)[0].lower()
    return is_country(phrase.name) or bool(_REGION.fullmatch(first))


def _is_subject(surname: Phrase, least: int) -> bool:
    uses = surname.uses
    titles = uses.titles + uses.longer_titles
    return titles >= least and 4 * min(titles, uses.closed, 2 * uses.possessive) >= uses.brief
