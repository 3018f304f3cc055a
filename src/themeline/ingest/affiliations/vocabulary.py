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
_ADJECTIVES = word_set("federal national state autonomous polytechnic technical catholic free central")
_ACRONYMS = word_set(
    "us usa uk usda usgs noaa nasa nih niaid nimh nci va suny cuny mit nyu ucl ucla eth epfl cnrs inra "
    "inrae inria inserm ird cea csic csiro conicet unam kaist riken ibm insead ku tu irccs"
)


@cache
def _forms() -> tuple[dict[str, str], dict[str, list[str]]]:
    """The word that each form stands for, and the noun and adjective that each abbreviation is shown as."""
    words, shown = {}, {}
    for head, forms in entries("words"):
        names = head.split("/")
        words |= {form.rstrip(".").lower(): names[0].lower() for form in (*names, *forms)}
        shown |= {form[:-1]: names for form in forms if form.endswith(".")}
    return words, shown


@lru_cache(maxsize=1 << 16)
def _word(form: str) -> str:
    words = _forms()[0]
    for known in (form, *(form[:length] + "*" for length in range(4, min(len(form), 12) + 1))):
        if known in words:
            return words[known]
    return re.sub(r"(?<=...ol)og(?:y|ical|ie|ia)$|(?<=...)ies$|(?<=\w{4})s$", "", form.lstrip("0"))


def key_of(words: str) -> tuple[str, ...]:
    """A folded name's words that matter, alike whether or not they are abbreviated.

    >>> key_of("natl univ def technol") == key_of("the national university of defense technology")
    True
    """
    return tuple(_word(form) for form in re.sub(r"^u s ", "us ", words).split() if form not in _SMALL)


def is_common(word: str) -> bool:
    """Whether a word of a key is one of the vocabulary's, and so no one's name."""
    return word in _forms()[0]


def is_abbreviated(name: str) -> bool:
    """Whether a name has an abbreviated word."""
    return any(len(word) > 2 and word in _forms()[1] for word in name.lower().replace(".", " ").split())


def readable(name: str) -> str:
    """A name in proper case, with Web of Science's abbreviations written out.

    >>> readable("UNIV FED MINAS GERAIS"), readable("Huazhong Univ Sci & Technol")
    ('Federal University of Minas Gerais', 'Huazhong University of Science & Technology')
    """
    shown, forms = _forms()[1], name.split()
    if len(forms) == 1 and len(name) <= 6:
        return name
    if not is_abbreviated(name):
        return in_proper_case(name, _ACRONYMS)
    lower = [form.lower().rstrip(".") for form in forms]
    keys, has_small_words = [_word(form) for form in lower], not {"of", "de", "di", "for"}.isdisjoint(lower)
    words = in_proper_case(name, _ACRONYMS).split()
    head = next((at for at in reversed(range(len(keys))) if keys[at] in _HEADS), len(keys))
    for at, form in enumerate(lower):
        is_last = at == len(lower) - 1 or (at > head and lower[at + 1] == "&")
        if form in shown and not (len(form) == 1 and (is_last or "&" in lower)):
            words[at] = shown[form][0 if is_last else -1]
    if has_small_words or head >= len(keys) - 1:
        return " ".join(words)
    rest = head + 1
    while keys[head] == "university" and rest < len(keys) - 1 and keys[rest] in _ADJECTIVES:
        words[rest] = keys[rest].title()
        rest += 1
    is_general = keys[head] != "college" and all(is_common(key) or key == "chinese" for key in keys[:head])
    is_linked = (is_general or is_common(keys[rest])) and keys[rest] not in ("hospital", "clinic")
    link = ["for" if keys[head] == "center" else "of"] if is_linked else []
    return " ".join([*words[:head], *words[head + 1 : rest], words[head], *link, *words[rest:]])
