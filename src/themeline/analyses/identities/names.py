"""People's names taken apart, and whether two given names can be one person's."""

from functools import lru_cache
from importlib.resources import files
from itertools import zip_longest

import polars as pl
from rapidfuzz.distance import OSA

from themeline.text.spelling import folded, in_proper_case, without_umlauts

_PARTICLE = r"(?i-u:van|von|der|den|de|del|della|di|da|dos|das|do|du|la|le|ten|ter|te|al|el|zu|st\.?)"
_NO_PERSON = (
    r"^(?:anon|anonymous|unknown|no authors?(?: .*)?|et al|others|n a|na|null|none|[0-9 ]*)$|"
    r"(?-u:\b)(?:group|grp|consortium|collaborat[a-z]*|team|committee|comm|investigators?|trialists|network|"
    r"society|soc|association|assoc|study|project|initiative|alliance|organi[sz]ation|universi[a-z]+|univ|"
    r"institute|inst|council|commission|foundation|department|task force|editors?|editorial|staff)(?-u:\b)"
)
# Such as OECD. A longer word in capitals is more often someone's only name.
_ACRONYM = r"^[A-Z]{3,4}[ ,.]*$"
_TIDY = [
    (r"\s*[(\[].*?[)\]]|[*†]|,? (?:Jr|Sr|III)\b\.?(,|$)|^(?:Dr|Prof)\.? ", "$1"),
    # Straight after the surname these are initials.
    (r"(,.*[^,]),? (?:JR|II)\.?$| (?:JR|II)\.?(,)", "$1$2"),
    (r"^[\s,]+|[\s,]+$", ""),
    # Without a comma, initials come after the surname, and anything else before it.
    (r"^([^\s,.]{2}[^,.]*?) ((?:\p{Lu}[ .-]*){1,3})$", "$1, $2"),
    (rf"^([^,]*?[^\s,])(?: |(\.) ?)((?:{_PARTICLE} )*[^\s,.]+)\.?$", "$3, $1$2"),
    (rf"^([^,]+), ?(.*?[^,]),?((?: {_PARTICLE})+)$", "$3 $1, $2"),
]
_NICKNAMES = {"mike": "michael", "tom": "thomas", "jim": "james", "joe": "joseph", "nick": "nicholas"}
_NICKNAMES |= {"dave": "david", "andy": "andrew", "steve": "steven", "pete": "peter"}
_PINYIN = (
    r"(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?(?:a(?:ng?|[oi])?|o(?:ng|u)|e(?:ng?|i)?)|i(?:ng?|u)?|u[nio]?|o)"
)
_NAME_LIKE = r"^(?:.[AEIOUY].|[AEIOU].[AEIOUY])$"


def _common_surnames() -> list[str]:
    return (files(__package__) / "surnames.txt").read_text(encoding="utf-8").partition("\n")[2].split()


def parsed(names: pl.Series) -> pl.DataFrame:
    """Each distinct `name` of a person, with its `last` and `first` names as written, and as keys.

    The key `surname` has no spaces. The key `given` has a space between names or initials. `asian` tells
    a common Chinese, Korean or Vietnamese surname, whose given name is one word however it is hyphenated.

    >>> parsed(pl.Series(["Ann B. van Müller", "VANMUELLER AB", "Li, Xiao-Ming", "[Anonymous]"]))[
    ...     "surname", "given"].rows()
    [('vanmuller', 'ann b'), ('vanmuller', 'a b'), ('li', 'xiaoming')]
    """
    name, last, first = pl.col("name"), pl.col("last"), pl.col("first")
    # "Wang Xiaoming" has its surname first.
    tidy = name.str.replace(
        rf"^((?i-u:{'|'.join(_common_surnames())})) ((?i-u:{_PINYIN}-?{_PINYIN}))$", "$1, $2"
    )
    for pattern, replacement in _TIDY:
        tidy = tidy.str.replace_all(pattern, replacement)
    people = (
        names.drop_nulls()
        .unique(maintain_order=True)
        .to_frame("name")
        .filter(~folded(name).str.contains(_NO_PERSON), ~name.str.contains(_ACRONYM))
        .with_columns(tidy.str.splitn(",", 2).struct.rename_fields(["last", "first"]).struct.unnest())
        .with_columns(last.str.strip_chars(), first.fill_null("").str.strip_chars(" ,"))
        .with_columns(family=folded(last), capitals=~name.str.contains(r"\p{Ll}"))
        .filter(pl.col("family") != "")
        .with_columns(asian=pl.col("family").is_in(_common_surnames()))
        .with_columns(family=without_umlauts(pl.col("family")))
    )
    forms = people.select("first", "capitals", "asian").unique()
    return people.join(_given(forms), on=forms.columns, maintain_order="left").with_columns(
        surname=pl.col("family").str.replace_all(" ", "", literal=True)
    )


