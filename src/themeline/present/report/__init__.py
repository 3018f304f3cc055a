"""The report: a page to explore, and a summary for notebooks."""

from themeline.present.report.document import render
from themeline.present.report.summary import summary_html

__all__ = ["render", "summary_html"]
