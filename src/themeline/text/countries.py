"""The names of countries."""

from functools import cache

# CLDR's codes that ISO 3166 does not assign. Kosovo's XK is in general use, and stays.
_UNASSIGNED = {"AC", "CP", "CQ", "DG", "EA", "EU", "EZ", "IC", "QO", "TA", "UN", "XA", "XB", "ZZ"}


@cache
def country_names(language: str = "en") -> dict[str, str]:
    """Each country's name by its code, from Unicode's CLDR."""
    from babel import Locale

    names = Locale(language).territories
    return {code: name for code, name in names.items() if code.isalpha() and code not in _UNASSIGNED}
