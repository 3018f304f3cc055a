"""Refuses a job that clearly cannot fit, before the system kills it."""

from collections.abc import Sequence
from statistics import median

from themeline.core.errors import ThemelineError
from themeline.pipeline.memory_limits import available

# Bytes, a little under the peaks in docs/performance.md, so that a job that fits is not refused.
_TO_READ, _TO_ANALYSE = 250 << 20, 500 << 20
# Work is done in batches, which a small collection does not fill.
_IN_BATCHES_PER_PAPER, _FULL_BATCHES = 40_000, 300 << 20
_PER_PAPER = {"tracked": 1000, "meaning": 5500, "eqrank": 500, None: 250}
_PER_REFERENCE = 30
# Merging and matching hold the records and their bylines, which are packed on disk.
_PER_PACKED_BYTE = 5.5
_SAMPLE_FILES = 8


def needed(method: str | None, papers: int, references: int, packed: int = 0) -> float:
    """The peak in bytes, of reading or of the analyses. With no method, the job only reads."""
    start = (_TO_ANALYSE if method else _TO_READ) + min(papers * _IN_BATCHES_PER_PAPER, _FULL_BATCHES)
    return start + max(packed * _PER_PACKED_BYTE, papers * _PER_PAPER[method] + references * _PER_REFERENCE)


def check_fits(method: str | None, papers: int, references: int, packed: int = 0) -> None:
    """Raises with the estimate if the job needs more than there is."""
    need, there = needed(method, papers, references, packed), available()
    if need > there:
        leaner = {"tracked": " try --method eqrank,", "meaning": " leave out --meaning,"}.get(method or "")
        helps = leaner and needed("eqrank", papers, references, packed) <= there
        raise ThemelineError(
            f"About {papers:,} papers and {references:,} references need {need / 2**30:.2f} GB of memory or "
            f"more, and this run may have {there / 2**30:.2f} GB. Narrow the input with --years or "
            f"--containing,{leaner if helps else ''} or give it more memory."
        )


class Watch:
    """Checks the counts as each input is read, and from the first few foresees the rest by their sizes."""

    def __init__(self, sizes: Sequence[int], method: str | None) -> None:
        self._method = method
        self._sizes = [max(1, size) for size in sizes]
        self._counts = [(0, 0, 0)]

    def __call__(self, papers: int, references: int, packed: int) -> None:
        check_fits(self._method, papers, references, packed)
        self._counts.append((papers, references, packed))
        if len(self._counts) - 1 == _SAMPLE_FILES:
            whole = [self._foreseen(counts) for counts in zip(*self._counts, strict=True)]
            # Files differ, so only a wide margin is grounds for a refusal.
            if needed(self._method, *(count // 2 for count in whole)) > available():
                check_fits(self._method, *whole)

    def _foreseen(self, counts: Sequence[int]) -> int:
        per_byte = median((counts[n + 1] - counts[n]) / self._sizes[n] for n in range(_SAMPLE_FILES))
        return round(float(f"{per_byte * sum(self._sizes):.2g}"))
