"""From files, folders, archives and data frames to batches of clean records."""

from themeline.ingest.sources.batch import Skipped
from themeline.ingest.sources.inputs import Input
from themeline.ingest.sources.reader import attached_files, find_inputs, read_input
from themeline.ingest.sources.small_files import read_table

__all__ = ["Input", "Skipped", "attached_files", "find_inputs", "read_input", "read_table"]
