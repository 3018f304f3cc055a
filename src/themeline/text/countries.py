"""The names of countries."""

import re
from functools import cache

# CLDR's codes that ISO 3166 does not assign. Kosovo's XK is in general use, and stays.
_UNASSIGNED = {"AC", "CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "TA", "UN", "XA", "XB", "ZZ"}


@cache
def country_names() -> dict[str, str]:
    """Each country's English name by its code, from Unicode's CLDR."""
    from babel import Locale

    names = Locale("en").territories
    return {code: name for code, name in names.items() if code.isalpha() and code not in _UNASSIGNED}


def is_country(name: str) -> bool:
    """Whether it is a country's English name, in any case.

    >>> is_country("hong kong"), is_country("Trinidad and Tobago"), is_country("Myanmar"), is_country("Kong")
    (True, True, True, False)
    """
    return name.casefold() in _as_written()


@cache
def _as_written() -> frozenset[str]:
    names = (re.sub(r" \(.*| SAR .*", "", name) for name in country_names().values())
    return frozenset(name.replace("&", "and").casefold() for name in names)
