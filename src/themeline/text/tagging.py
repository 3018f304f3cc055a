"""Which words are verbs or adverbs where they stand, going by the lexicon and by their neighbours."""

import numpy as np

from themeline.core.kernels import Flags
from themeline.text.scanning import HYPHEN, SPACE
from themeline.text.tokens import Tokens
from themeline.text.vocabulary import Trait


def verbs_and_adverbs(tokens: Tokens) -> Flags:
    """The words that stand outside noun phrases, besides the stop words.

    Agreement tells most: "yield" is a verb in "methods yield" and "to yield", and a noun in "crop yield".
    """
    have, spaced = tokens.have, tokens.gaps[:-1] == SPACE

    def follows(words: Flags) -> Flags:
        after: Flags = np.roll(words, 1) & spaced
        return after

    def precedes(words: Flags) -> Flags:
        return np.roll(words & (tokens.gaps[:-1] <= HYPHEN), -1)

    function, plural, adverb = have(Trait.FUNCTION), have(Trait.PLURAL), have(Trait.ADVERB)
    participle, gerund = have(Trait.PARTICIPLE), have(Trait.GERUND)
    content = ~function & ~have(Trait.NUMERAL)
    adjective = have(Trait.ADJECTIVE) | participle
    noun = content & ~adjective & ~adverb & ~have(Trait.VERB)
    modifying, determined = precedes(content), follows(have(Trait.DETERMINER))
    # An object comes next, or a subject or an auxiliary came before.
    acting = precedes(have(Trait.DETERMINER)) | follows(have(Trait.BEFORE_VERB))
    acting |= follows(noun & plural)
    acting &= ~determined

    nominal = determined | follows(content & adjective) | follows(have(Trait.PREPOSITION))
    nominal |= follows(noun) & ~plural
    nominal |= follows(noun) & (tokens.punctuated | precedes(have(Trait.OF)))
    found = have(Trait.VERB) & ~nominal
    found |= have(Trait.VERBAL) & acting
    found |= participle & (~modifying | follows(noun) | follows(have(Trait.AUXILIARY)))
    found |= gerund & precedes(content & adjective) & ~determined
    found |= follows(have(Trait.BEFORE_VERB))
    # An adverb belongs to a term only before an adjective, as in "partially observable".
    return found | (adverb & ~precedes(adjective & ~have(Trait.STOP) & ~found))
