"""One name for each institution, however the addresses spell it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import polars as pl

from themeline.graph.union import Groups
from themeline.ingest.affiliations.countries import country_names
from themeline.ingest.affiliations.vocabulary import is_abbreviated, is_common, key_of, readable
from themeline.text.spelling import folded, without_umlauts

Key = tuple[str, ...]

# The state systems of the USA whose campuses are universities of their own, and often go by the bare name.
_STATES = (
    "california texas wisconsin illinois massachusetts colorado maryland missouri nebraska nevada alabama"
)
_SYSTEMS = {key_of(f"univ {state}") for state in (*_STATES.split(), "alaska", "north carolina")}
_SYSTEMS |= {key_of(name) for name in ("calif state univ", "suny", "state univ new york")}
_CAMPUSES = {"la jolla": "san diego", "urbana": "urbana champaign", "champaign": "urbana champaign"}
# A name made of these alone is borne in many towns.
_GENERIC = set(key_of("univ hosp clin med ctr gen childrens tech state city cent vet adm affairs va free"))
# Before "University", these make another one than the town's, and name no founder.
_DISTINCTIVE = {
    "queen",
    "king",
    "open",
    "normal",
    "city",
    "new",
    "womens",
    "art",
    "music",
    "sport",
    "business",
}


@dataclass
class Variant:
    """The addresses that have one key in one country."""

    key: Key
    country: str | None
    id: str | None
    spellings: Counter[str] = field(default_factory=Counter)
    towns: set[Key] = field(default_factory=set)
    postcodes: set[str] = field(default_factory=set)


def unified(addresses: pl.DataFrame) -> pl.Series:
    """The institution of each row of `spelling`, `country`, `id`, `towns`, `postcodes` and `count`.

    Spellings are one institution if they have the same database id, or are in the same country and have
    the same words but for abbreviations, accents and small words. They may differ further if they share a
    town: see `_alike`. Different ids are never joined.
    """
    rows = addresses.with_columns(words=without_umlauts(folded(pl.col("spelling"))))
    keys = {words: key_of(words) for words in rows["words"].unique()}
    places = {town: key_of(town) for town in rows["towns"].explode().drop_nulls().unique()}
    variants: dict[tuple[Key, str, str], Variant] = {}
    labels = []
    columns = rows.select("spelling", "words", "country", "id", "towns", "postcodes", "count")
    for spelling, words, country, id, towns, postcodes, count in columns.iter_rows():
        key = keys[words]
        if towns and not id and (key in _SYSTEMS or _GENERIC.issuperset(key)):
            campus = _CAMPUSES.get(towns[0], towns[0])
            key, spelling = key + key_of(campus), f"{spelling}, {campus.title()}"
        labels.append(label := (key, country or "", id or ""))
        if label not in variants:
            variants[label] = Variant(key, country, id)
        variant = variants[label]
        variant.spellings[spelling] += count
        variant.towns.update(places[town] for town in towns or ())
        variant.postcodes.update(postcodes or ())
    order = sorted(variants)
    names = dict(zip(order, _named(_grouped([variants[label] for label in order])), strict=True))
    return pl.Series([names[label] for label in labels], dtype=pl.String)


def _grouped(variants: list[Variant]) -> list[list[Variant]]:
    """For each variant, all those of its institution."""
    groups, ids = Groups(len(variants)), [variant.id for variant in variants]
    for pair in _alike(variants):
        one, other = map(groups.find, pair)
        if not ids[one] or not ids[other] or ids[one] == ids[other]:
            ids[groups.join(one, other)] = ids[one] or ids[other]
    members = defaultdict(list)
    for number, variant in enumerate(variants):
        members[groups.find(number)].append(variant)
    return [members[groups.find(number)] for number in range(len(variants))]


def _alike(variants: list[Variant]) -> Iterator[tuple[int, int]]:
    """Pairs of variants that are one institution, the surest first."""
    same: defaultdict[object, list[int]] = defaultdict(list)
    by_key, by_initials = defaultdict(list), defaultdict(list)
    for number, variant in enumerate(variants):
        if variant.id:
            same[variant.id].append(number)
        by_key[variant.key].append(number)
    for number, variant in enumerate(variants):
        key, country = variant.key, variant.country
        same[country, "".join(key)].append(number)
        for town in sorted(variant.towns):
            # Washington University is not the University of Washington, so order yields only to a town.
            same[country, town, *sorted(key)].append(number)
            if len(key) > 2:
                by_initials[country, town, "".join(word[:1] for word in key)].append(number)
    for numbers in same.values():
        yield from pairwise(numbers)

    def having(key: Key, country: str | None) -> list[int]:
        return [number for number in by_key.get(key, ()) if variants[number].country == country]

    for number, variant in enumerate(variants):
        key, country = variant.key, variant.country
        for other in _fuller_or_plainer(variant, variants, having):
            yield number, other
        if len(key) == 1:
            spelled = {one for town in variant.towns for one in by_initials.get((country, town, key[0]), ())}
            if len(spelled) == 1:
                yield number, spelled.pop()
        if not country and not _GENERIC.issuperset(key):
            placed = [other for other in by_key[key] if variants[other].country]
            if len(placed) == 1:
                yield number, placed[0]


def _fuller_or_plainer(variant, variants, having) -> Iterator[int]:  # type: ignore[no-untyped-def]
    """The variants whose name is this one's without its town, or without its founder."""
    key = variant.key
    for town in sorted(variant.towns):
        name = key[: -len(town)]
        if not town or key[-len(town) :] != town or not name:
            continue
        # "Comenius University Bratislava" is "Comenius University", if that is nowhere else.
        for other in having(name, variant.country):
            if len(name) > 1 and variants[other].towns == {town}:
                yield other
        *founder, last = name
        if last == "university" and len(founder) > 1 and not any(map(_is_distinctive, founder)):
            for other in having((last, *town), variant.country):
                ours, theirs = variant.postcodes, variants[other].postcodes
                if not ours or not theirs or ours & theirs:
                    yield other


def _is_distinctive(word: str) -> bool:
    return is_common(word) or word in _DISTINCTIVE


def _named(groups: list[list[Variant]]) -> Iterable[str | None]:
    """Each group's name. Namesakes have their country after it, and if need be a number."""
    distinct = {id(group): group for group in groups}
    bearers = defaultdict(list)
    for group in distinct.values():
        if any(variant.spellings.total() for variant in group):
            bearers[_best_spelling(group)].append(group)
    names = {}
    for name, namesakes in bearers.items():
        seen: Counter[str] = Counter()
        for group in namesakes:
            code = max(variant.country or "" for variant in group)
            place = country_names().get(code, "country unknown")
            seen[place] += 1
            mark = place if seen[place] == 1 else f"{place}, {seen[place]}"
            names[id(group)] = f"{name} ({mark})" if len(namesakes) > 1 else name
    return (names.get(id(group)) for group in groups)


def _best_spelling(group: list[Variant]) -> str:
    """One that is written out and in proper case if there is any, and of those the commonest."""
    counts: Counter[str] = Counter()
    for variant in group:
        counts.update(variant.spellings)
    if len(counts) == 1:
        return readable(*counts)
    return readable(
        min(
            counts,
            key=lambda name: (" " not in name, is_abbreviated(name), name.isupper(), -counts[name], name),
        )
    )
