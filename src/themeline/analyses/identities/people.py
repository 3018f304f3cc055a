"""Which authorships are one person's."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from themeline.analyses.identities.clues import chained, compared, self_citations, shared_clues
from themeline.analyses.identities.names import fullest, is_within, parsed
from themeline.analyses.identities.rarity import with_namesakes
from themeline.graph.components import components
from themeline.graph.union import Groups

# A name alone joins two authorships if fewer namesakes than this are expected.
RARE = 0.1
# Two people with different ids of these kinds are two. Many have several ResearcherIDs.
_EXCLUSIVE = frozenset({"orcid", "scopus", "openalex"})
# But a database may give one person two profiles, which a rare name with a co-author or citation shows.
_SURE = frozenset({"orcid"})
# Of the people that a name may fit, it is tried on this many, the most prolific first.
_TRIED = 20


def mentions_of(authorships: pl.DataFrame, years: pl.Series) -> pl.DataFrame:
    """The authorships of persons, numbered as `mention`, with their names taken apart.

    A `block` is a surname with a first initial, and a `form` is a surname with all its given names.
    """
    names = with_namesakes(parsed(authorships["name"]))
    number = pl.int_range(pl.len(), dtype=pl.Int32)
    names = names.with_columns(number=number).with_columns(
        block=pl.col("number").min().over("surname", "initial"),
        form=pl.col("number").min().over("surname", "given"),
    )
    mentions = authorships.join(names, on="name", maintain_order="left")
    return mentions.with_columns(mention=number, year=years.gather(mentions["paper"]))


def find_people(mentions: pl.DataFrame, places: pl.DataFrame, citations: pl.DataFrame) -> pl.Series:
    """For each mention, the first mention of the same person.

    Authorships are joined by a shared id; then if their names agree and they share a co-author or an
    institution or one cites the other, those that share most first; and last by name alone, if it is rare
    and fits only one person. No join unites two authors of one paper, two ids of one kind (but see
    `_SURE`), or given names that disagree. Blocking on surname and initial and joining on such clues follows Caron and van Eck
    (2014), "Large scale author name disambiguation using rule-based scoring and clustering".

    Namesakes at one institution are joined unless they have ids, and a person with a common name who moves
    and changes all co-authors is split.

    Args:
        mentions: From `mentions_of`.
        places: Each `mention` with an `institution` and a `country`.
        citations: The numbers of papers, `citing` and `cited`.
    """
    ids = mentions.select("mention", "form", id="ids").explode("id").drop_nulls()
    ids = ids.with_columns(kind=pl.col("id").str.split(":").list.first())
    clues, cited = shared_clues(mentions, places), self_citations(mentions, citations)
    form = mentions["form"]
    sure = pl.concat([chained(clues.with_columns(form=form.gather(clues["mention"])), "form", "clue"), cited])
    people = _People(mentions, ids, places, _alike_at_once(mentions, ids, sure))
    people.join_all(chained(ids, "id"), "id")
    people.join_all(_of_one_form(sure, form), "clue")
    clues = clues.with_columns(mentions["block"].gather(clues["mention"]))
    people.join_all(pl.concat([compared(people.standing_for(clues), "block", "clue"), cited]), "clue")
    if ids["kind"].is_in(_EXCLUSIVE - _SURE).any():
        coauthors = people.standing_for(clues.filter(pl.col("clue") >= 0))
        people.join_all(pl.concat([compared(coauthors, "block", "clue"), cited]), "second profile")
    people.join_by_name()
    keyed = clues.join(_rearranged(mentions), on="mention")
    people.join_all(compared(people.standing_for(keyed), "key", "clue"), "other name")
    return people.labels()


def _of_one_form(pairs: pl.DataFrame, form: pl.Series) -> pl.DataFrame:
    return pairs.filter(form.gather(pairs["one"]) == form.gather(pairs["other"]))


def _alike_at_once(mentions: pl.DataFrame, ids: pl.DataFrame, pairs: pl.DataFrame) -> pl.Series:
    """The joins that nothing can forbid, which are most: of one form, that no paper or ids show to be two."""
    kinds = ids.filter(pl.col("kind").is_in(_EXCLUSIVE)).select("form", "kind", "id").unique()
    several = kinds.filter(pl.len().over("form", "kind") > 1)["form"]
    twins = mentions.filter(pl.len().over("paper", "form") > 1)["form"]
    form = mentions["form"]
    pairs = _of_one_form(pairs, form)
    pairs = pairs.filter(~form.gather(pairs["one"]).is_in(pl.concat([several, twins]).implode()))
    pairs = pl.concat(
        [
            pairs,
            chained(ids.filter(~pl.col("form").is_in(pl.concat([several, twins]).implode())), "form", "id"),
        ]
    )
    labels = pl.Series(components(mentions.height, pairs["one"].to_numpy(), pairs["other"].to_numpy()))
    return mentions.select(pl.col("mention").min().over(labels)).to_series()


def _rearranged(mentions: pl.DataFrame) -> pl.DataFrame:
    """A `key` for the mentions of each two rare names that are one name, cut or turned differently.

    Such are "Alpha, José L." and "Luis Alpha, José", or "Alpha, Ana" and "Alpha-Beta, Ana".
    """
    word, other = pl.col("word"), pl.col("other")
    forms = (
        mentions.filter(word.str.len_chars() > 1, pl.col("namesakes") < RARE)
        .select("form", "block", "word", words=pl.format("{} {}", "family", "given"))
        .unique(["form", "words"])
        .sort("form", "words")
        .with_columns(pl.col("words").str.split(" "), mention=pl.int_range(pl.len()))
    )
    keys = forms.with_columns(other="words").explode("other").filter(other != word, other.str.len_chars() > 1)
    keys = keys.with_columns(word=pl.min_horizontal(word, other), other=pl.max_horizontal(word, other))
    pairs = compared(keys.rename({"other": "second"}), "word", "second").unique()
    one, two = (forms[pairs[end]] for end in ("one", "other"))
    found = pl.DataFrame(
        {"one": one["form"], "two": two["form"], "ours": one["words"], "theirs": two["words"]}
    )
    found = found.filter(one["block"] != two["block"])
    fits = pl.Series(
        list(map(is_within, found["ours"].to_list(), found["theirs"].to_list())), dtype=pl.Boolean
    )
    keyed = found.filter(fits).with_row_index("key").select("key", form=pl.concat_list("one", "two"))
    return mentions.select("mention", "form").join(keyed.explode("form"), on="form").drop("form")


def _kind(id: str) -> str:
    return id.partition(":")[0]


@dataclass(slots=True)
class _Person:
    block: int
    given: str
    asian: bool
    namesakes: float
    first: int
    last: int
    papers: set[int]
    ids: set[str]
    institutions: set[str]
    countries: set[str]

    def may_be(self, other: "_Person", kinds: frozenset[str] = _EXCLUSIVE) -> bool:
        """Whether neither a paper, nor their ids of these kinds, show them to be two."""
        if not self.papers.isdisjoint(other.papers):
            return False
        if not (self.ids and other.ids):
            return True
        ours, theirs, same = (
            {_kind(id) for id in ids} for ids in (self.ids, other.ids, self.ids & other.ids)
        )
        return ours & theirs & kinds <= same

    def works_apart(self, other: "_Person") -> bool:
        """Whether their addresses speak against a name that is all they share.

        With a common Asian surname, another institution does. Otherwise people move, so it takes two careers
        in the same years: of two papers each in different countries, or of three in one country.
        """
        if not (
            self.institutions and other.institutions and self.institutions.isdisjoint(other.institutions)
        ):
            return False
        least = 2 if self.countries.isdisjoint(other.countries) else 3
        overlap = max(self.first, other.first) <= min(self.last, other.last)
        return self.asian or (overlap and min(len(self.papers), len(other.papers)) >= least)

    def absorb(self, other: "_Person", given: str) -> None:
        self.given, self.namesakes = given, min(self.namesakes, other.namesakes)
        self.papers |= other.papers
        self.ids |= other.ids
        self.institutions |= other.institutions
        self.countries |= other.countries
        self.first, self.last = min(self.first, other.first), max(self.last, other.last)


class _People:
    """Groups of mentions, each going by one of them, and what is known of each."""

    def __init__(
        self, mentions: pl.DataFrame, ids: pl.DataFrame, places: pl.DataFrame, start: pl.Series
    ) -> None:
        self._labels, self._groups = start, Groups(len(start))

        def gathered(rows: pl.DataFrame, column: str) -> pl.DataFrame:
            known = rows.select(column, person=start.gather(rows["mention"])).drop_nulls().unique()
            return known.group_by("person").agg(column)

        self._rows = (
            mentions.group_by(person=start)
            .agg(
                pl.col("block", "given", "asian", "namesakes").first(),
                "paper",
                first=pl.col("year").min().fill_null(9999),
                last=pl.col("year").max().fill_null(0),
            )
            .join(gathered(ids, "id"), on="person", how="left")
            .join(gathered(places, "institution"), on="person", how="left")
            .join(gathered(places, "country"), on="person", how="left")
            .select(
                "person",
                "block",
                "given",
                "asian",
                "namesakes",
                "first",
                "last",
                "paper",
                "id",
                "institution",
                "country",
            )
            .sort("person")
        )
        self._known: dict[int, _Person] = {}
        self._loaded = pl.Series(dtype=pl.Int32)

    def _load(self, people: pl.Series) -> None:
        """Only those who may be joined are worth an object."""
        wanted = pl.col("person").is_in(people.implode()) & ~pl.col("person").is_in(self._loaded.implode())
        rows = self._rows.filter(wanted)
        self._loaded = pl.concat([self._loaded, rows["person"]])
        for person, block, given, asian, namesakes, first, last, *lists in rows.iter_rows():
            sets = (set(items or ()) for items in lists)
            self._known[person] = _Person(block, given, asian, namesakes, first, last, *sets)

    def labels(self) -> pl.Series:
        """The mention by which each mention's person now goes."""
        now = pl.Series([self._groups.find(person) for person in self._loaded], dtype=pl.Int32)
        self._labels = self._labels.replace(self._loaded, now)
        return self._labels

    def standing_for(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The rows with each `mention` replaced by its person."""
        return rows.with_columns(mention=self.labels().gather(rows["mention"]))

    def join_all(self, pairs: pl.DataFrame, by: str) -> None:
        """Joins the pairs that may be one, the most often listed first. A `clue` needs names to agree."""
        labels = self.labels()
        ends = labels.gather(pairs["one"]), labels.gather(pairs["other"])
        counts = (
            pl.select(one=pl.min_horizontal(ends), other=pl.max_horizontal(ends))
            .filter(pl.col("one") != pl.col("other"))
            .group_by("one", "other")
            .len()
            .sort("len", "one", "other", descending=[True, False, False])
        )
        self._load(pl.concat([counts["one"], counts["other"]]))
        for pair in counts.select("one", "other").iter_rows():
            one, other = map(self._groups.find, pair)
            if one == other:
                continue
            ours, theirs = self._known[one], self._known[other]
            is_double = (
                by == "second profile" and not ours.asian and max(ours.namesakes, theirs.namesakes) < RARE
            )
            if not ours.may_be(theirs, _SURE if is_double else _EXCLUSIVE):
                continue
            given = fullest(ours.given, theirs.given, ours.asian, True)
            if given is None and (by == "id" or (by == "other name" and ours.block != theirs.block)):
                given = max(ours.given, theirs.given, key=len)
            if given is not None:
                self._join(one, other, given)

    def _join(self, one: int, other: int, given: str) -> int:
        if len(self._known[one].papers) < len(self._known[other].papers):
            one, other = other, one
        self._known[one].absorb(self._known.pop(other), given)
        return self._groups.join(one, other)

    def join_by_name(self) -> None:
        """Gives each person with a rare name to the one with a fuller or the same name whom it fits."""
        rows = self._rows.filter(
            pl.col("block").is_duplicated() & (pl.col("namesakes").min().over("block") < RARE)
        )
        self._load(rows["person"])
        blocks: defaultdict[int, set[int]] = defaultdict(set)
        for person, block in rows.select("person", "block").iter_rows():
            blocks[block].add(self._groups.find(person))
        for people in blocks.values():
            if len(people) > 1:
                self._settle({self._groups.find(person) for person in people})

    def _settle(self, people: set[int]) -> None:
        known = self._known
        # The people so far, under their first name, and all of them under their initial.
        settled: defaultdict[str, list[int]] = defaultdict(list)
        for person in sorted(people, key=lambda one: (-len(known[one].given), -len(known[one].papers), one)):
            ours = known[person]
            word = ours.given.partition(" ")[0]
            fits = []
            for other in {self._groups.find(one) for one in settled[word][:_TRIED]}:
                theirs = known[other]
                given = fullest(ours.given, theirs.given, ours.asian, False)
                if given is not None and ours.may_be(theirs) and not ours.works_apart(theirs):
                    fits.append((other, given))
            if len(fits) == 1 and ours.namesakes < RARE:
                self._join(person, *fits[0])
            else:
                for key in {word, word[:1]}:
                    settled[key].append(person)
