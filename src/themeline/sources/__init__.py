"""From files, folders, archives and data frames to batches of clean records."""

from themeline.sources.batch import Batch, Skipped
from themeline.sources.inputs import Input
from themeline.sources.reader import attached_files, find_inputs, read_input
from themeline.sources.small_files import read_table, read_text

__all__ = [
    "Batch",
    "Input",
    "Skipped",
    "attached_files",
    "find_inputs",
    "read_input",
    "read_table",
    "read_text",
]
