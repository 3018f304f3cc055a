"""Names that are another with a part cut short: "KK monopole", "e-beam lithography", "super Yang-Mills"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from themeline.analyses.concepts.naming import Phrase
from themeline.analyses.concepts.synonyms import ShortForm, has_acronym
from themeline.text.lexicon import Part, listed_part
from themeline.text.words import GENERIC, is_acronym, is_adjective, key_of, words_of

# Prefixes with a meaning of their own: a "quasi-linear map" is no "quasiconformal linear map".
_HEDGES = ("anti", "pseudo", "quasi", "semi")


def shortenings(
    concepts: Mapping[str, Phrase], short_forms: Iterable[ShortForm]
) -> Iterator[tuple[str, str]]:
    """Pairs of a name and the one concept that it can be short for.

    That both are concepts of one field is the evidence, so a short form need not be clear by itself.
    """
    meanings = {key_of(short.spelling): short.meanings.keys() - {""} for short in short_forms}
    openings = defaultdict(list)
    for phrase in concepts.values():
        for size in range(1, len(phrase.stems)):
            openings[phrase.stems[size:]].append(phrase)
    for key, phrase in concepts.items():
        if len(phrase.stems) > 1:
            fuller = {*_spelled(phrase, meanings), *_opened(phrase, openings[phrase.stems[1:]], meanings)}
            if len(fuller := (fuller & concepts.keys()) - {key}) == 1:
                yield key, fuller.pop()
            if (head := _without_tail(phrase)) and head in concepts:
                yield key, head


def _spelled(phrase: Phrase, meanings: Mapping[str, set[str]]) -> Iterator[str]:
    """The name's key with each meaning of each short form in it, be that an acronym or like "e-beam"."""
    stems, words = phrase.stems, words_of(phrase.name)
    for at, word in enumerate(words) if has_acronym(phrase.name) or len(stems[0]) == 1 else ():
        stop = at + 1 + (len(word) == 1)
        is_short = (
            "".join(words[at + 1 : stop]).islower() if len(word) == 1 else is_acronym(word) and word.isalpha()
        )
        if is_short and stop - at < len(stems):
            for meaning in meanings.get("".join(stems[at:stop]), ()):
                yield "".join([*stems[:at], meaning, *stems[stop:]])


def _opened(phrase: Phrase, others: list[Phrase], meanings: Mapping[str, set[str]]) -> Iterator[str]:
    """Of the `others`, which end as the name does, those whose opening its first word stands for."""
    word, rest = words_of(phrase.name)[0], len(phrase.stems) - 1
    if is_acronym(word) and phrase.stems[0] not in meanings:
        # Initials that no paper defines are safe only for people.
        for other in others:
            opening = words_of(other.name)[:-rest]
            if "".join(each[0] for each in opening) == word and opening[-1].istitle():
                yield other.key
    elif word in ("e", "E"):
        yield from (other.key for other in others if other.stems[:-rest] in (("electronic",), ("electron",)))
    elif (
        len(word) > 3
        and word.islower()
        and word not in _HEDGES
        and listed_part(word) in (None, Part.ADJECTIVE)
    ):
        # A prefix that stands for a whole adjective, before a name that is specific by itself
        for other in others if rest > 1 or not phrase.name.islower() else ():
            full = other.stems[0]
            is_longer = full.startswith(word) and len(full) > len(word) + 4
            if is_longer and len(other.stems) == len(phrase.stems) and is_adjective(full):
                yield other.key


def _without_tail(phrase: Phrase) -> str | None:
    """The key of a name without the generic half of its last word, as in "neural net(work)"."""
    *modifiers, head = phrase.name.split()
    if not modifiers or (modifiers[-1].islower() and not is_adjective(modifiers[-1])):
        return None
    last = key_of(head)
    cuts = (at for at in range(3, len(last) - 2) if last[at:] in GENERIC and last[:at] in GENERIC)
    return next((phrase.key.removesuffix(last[at:]) for at in cuts), None)
