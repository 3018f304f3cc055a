"""What was read and kept, in the sentences of the methods."""

from collections.abc import Iterator

from themeline.core.wording import counted, listed
from themeline.ingest.matching.kinds import NOUNS
from themeline.present.report.summary import analysed
from themeline.store.data import StudyData


def data_methods(study: StudyData) -> Iterator[str]:
    record = study.record
    account, tool = record["account"], f"themeline {record['themeline']} (random seed {study.options.seed})"
    if not account:
        yield f"We analysed a given concept hierarchy with {tool}."
        return
    papers = counted(analysed(account), "synthetic paper" if record["synthetic"] else "paper")
    duplicates = account["duplicates"]
    merged = f", after merging {counted(duplicates, 'duplicate record')}" if duplicates else ""
    yield f"We analysed {papers} with {tool}{merged}."
    if excluded := account.get("not_research", account["excluded"]):
        kinds = listed(counted(count, *NOUNS[reason]) for reason, count in excluded.items())
        yield f"That number leaves out {kinds}, which we set aside."
    if years := record["selection"]["years"]:
        yield f"Only papers of {years[0]} to {years[1]} were kept."
    if containing := record["selection"]["containing"]:
        yield f"Only papers with “{containing}” in the title or abstract were kept."
    if account["references"]:
        references = counted(account["references"], "reference")
        citations = counted(account["citations"], "citation")
        if account["excluded"]:
            yield f"The {references} of all papers gave {citations} among those analysed."
        else:
            yield f"Their {references} gave {citations} within the collection."
