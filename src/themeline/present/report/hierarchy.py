"""Concept trees as outlines on a time axis. The order of the rows is fixed here; the page folds them."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from themeline.present.report.figure import Figure, vega_spec
from themeline.present.report.reading import Row, rows, scan
from themeline.store.data import StudyData

MOST_CONCEPTS = 6000
_UNFOLDED = 22
_TREE_FIGURES = 5
_MOST_INDENTS = 4

CAPTION = (
    "A concept stands at the year of its first mention, and its dot grows with its papers. It extends "
    "those to which its lines lead back: curves lead to further parents, which are hollow if they belong "
    "to another tree. A dotted line marks a contrast, and +3 stands for three children that are folded "
    "away."
)


@dataclass
class Hierarchy:
    """The concepts that the report holds, most mentioned first, and the links among them."""

    concepts: dict[int, Row]
    links: list[Row]

    def __post_init__(self) -> None:
        self.parents: dict[int, list[int]] = defaultdict(list)
        self.children: dict[int, list[int]] = defaultdict(list)
        for link in self.links:
            self.parents[link["child"]].append(link["parent"])
            self.children[link["parent"]].append(link["child"])
        # A child born in its parent's year is set in a little, so that the line between them shows.
        self.indents = dict.fromkeys(self.concepts, 0)
        twins = [link for link in self.links if self._age(link["child"])[0] <= self._age(link["parent"])[0]]
        for _ in range(_MOST_INDENTS):
            for link in twins:
                indent = min(self.indents[link["parent"]] + 1, _MOST_INDENTS)
                self.indents[link["child"]] = max(self.indents[link["child"]], indent)

    def trees(self) -> list[Row]:
        """Every root's tree, largest first: its members, all its rows in order, and those shown at first."""
        found = [
            self._tree(root) for root in self.concepts if root in self.children and root not in self.parents
        ]
        return sorted(found, key=lambda tree: -tree["size"])

    def _tree(self, root: int) -> Row:
        members: dict[int, None] = {}
        waiting = [root]
        while waiting:
            if (concept := waiting.pop()) not in members:
                members[concept] = None
                waiting += sorted(self.children.get(concept, ()), key=self._age, reverse=True)
        order = {row: None for concept in members for row in (*self._guests(concept, members), concept)}
        shown = {root}
        for concept in sorted(members, key=self._importance):
            line = [concept]
            for member in line:
                line += (
                    parent
                    for parent in self.parents.get(member, ())
                    if parent in members and parent not in shown
                )
            if len(shown) >= _UNFOLDED:
                break
            shown.update(line)
        return {"root": root, "size": len(members), "order": list(order), "shown": sorted(shown)}

    def _guests(self, concept: int, members: dict[int, None]) -> list[int]:
        return [parent for parent in self.parents.get(concept, ()) if parent not in members]

    def _age(self, concept: int) -> tuple[int, str]:
        return self.concepts[concept]["first_year"] or 0, self.concepts[concept]["name"]

    def _importance(self, concept: int) -> tuple[int, int, int]:
        return -(self.concepts[concept].get("papers") or 0), -len(self.children.get(concept, ())), concept


def read_hierarchy(study: StudyData, wanted: list[int]) -> Hierarchy:
    """The `wanted` concepts and the most mentioned, each with all its ancestors."""
    concepts, links = scan(study, "concepts"), scan(study, "concept_links")
    if concepts is None or links is None:
        return Hierarchy({}, [])
    children = links.group_by(concept="parent").agg(children=pl.len())
    # An imported hierarchy has no papers.
    order = [
        *(name for name in ("papers",) if name in concepts.collect_schema()),
        "children",
        -pl.col("concept"),
    ]
    ranked = concepts.join(children, on="concept", how="left").sort(order, descending=True, nulls_last=True)
    ids = ranked.select("concept").collect().to_series()
    kept, all_links = {*ids.head(MOST_CONCEPTS), *wanted}, links.select("child", "parent").collect()
    while more := set(all_links.filter(pl.col("child").is_in(kept))["parent"]) - kept:
        kept |= more
    found = {row["concept"]: row for row in rows(study, "concepts", pl.col("concept").is_in(kept))}
    ordered = {id: found[id] for id in ids.filter(ids.is_in(kept))}
    return Hierarchy(ordered, rows(study, "concept_links", pl.col("child").is_in(kept)))


def tree_figures(hierarchy: Hierarchy, trees: list[Row]) -> dict[str, Figure]:
    """The largest trees, folded as the page first shows them."""
    spec, figures = vega_spec("tree"), {}
    for rank, tree in enumerate(trees[:_TREE_FIGURES], 1):
        shown = set(tree["shown"])
        visible = shown | {parent for concept in shown for parent in hierarchy.parents.get(concept, ())}
        concepts = [
            {"id": id, "name": row["name"], "year": row["first_year"], "papers": row.get("papers") or 0}
            | {"indent": hierarchy.indents[id]}
            | {
                "guest": id not in shown,
                "folded": len(set(hierarchy.children.get(id, ())) - shown) * (id in shown),
            }
            for id in tree["order"]
            if id in visible and (row := hierarchy.concepts[id])
        ]
        links = [link for link in hierarchy.links if link["child"] in shown]
        names = {row["id"]: (row["name"], row["year"]) for row in concepts}
        data = pl.DataFrame(
            [(*names[link["child"]], *names[link["parent"]], link.get("relation")) for link in links],
            schema=["child", "child_year", "parent", "parent_year", "relation"],
            orient="row",
        )
        title = f"Concepts that descend from “{names[tree['root']][0]}”"
        figures[f"tree-{rank}"] = Figure(title, CAPTION, data, spec, {"concepts": concepts, "links": links})
    return figures
