"""The words of institutions' names: one form for all their spellings, and a readable one."""

import re
from functools import cache, lru_cache

from themeline.ingest.affiliations.wordlists import entries
from themeline.text.spelling import in_proper_case, word_set

_SMALL = word_set(
    "of the and at for in de del della degli di da do dos das des du der la le les el et y und fur zu "
    "studi inc ltd llc gmbh"
)
_HEADS = word_set("university institute academy school college center museum department ministry")
# In Romance languages, and so in Web of Science, these follow the noun.
_ADJECTIVES = word_set(
    "federal national state autonomous polytechnic technical catholic free central pontifical"
)
# An English reading would garble a name with these.
_FOREIGN = word_set("rech nacl nazl ist invest cient osped hop tecnol super fonct matemat estudios")
_ENDING = re.compile(r"(?<=...ol)og(?:y|ical|ie|ia)$|(?<=....)s$")
_ACRONYMS = word_set(
    "us usa uk usda usgs noaa nasa nih niaid nimh nci va suny cuny mit nyu ucl ucla eth epfl cnrs inra "
    "inrae inria inserm ird cea csic csiro conicet unam kaist riken ibm insead ku tu irccs"
)


@cache
def _forms() -> tuple[dict[str, str], dict[str, list[str]]]:
    """The word that each form stands for, and the noun and adjective that each abbreviation is shown as."""
    words: dict[str, str] = {}
    shown: dict[str, list[str]] = {}
    for head, forms in entries("words"):
        names = head.split("/")
        words |= {form.rstrip(".").lower(): names[0].lower() for form in (*names, *forms)}
        shown |= {form[:-1]: names for form in forms if form.endswith(".")}
    return words, shown


@lru_cache(maxsize=1 << 16)
def _word(form: str) -> str:
    words = _forms()[0]
    if form in words:
        return words[form]
    if stem := _stems().match(form):
        return words[stem[0] + "*"]
    return _ENDING.sub("", form.lstrip("0"))


@cache
def _stems() -> re.Pattern[str]:
    return re.compile("|".join(form[:-1] for form in _forms()[0] if form.endswith("*")))


def key_of(words: str) -> tuple[str, ...]:
    """A folded name's words that matter, alike whether or not they are abbreviated.

    >>> key_of("natl univ def technol") == key_of("the national university of defense technology")
    True
    """
    return tuple([_word(form) for form in words.split() if form not in _SMALL])


def is_common(word: str) -> bool:
    """Whether a word of a key is one of the vocabulary's, and so no one's name."""
    return word in _forms()[0]


def without_acronym(key: tuple[str, ...]) -> tuple[str, ...]:
    """The key without a first or last word that has all the other words' initials.

    >>> without_acronym(key_of("fed univ bahia ufba")), len(without_acronym(key_of("univ paris sud")))
    (('federal', 'university', 'bahia'), 3)
    """
    if len(key) > 2:
        for word, rest in ((key[-1], key[:-1]), (key[0], key[1:])):
            if len(word) <= min(2 * len(rest), 6) and all(other[:1] in word for other in rest):
                return rest
    return key


def is_abbreviated(name: str) -> bool:
    """Whether a name has an abbreviated word."""
    return any(len(word) > 2 for word in _forms()[1].keys() & name.lower().replace(".", " ").split())


def readable(name: str) -> str:
    """A name in proper case, with Web of Science's abbreviations written out.

    >>> readable("UNIV FED MINAS GERAIS"), readable("Huazhong Univ Sci & Technol")
    ('Federal University of Minas Gerais', 'Huazhong University of Science & Technology')
    """
    lower = name.lower().replace(".", "").split()
    if not name.isupper() and not is_abbreviated(name):
        return name
    keys = [_word(form) for form in lower]
    # Capitals with no known word among them may well be an acronym.
    if len(keys) != len(name.split()) or not any(map(is_common, keys)):
        return name
    words, shown = in_proper_case(name, _ACRONYMS).split(), _forms()[1]
    if len(plain := without_acronym(tuple(keys))) < len(keys) and name.isupper():
        at = -1 if plain[0] == keys[0] else 0
        words[at] = words[at].upper()
    heads = [at for at, key in enumerate(keys) if key in _HEADS]
    head = keys.index("university") if "university" in keys else heads[-1] if heads else len(keys)
    if keys[head : head + 2] == ["university", "college"]:
        head += 1
    if not is_abbreviated(name) or ("university" not in keys and not _FOREIGN.isdisjoint(lower)):
        return " ".join(words)
    for at, form in enumerate(lower):
        is_last = at == len(lower) - 1 or (at > head and lower[at + 1] == "&")
        if form in shown and (len(form) > 1 or (at in (0, head + 1) and "&" not in lower and not is_last)):
            words[at] = shown[form][0 if is_last else -1]
    if head >= len(keys) - 1 or not {"of", "de", "di", "for"}.isdisjoint(lower):
        return " ".join(words)
    return re.sub(r"Academy (?:of )?Science\b", "Academy of Sciences", " ".join(_linked(words, keys, head)))


def _linked(words: list[str], keys: list[str], head: int) -> list[str]:
    """The words with the "of" that Web of Science drops, where it is sure to belong after the `head`."""
    rest = head + 1
    while keys[head] == "university" and rest < len(keys) - 1 and keys[rest] in _ADJECTIVES:
        rest += 1
    before = [keys[at].title() if keys[at] in _ADJECTIVES else words[at] for at in range(rest) if at != head]
    is_general = all(is_common(key) or key == "chinese" for key in keys[:head])
    is_linked = is_common(keys[rest]) or (is_general and keys[head] not in ("college", "center"))
    if not is_linked or {"hospital", "center"} & set(keys[rest : rest + 2]):
        return [*before, words[head], *words[rest:]]
    return [*before, words[head], "for" if keys[head] == "center" else "of", *words[rest:]]
