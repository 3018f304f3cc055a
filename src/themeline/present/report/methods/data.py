"""What was read and kept, in the sentences of the methods."""

from collections.abc import Iterator
from typing import Any

from themeline.core.wording import counted, listed
from themeline.ingest.matching.kinds import NOUNS
from themeline.present.report.summary import analysed
from themeline.store.data import StudyData

_FIELDS = {
    "title": "titles",
    "abstract": "abstracts",
    "keywords": "author keywords",
    "index_terms": "index terms",
}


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
    if completed := account.get("completed"):
        yield f"References or an abstract that {counted(completed, 'paper')} lacked were added from OpenAlex."
    if excluded := account.get("not_research", account["excluded"]):
        kinds = listed(counted(count, *NOUNS[reason]) for reason, count in excluded.items())
        yield f"That number leaves out {kinds}, which we set aside."
    if years := record["selection"]["years"]:
        yield f"Only papers of {years[0]} to {years[1]} were kept."
    if containing := record["selection"]["containing"]:
        yield f"Only papers with “{containing}” in the title or abstract were kept."
    yield from screening_methods(account)
    if account["references"]:
        references = counted(account["references"], "reference")
        citations = counted(account["citations"], "citation")
        if account["excluded"]:
            yield f"The {references} of all papers gave {citations} among those analysed."
        else:
            yield f"Their {references} gave {citations} within the collection."


def screening_methods(account: dict[str, Any]) -> Iterator[str]:
    if not (steps := account.get("screening")):
        return
    screened = analysed(account) + sum(step["excluded"] for step in steps)
    yield f"We screened {counted(screened, 'paper')}; their flow follows PRISMA 2020 (Page et al., 2021)."
    for step in steps:
        yield _step(step)


def _step(step: dict[str, Any]) -> str:
    excluded = f"{step['excluded']:,}" if step["excluded"] else "none"
    match step["by"]:
        case "types" | "languages" as by:
            noun = "document type" if by == "types" else "language"
            unknown = f", and kept {step['doubtful']:,} of unknown {noun}" if step["doubtful"] else ""
            return f"Requiring the {noun} to be {listed(step['kept'], 'or')} excluded {excluded}{unknown}."
        case "query":
            fields = listed(words for field, words in _FIELDS.items() if field in step["fields"])
            return f"A query on {fields} excluded {excluded}: {step['query']}."
        case "exclude":
            source = f"recorded in {step['tool']}" if step["tool"] else "on single records"
            open_cases = {"conflicting decisions": step["conflicts"], "no decision": step["undecided"]}
            kept = listed(f"{count:,} with {what}" for what, count in open_cases.items() if count)
            return f"Our decisions {source} excluded {excluded}{f'; we kept {kept}' if kept else ''}."
    return f"We excluded {excluded} as members of themes or areas that we had marked after an earlier run."