def _given(forms: pl.DataFrame) -> pl.DataFrame:
    word, asian = pl.col("word"), pl.col("asian")
    words = forms.with_row_index("form").with_columns(word=pl.col("first").str.extract_all(r"[\w'’]+"))
    words = words.with_columns(alone=pl.col("word").list.len() == 1).explode("word").drop_nulls("word")
    size = word.str.len_chars()
    # In a name in capitals, "JD" and "AFJ" are initials. "JAN" is not, nor is "YI" after a Chinese surname.
    is_name = pl.col("capitals") & word.str.contains("[AEIOUY]")
    is_name &= (
        (size > 3)
        | ~pl.col("alone")
        | word.str.contains(_NAME_LIKE)
        | asian & word.str.contains("^[^AEIOU][AEIOU]$")
    )
    are_initials = word.str.contains(r"^\p{Lu}{2,4}$") & ~is_name
    spaced = pl.when(are_initials).then(word.str.replace_all("", " ")).otherwise(word)
    text = (
        words.with_columns(word=folded(spaced).replace(_NICKNAMES)).group_by("form").agg(word.str.join(" "))
    )
    joined = word.str.replace_all("([a-z]{2}) ([a-z]{2})", "$1$2")
    return (
        forms.with_row_index("form")
        .join(text, on="form", how="left")
        .with_columns(given=pl.when(asian).then(joined).otherwise(without_umlauts(word)).fill_null(""))
        .drop("form", "word")
    )


@lru_cache(maxsize=1 << 16)
def fullest(one: str, other: str, asian: bool, loosely: bool) -> str | None:
    """The given names that both keys could be short for, if there are any.

    `loosely`, a clipped or mistyped name agrees too, as Chris and Christopher do.

    >>> fullest("j andrew", "james", False, False), fullest("x m", "xiaoming", True, False)
    ('james andrew', 'xiaoming')
    >>> fullest("james d", "j a", False, True), fullest("jian", "jiang", True, True)
    (None, None)
    """
    short, long = sorted((one.split(), other.split()), key=lambda words: (len("".join(words)), words))
    if "".join(short) == "".join(long) and max(map(len, short), default=0) > 1 < max(map(len, long)):
        return " ".join(long)
    if asian and short and len(long) == 1 < len(long[0]) and len(short[0]) == 1:
        letters = iter(long[0])
        return long[0] if short[0] == long[0][0] and all(word in letters for word in short) else None
    names = []
    for pair in zip_longest(short, long, fillvalue=""):
        less, more = sorted(pair, key=lambda word: (len(word), word))
        is_clipped = loosely and not asian and _is_variant(less, more)
        if not (less == more or is_clipped or (len(less) < 2 and more.startswith(less))):
            return None
        names.append(more)
    return " ".join(names)


def _is_variant(less: str, more: str) -> bool:
    """A last letter often tells a sister from a brother, so it is neither a clipping nor a slip."""
    if more.startswith(less):
        return more.isalpha() and 2 < len(less) < len(more) - 1
    return more.isalpha() and len(less) > 5 and less[-1] == more[-1] and OSA.distance(less, more) == 1


def is_within(one: list[str], other: list[str]) -> bool:
    """Whether the words of one whole name are all in the other's, in any order, if only as initials.

    >>> is_within(["alpha", "jose", "l"], ["luis", "alpha", "jose"])
    True
    """
    for short, long in ((one, other), (other, one)):
        spare = {word[0] for word in long if word not in short}
        if all(word in long or word in spare for word in short):
            return True
    return False


def shown(last: str, first: str, given: str) -> str:
    """`Surname, Given`, out of capitals.

    >>> shown("MCALPHA", "JOSE M.", "jose m"), shown("BETA", "AL", "a l")
    ('McAlpha, Jose M.', 'Beta, AL')
    """
    is_spelled = any(len(word) > 1 for word in given.split())
    if last.isupper():
        last = in_proper_case(last) if len(last) > 2 else last.title()
    first = first.title() if is_spelled and first.isupper() else first
    return f"{last}, {first}" if first else last
