"""Every record ends in one box."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from themeline.curation.screening.criteria import Criteria
from themeline.ingest.origin import Selection
from themeline.pipeline.job import started

# A record's line, and where it ends.
FATES = {
    "{},2005,Newt {},Article,en": ("included", None),
    "{},,Newt {},Article,en": ("removed", "selection"),
    "{},1990,Newt {},Article,en": ("removed", "selection"),
    "{},2005,Newt {},Article,en,too,many": ("removed", "refused"),
    "first,2005,Newt,Article,en": ("removed", "duplicates"),
    "{},2005,RETRACTED: Toad {},Letter,en": ("removed", "not research"),
    "{},2005,Toad {},Letter,es": ("excluded", "types"),
    "{},2005,Toad {},Article,es": ("excluded", "languages"),
    "{},2005,Toad {},Article,en": ("excluded", "query"),
    "drop{},2005,Newt {},Article,en": ("excluded", "exclude"),
}


@settings(max_examples=6, deadline=None)
@given(st.lists(st.sampled_from(list(FATES)), min_size=4, max_size=14))
def test_the_boxes_add_up(tmp_path_factory, drawn):
    folder, drawn = tmp_path_factory.mktemp("flow"), [*[next(iter(FATES))] * 15, *drawn]
    lines = [
        "first,2005,Newt,Article,en",
        *(line.format(number, number) for number, line in enumerate(drawn)),
    ]
    (folder / "papers.csv").write_text("\n".join(["id,year,title,type,language", *lines, ""]))
    (folder / "drop.txt").write_text("".join(f"{line.split(',')[0]}\n" for line in lines if "drop" in line))
    criteria = Criteria(("article",), ("en",), "newt", folder / "drop.txt")
    with started("import", None, None) as job:
        job.read(folder / "papers.csv", Selection((2000, 2010)), criteria)
        study = job.finish()
    found = Counter()
    for box, step, _, records in study.prisma.rows():
        found[box, step] += records
    assert found.pop(("identified", None)) == len(lines)
    assert found.pop(("screened", None)) == sum(n for (box, _), n in found.items() if box != "removed")
    assert found == Counter([("included", None), *map(FATES.get, drawn)])
    assert study.papers["excluded"].null_count() == found["included", None]
