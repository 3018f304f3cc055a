"""Hierarchies in the concept paper's format: one file a tree, one link a line."""

import re
from collections import defaultdict
from pathlib import Path

from themeline.analyses.concepts.tables import containment
from themeline.store.data import StudyData


def write(study: StudyData, folder: Path) -> None:
    if "concepts" not in study:
        return
    concepts = study["concepts"].select("concept", "name", "first_year").rows()
    names = {concept: "_".join(name.split()) for concept, name, _ in concepts}
    years = {concept: year for concept, _, year in concepts}
    links = containment(study["concept_links"])
    children = defaultdict(list)
    for child, parent in links.select("child", "parent").rows():
        children[parent].append(child)
    for root in sorted(children.keys() - set(links["child"])):
        tree, seen, lines = [root], {root}, []
        for parent in tree:
            for child in children.get(parent, ()):
                lines.append(f"{names[child]}\t{names[parent]}\t{years[child]}\t{years[parent]}\n")
                if child not in seen:
                    seen.add(child)
                    tree.append(child)
        # The id keeps apart names that differ only in what a file name cannot hold.
        stem = re.sub(r"[^\w-]", "_", names[root], flags=re.ASCII)[:80]
        (folder / f"{stem}_{root}.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
