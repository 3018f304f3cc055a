"""Terms that pass on their score, but read as a fragment, a passing description or another's paraphrase."""

import re
from collections.abc import Callable, Iterator, Mapping

from themeline.analyses.concepts.naming import Phrase
from themeline.analyses.concepts.rewording import NUMBER_WORDS, echoes
from themeline.text.words import CARRIERS, GENERIC, MODIFIERS, is_adjective

_COUNTED = re.compile(rf"(?:{NUMBER_WORDS}|[\d+]+) [a-z]+s$")
# Scores: the lower a term's, the less it takes to leave it out.
_FAINT, _WEAK, _STRONG = 0.45, 0.6, 2.5


def doubtful(
    concepts: Mapping[str, Phrase], scores: Mapping[str, float], least: int, family_of: Callable[[str], str]
) -> Iterator[str]:
    """The keys to leave out, of those with `scores`. `least` papers count as few."""
    echoing = {key for key, other in echoes(concepts) if family_of(key) != family_of(other)}
    for key, score in scores.items():
        phrase, uses = concepts[key], concepts[key].uses
        if len(phrase.stems) == 1:
            continue
        titles = uses.titles + uses.longer_titles
        is_weak, is_untitled = score < _WEAK, 2 * titles <= least
        # "Fold cross-validation" mostly goes on from "ten-".
        is_fragment = uses.continuing > (0.5 if is_weak else 0.7) * uses.brief
        is_echo = key in echoing and ((is_weak and titles <= least) or (is_untitled and score < _STRONG))
        is_count = _COUNTED.match(phrase.name) and phrase.stems[-1] in GENERIC
        is_slight = score < _FAINT and uses.brief < 2 * least
        is_vague = is_weak and _is_description(phrase, is_untitled)
        if is_fragment or is_echo or is_count or is_slight or is_vague:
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
