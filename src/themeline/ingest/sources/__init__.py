"""From files, folders, archives and data frames to batches of clean records."""

from themeline.ingest.sources.batch import Batch, Skipped
from themeline.ingest.sources.inputs import Input
from themeline.ingest.sources.reader import attached_files, find_inputs, read_input
from themeline.ingest.sources.small_files import read_cells, read_table, read_text

__all__ = [
    "Batch",
    "Input",
    "Skipped",
    "attached_files",
    "find_inputs",
    "read_cells",
    "read_input",
    "read_table",
    "read_text",
]
