"""The methods of a study in prose, with its own options and figures, and the works to cite."""

from themeline.present.report.methods.actors import actor_methods
from themeline.present.report.methods.comparison import comparison_methods
from themeline.present.report.methods.concepts import concept_methods, model_methods
from themeline.present.report.methods.curation import curation_methods
from themeline.present.report.methods.data import data_methods
from themeline.present.report.methods.foundations import foundation_methods
from themeline.present.report.methods.identities import identity_methods
from themeline.present.report.methods.references import REFERENCES
from themeline.present.report.methods.themes import history_methods, theme_methods
from themeline.store.data import StudyData

_PARAGRAPHS = (
    (data_methods,),
    (theme_methods,),
    (curation_methods,),
    (history_methods,),
    (concept_methods, model_methods),
    (identity_methods, actor_methods),
    (foundation_methods,),
    (comparison_methods,),
)


def methods(study: StudyData) -> dict[str, list[str]]:
    """Paragraphs that tell only what was done in this study, and the references that they cite."""
    paragraphs = (" ".join(sentence for part in parts for sentence in part(study)) for parts in _PARAGRAPHS)
    text = [paragraph for paragraph in paragraphs if paragraph]
    cited = [entry for citation, entry in REFERENCES.items() if any(citation in part for part in text)]
    return {"text": text, "references": cited}
