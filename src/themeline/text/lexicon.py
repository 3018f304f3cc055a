"""The usual part of speech of each English word.

The lexicon is that of Brill's tagger (Brill 1992, "A simple rule-based part of speech tagger"), as TextBlob
ships it. It knows newspapers and not science, so it gives a first guess, which a corpus's usage may overrule.
"""

from enum import Enum, auto
from functools import cache
from importlib.metadata import distribution


class Part(Enum):
    """A part of speech."""

    NOUN = auto()
    VERB = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    COMPARATIVE = auto()
    ADVERB = auto()
    OTHER = auto()


_PARTS = {
    tag: part
    for part, tags in {
        Part.NOUN: "NN NNS NNP NNPS FW",
        Part.VERB: "VB VBP VBZ",
        Part.PARTICIPLE: "VBN VBD",
        Part.GERUND: "VBG",
        Part.ADJECTIVE: "JJ",
        Part.COMPARATIVE: "JJR JJS RBR RBS",
        Part.ADVERB: "RB",
    }.items()
    for tag in tags.split()
}


@cache
def _tags() -> dict[str, str]:
    # Importing TextBlob would import all of NLTK, which takes longer than a small study.
    text = distribution("textblob").locate_file("textblob/en/en-lexicon.txt").read_text(encoding="utf-8")
    return dict(line.split()[:2] for line in text.splitlines() if line[:1].isalpha())


def listed_part(word: str) -> Part | None:
    """The usual part of a word as it is written, if the lexicon has it.

    >>> listed_part("propose"), listed_part("autoencoder")
    (<Part.VERB: 2>, None)
    """
    return _PARTS.get(tag, Part.OTHER) if (tag := _tags().get(word)) else None
