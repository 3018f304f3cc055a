"""One name for each institution, however the addresses spell it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from themeline.graph.union import Groups
from themeline.ingest.affiliations.vocabulary import is_abbreviated, is_common, key_of, readable
from themeline.text.countries import country_names
from themeline.text.spelling import folded, without_umlauts

Key = tuple[str, ...]

# Systems whose campuses are institutions of their own, yet often go by the bare name.
_STATES = (
    "calif texas wisconsin illinois massachusetts colorado maryland missouri nebraska nevada alabama alaska"
)
_SYSTEMS = [
    " ".join(key_of(name))
    for name in (
        *(f"univ {state}" for state in _STATES.split()),
        *("univ north carolina", "calif state univ", "suny", "state univ new york"),
        *("indian inst technol", "indian inst management", "natl inst technol"),
    )
]
_CAMPUSES = {"la jolla": "san diego", "urbana": "urbana champaign", "champaign": "urbana champaign"}
# A name made of these alone is borne in many towns.
_GENERIC = list(
    key_of("univ hosp clin med ctr gen childrens tech technol state city cent vet adm affairs va free")
)
_MOST, _NEARLY_ALL = 0.6, 0.85
_MOST_COMPARED = 50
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


@dataclass(slots=True)
class Variant:
    """The addresses that have one key and id in one country, and how many have each spelling."""

    key: Key
    country: str | None
    id: str | None
    spellings: dict[str, int]
    towns: list[str]
    postcodes: list[str]
    # The town of most of them, if there is one.
    home: str | None


def unified(addresses: pl.DataFrame) -> pl.Series:
    """The institution of each row of `spelling`, `country`, `id`, `towns`, `postcodes` and `count`.

    Spellings are one institution if they have the same database id, or are in the same country and have
    the same words but for abbreviations, accents and small words. They may differ further if they share a
    town: see `_alike`. Different ids are never joined.
    """
    rows = addresses.with_row_index("row").with_columns(key=_keys(addresses["spelling"]))
    towns = rows.select("row", town="towns").explode("town").drop_nulls()
    towns = towns.with_columns(pl.col("town").replace(_CAMPUSES))
    towns = towns.with_columns(place=_keys(towns["town"])).filter(pl.col("place") != "")
    rows = _with_campuses(rows, towns.unique("row", keep="first"))
    rows = rows.with_columns(variant=pl.struct("key", "country", "id").rank("dense") - 1)
    names = _named(_grouped(_variants(rows, towns)))
    return pl.Series(names, dtype=pl.String).gather(rows["variant"])


def _keys(names: pl.Series) -> pl.Series:
    distinct = names.unique().to_frame("name").with_columns(words=without_umlauts(folded(pl.col("name"))))
    keys = pl.Series([" ".join(key_of(words)) for words in distinct["words"]], dtype=pl.String)
    return names.replace_strict(distinct["name"], keys, return_dtype=pl.String)


def _with_campuses(rows: pl.DataFrame, towns: pl.DataFrame) -> pl.DataFrame:
    """Adds the town to a name that needs one, or that other addresses have with that town.

    So "Univ Michigan, Dearborn" goes with "Univ Michigan Dearborn". A name's main town is left to `_alike`.
    """
    key, place = pl.col("key"), pl.col("place")
    longer = key + pl.lit(" ") + place
    is_generic = key.str.split(" ").list.set_difference(_GENERIC).list.len() == 0
    is_branch = (
        longer.is_in(key.filter(key.is_duplicated()).implode())
        & ~pl.col("at_home")
        & key.str.contains("university")
    )
    moves = place.is_not_null() & pl.col("id").is_null() & (key.is_in(_SYSTEMS) | is_generic | is_branch)
    share = pl.len().over("key", "country", "place") / place.count().over("key", "country")
    spelled = pl.col("spelling") + pl.lit(" ") + pl.col("town").str.to_titlecase()
    return (
        rows.join(towns, on="row", how="left", maintain_order="left")
        .with_columns(at_home=place.is_not_null() & (share > _MOST))
        .with_columns(
            key=pl.when(moves).then(longer).otherwise(key),
            spelling=pl.when(moves).then(spelled).otherwise("spelling"),
        )
    )


def _variants(rows: pl.DataFrame, towns: pl.DataFrame) -> list[Variant]:
    spellings = rows.group_by("variant", "spelling").agg(pl.sum("count")).group_by("variant").agg(pl.all())
    places = towns.select("place", variant=rows["variant"].gather(towns["row"])).unique().sort("place")
    postcodes = rows.select("variant", "postcodes").explode("postcodes").drop_nulls().unique()
    variants = (
        rows.with_columns(home=pl.when("at_home").then("place"))
        .group_by("variant")
        .agg(pl.first("key", "country", "id"), pl.max("home"))
        .join(spellings, on="variant")
        .join(places.group_by("variant").agg("place"), on="variant", how="left")
        .join(postcodes.group_by("variant").agg("postcodes"), on="variant", how="left")
        .sort("variant")
    )
    return [
        Variant(
            tuple(key.split()),
            country,
            id,
            dict(zip(names, counts, strict=True)),
            at or [],
            codes or [],
            home,
        )
        for _, key, country, id, home, names, counts, at, codes in variants.iter_rows()
    ]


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
    by_id, by_letters, in_any_order, by_initials, by_starts = (defaultdict(list) for _ in range(5))  # type: ignore[var-annotated]
    for number, variant in enumerate(variants):
        key = variant.key
        by_id[variant.id or number].append(number)
        by_letters["".join(key)].append(number)
        if len(key) > 2:
            by_starts[tuple([word[:3] for word in key])].append(number)
        words, initials = tuple(sorted(key)), "".join([word[:1] for word in key]) if len(key) > 2 else None
        # Chinese towns have both a University of Technology and a Technological University.
        if "technology" in key and key[-1] == "university":
            words += ("",)
        for town in variant.towns:
            # Washington University is not the University of Washington, so order yields only to a town.
            in_any_order[variant.country, town, words].append(number)
            by_initials[variant.country, town, initials].append(number)
    for numbers in (*by_id.values(), *in_any_order.values()):
        if len(numbers) > 1:
            yield from pairwise(numbers)
    for numbers in by_letters.values():
        if len(numbers) > 1:
            yield from _by_country(numbers, variants)
    for numbers in by_starts.values():
        if 1 < len(numbers) <= _MOST_COMPARED:
            yield from _abbreviated(numbers, variants)
    for number, variant in enumerate(variants):
        if len(variant.key) == 1:
            at = (by_initials.get((variant.country, town, *variant.key), ()) for town in variant.towns)
            if len(spelled := set().union(*at)) == 1:
                yield number, spelled.pop()
        else:
            for key, fits in _shorter(variant):
                for other in by_letters.get("".join(key), ()):
                    if variants[other].country == variant.country and fits(variants[other]):
                        yield number, other


def _by_country(numbers: list[int], variants: list[Variant]) -> Iterator[tuple[int, int]]:
    """Those of one name in one country. One with no country goes where nearly all the others are."""
    countries = defaultdict(list)
    for number in numbers:
        countries[variants[number].country].append(number)
    for alike in countries.values():
        yield from pairwise(alike)
    if (unplaced := countries.pop(None, None)) and countries:
        placed = list(countries.values())
        main = _main([_size(variants[number] for number in alike) for alike in placed])
        if main is not None:
            yield unplaced[0], placed[main][0]


def _abbreviated(numbers: list[int], variants: list[Variant]) -> Iterator[tuple[int, int]]:
    """Those whose words each begin the words of just one other, in their town or with no place."""
    for number in numbers:
        short = variants[number]
        fuller = [
            other
            for other in numbers
            if (long := variants[other]).key != short.key
            and all(map(str.startswith, long.key, short.key))
            and (not long.country or (long.country == short.country and set(long.towns) & set(short.towns)))
        ]
        if len({variants[other].key for other in fuller}) == 1 and any(map(is_abbreviated, short.spellings)):
            yield number, fuller[-1]


def _shorter(variant: Variant) -> Iterator[tuple[Key, Callable[[Variant], bool]]]:
    """A name that ends in its town, without that town or without its founder, and a test of its bearer."""
    key, ours = variant.key, set(variant.postcodes)
    for town in variant.towns:
        words = tuple(town.split())
        if key[-len(words) :] == words and len(name := key[: -len(words)]) > 1:
            # "Comenius University Bratislava" is "Comenius University", if that is mostly there.
            yield name, lambda other, town=town: other.home == town  # type: ignore[misc]
            *founder, last = name
            if last == "university" and len(founder) > 1 and not any(map(_is_distinctive, founder)):
                yield (
                    (last, *words),
                    lambda other: not (ours and other.postcodes and ours.isdisjoint(other.postcodes)),
                )


def _is_distinctive(word: str) -> bool:
    return is_common(word) or word in _DISTINCTIVE


def _size(variants: Iterable[Variant]) -> int:
    return sum(sum(variant.spellings.values()) for variant in variants)


def _main(sizes: list[int]) -> int | None:
    """Which of them is nearly all, if any is."""
    return sizes.index(max(sizes)) if max(sizes) > _NEARLY_ALL * sum(sizes) else None


def _named(groups: list[list[Variant]]) -> list[str | None]:
    """Each group's name. Namesakes have their country after it, but for one that has nearly all addresses."""
    bearers = defaultdict(list)
    for group in {id(group): group for group in groups}.values():
        if _size(group):
            bearers[_best_spelling(group)].append(group)
    names = {}
    for name, namesakes in bearers.items():
        main = 0 if len(namesakes) == 1 else _main(list(map(_size, namesakes)))
        if main is not None:
            names[id(namesakes.pop(main))] = name
        seen: dict[str, int] = {}
        for group in namesakes:
            place = country_names().get(max(variant.country or "" for variant in group), "country unknown")
            seen[place] = seen.get(place, 0) + 1
            names[id(group)] = f"{name} ({place})" if seen[place] == 1 else f"{name} ({place}, {seen[place]})"
    return [names.get(id(group)) for group in groups]


def _best_spelling(group: list[Variant]) -> str:
    """One that is written out and in proper case if there is any, and of those the commonest."""
    spellings = [pair for variant in group for pair in variant.spellings.items()]
    if len(spellings) > 1:
        spellings.sort(
            key=lambda pair: (
                " " not in pair[0],
                is_abbreviated(pair[0]),
                pair[0].isupper(),
                -pair[1],
                pair[0],
            )
        )
    return readable(spellings[0][0])
