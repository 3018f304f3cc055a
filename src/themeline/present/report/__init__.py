"""The report: a page to explore, figures to publish and a summary for notebooks.

It computes no statistics. Whatever it shows is in a table of the study.
"""

from themeline.present.report.catalogue import Catalogue
from themeline.present.report.figure import Figure
from themeline.present.report.page import render
from themeline.present.report.summary import summary_html
from themeline.store.data import StudyData

__all__ = ["Figure", "figures", "render", "summary_html"]


def figures(study: StudyData) -> dict[str, Figure]:
    """The report's figures by name. One for which the study has too little data is left out."""
    return Catalogue(study).figures
