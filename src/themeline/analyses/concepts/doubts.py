"""Terms that pass on their score, but read as a fragment, a passing description or another's paraphrase."""

import re
from collections.abc import Callable, Iterator, Mapping

from themeline.analyses.concepts.naming import Phrase
from themeline.analyses.concepts.rewording import doubles, echoes
from themeline.text.words import CARRIERS, GENERIC, MODIFIERS, NUMBER_WORDS, is_adjective

_COUNTED = re.compile(rf"(?:{NUMBER_WORDS}|[\d+]+) [a-z]+s$")
_MEASURED = re.compile(
    rf"non-?(?:zero|trivial|vanishing) |(?:{NUMBER_WORDS}|[\d+]+|\w)[- ](?:dimensional|parameter) [a-z-]+$"
)
_ABSTRACT = re.compile(r"non-[a-z]+|[a-z]+ness")
# Scores: the lower a term's, the less it takes to leave it out.
_FAINT, _WEAK, _FAIR, _STRONG = 0.45, 0.6, 1.2, 2.5


def doubtful(
    concepts: Mapping[str, Phrase],
    known: Mapping[str, Phrase],
    scores: Mapping[str, float],
    least: int,
    family_of: Callable[[str], str],
) -> Iterator[str]:
    """The keys to leave out, of those with `scores`. `least` papers count as few."""
    echoing, doubling = (
        {key for key, other in pairs if family_of(key) != family_of(other)}
        for pairs in (echoes(concepts), doubles(concepts, known))
    )
    for key, score in scores.items():
        phrase, uses = concepts[key], concepts[key].uses
        titles = uses.titles + uses.longer_titles
        if len(phrase.stems) == 1 or (phrase.stems[0] == "non" and " " not in phrase.name):
            # "Finiteness" and "non-triviality" are said of anything.
            if score < _WEAK and 2 * uses.titles <= least and _ABSTRACT.fullmatch(phrase.name):
                yield key
            continue
        is_weak, is_untitled = score < _WEAK, 2 * titles <= least
        # "Fold cross-validation" mostly goes on from "ten-".
        is_fragment = uses.continuing + phrase.cut > (0.5 if is_weak else 0.7) * (uses.brief + phrase.cut)
        is_echo = key in echoing and ((is_weak and titles <= least) or (is_untitled and score < _STRONG))
        is_echo |= key in doubling and titles <= 2 * least and score < _STRONG
        is_count = _COUNTED.match(phrase.name) and phrase.stems[-1] in GENERIC
        is_measure = score < _FAIR and titles <= least and _MEASURED.match(phrase.name)
        is_slight = score < _FAINT and uses.brief < 2 * least
        is_vague = is_weak and _is_description(phrase, is_untitled)
        if is_fragment or is_echo or is_count or is_measure or is_slight or is_vague:
            yield key


def _is_description(phrase: Phrase, is_untitled: bool) -> bool:
    """Whether it has a bland head and is used in passing, as "qualitative behaviour" is."""
    first, head, uses = phrase.stems[0], phrase.stems[-1], phrase.uses
    if not phrase.name.islower() or (head not in GENERIC and head not in CARRIERS):
        return False
    is_loose = is_adjective(first) or first in GENERIC or first in MODIFIERS
    is_passing = 6 * uses.repeats < uses.brief
    if is_untitled:
        return is_loose and (is_passing or head in CARRIERS)
    return is_passing and is_adjective(first) and 8 * (uses.titles + uses.longer_titles) < uses.brief
