"""The user's decisions, brought to bear on the themes and areas that were found."""

from functools import cached_property

import numpy as np
import polars as pl

from themeline.analyses.themes.reshaping import MOSTLY_ASIDE, finished, rearranged
from themeline.analyses.themes.snapshot import Snapshot
from themeline.analyses.themes.tabulate import snapshots_in
from themeline.core.corpus import Corpus
from themeline.core.kernels import Flags, Ints
from themeline.core.tables import Tables
from themeline.curation.decisions import Decision, Decisions
from themeline.curation.groups import LEVELS, Group, Groups, without_id
from themeline.curation.tables import ANCHORS, DECISIONS

_APART = "the two are never there at the same time, nor one straight after the other"


class Curated:
    """Finds each decision's theme or area by its papers, then merges, moves and last excludes.

    Args:
        corpus: With the papers that are to be excluded.
        found: The tables of the themes stage for it.
    """

    def __init__(self, corpus: Corpus, found: Tables, decisions: Decisions) -> None:
        self._decisions, self._found = decisions, snapshots_in(found)
        self._ids = corpus.papers["id"]
        tables = {f"{level}s": found[f"unlabelled_{level}s"].lazy() for level in LEVELS}
        self._groups = Groups(
            corpus.tables()
            | {name: table.with_columns(automatic_label=pl.lit("")) for name, table in tables.items()}
            | {
                "memberships": corpus.named(found["memberships"].lazy(), "paper"),
                "anchors": ANCHORS.of().lazy(),
            }
        )
        concerned = {group for one in decisions.decided for group in (one.group, one.target) if group}
        self._anchors = self._groups.recognised(decisions.anchors.only(concerned))
        self._heirs = {old: int(new.id) for old, new in self._groups.heirs(self._anchors).items()}
        spans = {
            (level, id): (first, last)
            for level in LEVELS
            for id, first, last in found[f"unlabelled_{level}s"]
            .group_by(level)
            .agg(first=pl.min("snapshot"), last=pl.max("snapshot"))
            .rows()
        }
        following = dict(zip(cuts := found["snapshots"]["snapshot"], [*cuts[1:], cuts[-1]], strict=True))
        # Each merge and move whose two ends are there, and whether it can be applied.
        self._joins: dict[Decision, bool] = {}
        for one in decisions.decided:
            if one.group in self._heirs and one.target and one.target in self._heirs:
                firsts, lasts = zip(
                    *(spans[g.level, self._heirs[g]] for g in (one.group, one.target)), strict=True
                )
                self._joins[one] = max(firsts) <= following[min(lasts)]
        self._merges = {level: self._ends(level) for level in LEVELS}
        self._moves = self._mapping("move", "theme")
        self._rearranged = [
            rearranged(snapshot, self._merges["theme"], self._merges["area"], self._moves)
            for snapshot in self._found
        ]
        # A theme's mark says more than its area's, so it gives the reason.
        marked = [one.group for one in decisions.decided if one.kind == "exclude"]
        self._marked = sorted(
            (group for group in marked if group in self._anchors.of and self._holds(group).any()),
            key=lambda group: group.level != "theme",
        )

    @cached_property
    def marks(self) -> pl.DataFrame:
        """The `id` and `reason` of each paper to set aside."""
        reasons = [f"in the excluded {g.level} “{self._decisions.name(g)}”" for g in self._marked]
        aside = np.flatnonzero(self._owners >= 0)
        reason = pl.Series(reasons, dtype=pl.String).gather(self._owners[aside])
        return pl.DataFrame({"id": self._ids.gather(aside), "reason": reason})

    @cached_property
    def snapshots(self) -> list[Snapshot]:
        """Among the papers that are left."""
        return finished(self._rearranged, self._found, self._owners < 0)

    @property
    def causes(self) -> list[object]:
        """All that decides the snapshots, besides the papers that are left."""
        return [sorted(ids.items()) for ids in (*self._merges.values(), self._moves)]

    def record(self, made: Tables) -> Tables:
        """`decisions` and `anchors`, given the tables that were `made` of the snapshots."""
        there = {(level, id) for level in LEVELS for id in made[f"unlabelled_{level}s"][level]}
        places: dict[Group, tuple[int | None, str | None]] = {}
        left_out: list[Group] = []
        concerned = {
            *self._marked,
            *(group for one in self._joins for group in (one.group, one.target) if group),
        }
        for group in sorted(concerned):
            if group not in self._marked and (group.level, self._heirs[group]) in there:
                places[group] = self._heirs[group], None
            else:
                left_out.append(without_id(group, left_out))
                places[group] = None, left_out[-1].label
        found = {(group.level, int(group.id)): own for group, own in self._groups.papers.items()}
        # What is left of an excluded group, in earlier snapshots, must not be taken for it.
        there -= {(group.level, self._heirs.get(group)) for group in self._marked}
        papers: dict[tuple[str, int | None, str | None], pl.Series]
        papers = {(level, id, None): found[level, id] for level, id in self._changed() & there}
        rows: list[tuple[object, ...]] = []
        for number, group in enumerate(self._marked):
            aside = self._ids.filter(self._owners == number)
            own = self._anchors.of[group].papers, self._ids.filter(self._followers == number)
            papers[group.level, *places[group]] = pl.concat(own).unique()
            rows.append(("exclude", group.level, *places[group], None, None, None, len(aside), None))
        for (kind, group, target), applied in self._joins.items():
            assert target
            for end in {group, target} - set(self._marked):
                papers[end.level, *places[end]] = found[end.level, self._heirs[end]]
            size = len(found[group.level, self._heirs[group]])
            outcome = (size, None) if applied else (0, _APART)
            rows.append((kind, group.level, *places[group], None, *places[target], *outcome))
        anchors = (
            own.to_frame("paper").with_columns(level=pl.lit(level), id=pl.lit(id), label=pl.lit(label))
            for (level, id, label), own in papers.items()
        )
        return {
            "decisions": DECISIONS.from_rows(rows).sort("decision", "level", "id", "label"),
            "anchors": ANCHORS.of(*anchors).sort(pl.all()),
        }

    def _mapping(self, kind: str, level: str) -> dict[int, int]:
        return {
            self._heirs[one.group]: self._heirs[one.target]
            for one, applied in self._joins.items()
            if applied and one.target and (one.kind, one.group.level) == (kind, level)
        }

    def _ends(self, level: str) -> dict[int, int]:
        """The merges, each followed to the end of its chain."""
        ends = self._mapping("merge", level)
        for id in ends:
            while ends[id] in ends:
                ends[id] = ends[ends[id]]
        return ends

    def _changed(self) -> set[tuple[str, int]]:
        """The groups that gave or got papers."""
        changed = set()
        for level in LEVELS:
            for one, other in zip(self._found, self._rearranged, strict=True):
                before, after = _partition(one, level), _partition(other, level)
                ids = np.union1d(before[before != after], after[before != after])
                changed |= {(level, id) for id in ids.tolist()}
        return changed & {(group.level, int(group.id)) for group in self._groups.labels}

    def _holds(self, group: Group) -> Flags:
        return self._ids.is_in(self._anchors.of[group].papers.implode()).to_numpy()

    def _last(self, snapshots: list[Snapshot], level: str) -> Ints:
        partition = _partition(snapshots[-1], level)
        return np.pad(partition, (0, len(self._ids) - len(partition)), constant_values=-1)

    @cached_property
    def _marked_papers(self) -> Ints:
        """Which mark has each paper: its own, with those merged or moved in, and without those that left."""
        owners = np.full(len(self._ids), -1, np.int32)
        for number, group in enumerate(self._marked):
            held = self._holds(group)
            if heir := self._heirs.get(group):
                was, now = (self._last(one, group.level) == heir for one in (self._found, self._rearranged))
                held = np.where(was != now, now, held)
            owners[held & (owners < 0)] = number
        return owners

    @cached_property
    def _followers(self) -> Ints:
        """The mark that each new paper takes from the earlier papers of its theme, or else of its area.

        A paper that the study before kept is not excluded, wherever this run puts it.
        """
        owners = self._marked_papers
        followers = np.full(len(owners), -1, np.int32)
        known = self._ids.is_in(self._anchors.seen.implode()).to_numpy() | (owners >= 0)
        for level in LEVELS if self._marked else ():
            groups = self._last(self._rearranged, level)
            votes = np.zeros((groups.max() + 2, len(self._marked) + 1), np.int64)
            np.add.at(votes, (groups[known], owners[known]), 1)
            voters, marks = votes.sum(axis=1), votes[:, :-1]
            verdicts = np.where(marks.sum(axis=1) >= MOSTLY_ASIDE * voters, marks.argmax(axis=1), -1)
            asked = ~known & (groups >= 0) & (voters[groups] > 0)
            followers[asked] = verdicts[groups[asked]]
        return followers

    @cached_property
    def _owners(self) -> Ints:
        return np.maximum(self._marked_papers, self._followers)


def _partition(snapshot: Snapshot, level: str) -> Ints:
    partition = snapshot.theme if level == "theme" else snapshot.area
    return np.full(len(snapshot.theme), -1, np.int32) if partition is None else partition
