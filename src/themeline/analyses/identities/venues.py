"""One name for each journal or conference series."""

import re
from collections import Counter, defaultdict

import polars as pl

from themeline.text.spelling import folded, in_proper_case, word_set

_SMALL = word_set("the of and for in on de la del et und fur")
_MOST_COMPARED = 100
_MEETING = r"(?i)\b(?:conf|conference|symposium|symp|workshops?|congress|meeting|colloquium|convention)\b"
_ORDINAL = (
    r"(?:(?:twenty|thirty|forty|fifty)[ -])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|"
    r"twelf|[a-z]+teen|[a-z]+tie)th)"
)
# What tells one year's meeting from the next.
_EDITION = (
    rf"(?i)\([^()]*\)|\b(?:vols?|pts?)\b.*$|\b(?:19|20)\d\d\b|\b\d+ ?(?:st|nd|rd|th)\b|\b{_ORDINAL}\b|"
    r"['’]\d\d\b|\b(?:conference )?proceedings(?: of(?: the)?)?\b"
)
# A publisher's series, such as AIP Conference Proceedings.
_SERIES = r"^[A-Z]+ (?i:(?:conference|workshop) proceedings)$"
# Scopus puts a meeting's acronym now before its name, and now after it.
_TAG = r"^\w*[A-Z]\w*[A-Z]\w* - ((?:\S+ ){3})|(\p{Ll}), \w*[A-Z]\w*[A-Z]\w*$"
_PUBLISHED_AT = r"(?i)-(?:basel|london|amsterdam|berlin|paris|new york|oxford|us|uk)$"
_SUBTITLE = r"(?i)-(?:an? |the )?(?:international )?journal (?:of|for|on)\b.*$"
_LOWER = word_set("with from into over pour voor para delle della degli dell sobre avec dans")
# Journals that no rule would write as they write themselves.
_OWN_CASE = {"plos one": "PLOS ONE", "peerj": "PeerJ", "elife": "eLife", "neuroimage": "NeuroImage"}
_ACRONYMS = word_set(
    "ieee acm iet iee ieice siam plos ices jama aip spie ifac ifmbe mis embs embc eeg usa us uk "
    "ai it ict gis jmir sti acs aiaa asme asce isprs oecd hiv aids dna rna eu ii iii iv ieej sae"
)


def unified_venues(venues: pl.Series) -> dict[str, str]:
    """The name for each spelling.

    Letter case, punctuation, small words and a place in brackets make no difference, nor does a meeting's
    year or number. An abbreviated title goes to the only full one whose words it shortens.

    >>> unified_venues(pl.Series(["J Appl Ecol", "THE JOURNAL OF APPLIED ECOLOGY"]))["J Appl Ecol"]
    'The Journal of Applied Ecology'
    """
    venue = pl.col("venue")
    series = venue.str.replace_all(_EDITION, " ").str.replace_all(r"\s+", " ").str.replace_all(" ,", ",")
    plain = venue.str.replace(r" : (?:[a-z].*|[A-Z]+|(?i:official|journal)\b.*)$| = .*$", "")
    is_meeting = venue.str.contains(_MEETING) & ~venue.str.contains(_SERIES)
    title = pl.when(is_meeting).then(series.str.strip_chars(" ,-:/.")).otherwise(plain)
    # "(Basel)" tells where it is published, but "(Series B)" which journal it is.
    place = venue.str.extract(r"\(([^()]*)\)")
    is_section = place.str.contains(r"(?i)\b(?:series|ser|part|section|edition|ed|supplement)\b|^.$")
    is_section |= venue.str.contains(r"(?i)^(?:proceedings|journal|bulletin|transactions|annals|reports?) \(")
    bare = title.str.replace_all(r" ?\([^()]*\)", "").str.replace(_PUBLISHED_AT, "")
    title = pl.when(is_section).then(title).otherwise(bare).str.replace(r"(\w{7})\.$", "$1")
    rows = venues.drop_nulls().rename("venue").value_counts().sort("venue").with_columns(title=title)
    # Web of Science writes "OMEGA-INTERNATIONAL JOURNAL OF…" where others have "Omega".
    title = pl.col("title")
    short = folded(title.str.replace(_SUBTITLE, ""))
    words = folded(pl.when(is_meeting).then(title.str.replace_all(_TAG, "$1$2")).otherwise(title))
    rows = rows.with_columns(words=pl.when(short.is_in(words.implode())).then(short).otherwise(words))
    keys = {}
    titles: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    spelled: set[str] = set()
    for spelling, count, name, words in rows.iter_rows():
        every = words.split()
        keys[spelling] = key = tuple(word for word in every if word not in _SMALL) or (spelling,)
        titles[key][name or spelling] += count
        if len(key) < len(every) - every.count("and"):
            spelled.update(word for word in key if len(word) > 1)
    full = _expansions(list(titles), spelled)
    # Unless a source writes its titles in capitals, a short word in them is an acronym, such as CHI.
    shouts = any(name.isupper() and re.search(r"\w{6}|\bOF\b", name) for name in keys)
    names = {key: _best(counts, shouts) for key, counts in titles.items() if key not in full}
    return {spelling: names[full.get(key, key)] for spelling, key in keys.items()}


def _expansions(keys: list[tuple[str, ...]], spelled: set[str]) -> dict[tuple[str, ...], tuple[str, ...]]:
    by_initials = defaultdict(list)
    for key in keys:
        if len(key) > 1:
            by_initials["".join(word[0] if word.isalpha() else word for word in key)].append(key)
    full = {}
    for alike in by_initials.values():
        for key in alike:
            if len(alike) <= _MOST_COMPARED and not spelled.issuperset(key):
                longer = [other for other in alike if other != key and _shortens(key, other, spelled)]
                if len(longer) == 1:
                    full[key] = longer[0]
    return {key: other for key, other in full.items() if other not in full}


def _shortens(short: tuple[str, ...], long: tuple[str, ...], spelled: set[str]) -> bool:
    is_cut = False
    for one, other in zip(short, long, strict=True):
        if one == other:
            continue
        if (one, other) != ("natl", "national") and not other.startswith(one):
            return False
        # A lone letter names a section, and a word with another ending is another word.
        if len(one) == 1 and other not in ("journal", "transactions", "proceedings", "zeitschrift"):
            return False
        is_cut |= one not in spelled and not re.fullmatch("s|es|e|er|al|ing|ation", other[len(one) :])
    return is_cut


def _best(counts: Counter[str], shouts: bool) -> str:
    """A spelling in proper case if there is one, and of those the commonest. PubMed's gets its capitals."""
    name = min(counts, key=lambda name: (name.isupper(), -counts[name], name))
    if name.isupper():
        name = in_proper_case(name, _ACRONYMS) if shouts else name
    else:
        name = re.sub(
            r"(?<= )[a-z]{4,}\b", lambda word: word[0] if word[0] in _LOWER else word[0].title(), name
        )
    return _OWN_CASE.get(name.lower(), name)
