"""Which words a short form stands for: the cheapest way to spell it with their letters."""

import re
from functools import lru_cache

_WORD = re.compile(r"([A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z]{2})|\d+)")
_STOP = frozenset("a an and as at by de for from in into of on or over per s the to via with".split())
_CLAUSE = frozenset("also are be been but called can has have is our such than that these this using was we were which".split())
_SAME = str.maketrans("αβγδεζηθικλμνξπρστυφχψω", "abgdezetiklmnxprstupcpo")

W = dict(prefix=.3, inner=1., caps=.1, headless=2.5, headless_first=2.5, skip=1.6, skip_stop=.3, skip_joined=.7, skip_digit=.6, skip_last=.6, clause=3.,
 drop=3., drop_digit=1.5, drop_lower=2., comma=1.5, colon=4., bracket=1., first_stop=2., first_joined=.5, use_stop=.3, reorder=2.2, limit=3.5, per=.6, after=0., equals=-.5, comma_form=-2., single=-3.5, lower=-1.5, two=-1.5, plural=.2)


@lru_cache(maxsize=1 << 14)
def letters_of(short: str) -> tuple[str, tuple[float, ...]]:
    kept = [c for c in short if c.isalnum()]
    drops = [W["drop_digit"] if c.isdigit() else W["drop_lower"] if c.islower() else W["drop"] for c in kept]
    if len(kept) > 2 and kept[-1] == "s" and not kept[-2].islower():
        del kept[-1], drops[-1]
    return "".join(c.lower()[0] for c in kept).translate(_SAME), tuple(drops)


def align(short: str, text: str, limit: float, whole: bool = False) -> tuple[float, int] | None:
    letters, drops = letters_of(short)
    pieces = _WORD.split(text)
    size = len(letters)
    costs = {size: 0.0}
    best, found = limit, 0
    initials = []
    for at in range(len(pieces) - 2, 0, -2):
        raw, gap = pieces[at], pieces[at - 1]
        word = raw.lower()
        if not word.isascii():
            word = word.translate(_SAME)
        spaced = gap[-1:] != "-" and (gap != "" or at == 1)
        stop = word in _STOP
        skip = W["skip_stop"] if stop else W["skip_digit"] if word.isdigit() or len(word) == 1 else W["skip"] if spaced and pieces[at + 1] not in ("", "-") or at == len(pieces) - 2 and spaced else W["skip_joined"]
        if at == len(pieces) - 2:
            skip += W["skip_last"]
        base = W["clause"] if word in _CLAUSE else 0.0
        first = (W["first_stop"] if stop else 0.0) + (0.0 if spaced else W["first_joined"])
        if not stop:
            initials.append(word[0])
            if len(initials) == size and size > 1 and W["reorder"] + first < best and sorted(initials) == sorted(letters):
                best, found = W["reorder"] + first, at
        between = 0.0
        if gap != " " and gap != "-" and gap:
            if "," in gap and " " in gap:
                between += W["comma"]
            if ";" in gap or ":" in gap or "=" in gap:
                between += W["colon"]
            if "(" in gap or "[" in gap:
                between += W["bracket"]
            if "\n\n" in gap or (gap[-1].isspace() and ("." in gap or "?" in gap or "!" in gap) and len(pieces[at - 2]) > 1):
                between += 99
        following: dict[int, float] = {}
        for left, cost in costs.items():
            cost += base
            if cost + skip + between < following.get(left, best):
                following[left] = cost + skip + between
            for rest, price in _uses(letters[:left], raw, drops):
                total = cost + price + (W["use_stop"] if stop else 0.0)
                if rest:
                    if total + between < following.get(rest, best):
                        following[rest] = total + between
                elif total + first < best:
                    best, found = total + first, at
        costs = {left: cost for left, cost in following.items() if cost < best}
        if between > 50 or (not costs and (len(initials) >= size or best <= W["reorder"])):
            break
    if not found:
        return None
    while found > 1 and not pieces[found - 1]:
        found -= 2
    return best, sum(map(len, pieces[:found]))


@lru_cache(maxsize=1 << 16)
def _uses(letters: str, raw: str, drops: tuple[float, ...]) -> tuple[tuple[int, float], ...]:
    word = raw.lower().translate(_SAME)
    uses: dict[int, float] = {}
    size = len(letters)
    for end in (size, size - 1):
        dropped = drops[end] if end < size else 0.0
        for start in range(end - 1, -1, -1):
            at = word.find(letters[start])
            if at < 0:
                break
            cost = dropped + (0.0 if at == 0 else W["headless"] if start else W["headless_first"])
            for letter in letters[start + 1 : end]:
                after = word.find(letter, at + 1)
                if after < 0:
                    break
                cost += W["caps"] if raw.isupper() else W["prefix"] if after == at + 1 else W["inner"]
                at = after
            else:
                uses[start] = min(cost, uses.get(start, 99))
                if start == 1:
                    uses[0] = min(cost + drops[0], uses.get(0, 99))
                continue
            break
    return tuple(uses.items())
