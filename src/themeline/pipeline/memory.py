"""Refuses a job that clearly cannot fit, before the system kills it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from themeline.core.errors import ThemelineError

# Peak bytes by method, under those in docs/performance.md, so that a job that fits is not refused.
_PER_PAPER = {"tracked": 2500, "meaning": 7000, "eqrank": 250, None: 250}
_PER_REFERENCE = 20
_SAMPLE_FILES = 8


def available() -> int:
    """The machine's memory and swap, or its container's limit."""
    total = psutil.virtual_memory().total + psutil.swap_memory().total
    with suppress(OSError, ValueError):
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total


def check_fits(papers: int, references: int, method: str | None) -> None:
    """Raises with the estimate if the job needs more than there is. With no method, it only reads."""
    needed = _needed(papers, references, method)
    if needed > available():
        leaner = {"tracked": " try --method eqrank,", "meaning": " leave out --meaning,"}.get(
            method or "", ""
        )
        raise ThemelineError(
            f"About {papers:,} papers and {references:,} references need at least {needed / 2**30:.1f} GB of "
            f"memory, and this machine has {available() / 2**30:.1f} GB. Narrow the input with --years or "
            f"--containing,{leaner} or use a larger machine."
        )


class Watch:
    """Checks the counts as each input is read, and from the first few foresees the rest by their sizes."""

    def __init__(self, paths: Sequence[Path | None], method: str | None) -> None:
        self._method = method
        self._sizes = [max(1, path.stat().st_size) if path and path.is_file() else 1 for path in paths]
        self._counts = [(0, 0)]

    def __call__(self, papers: int, references: int) -> None:
        check_fits(papers, references, self._method)
        self._counts.append((papers, references))
        if len(self._counts) - 1 == _SAMPLE_FILES:
            whole = [self._foreseen(counts) for counts in zip(*self._counts, strict=True)]
            # Files differ, so only a wide margin is grounds for a refusal.
            if _needed(whole[0], whole[1], self._method) > 2 * available():
                check_fits(whole[0], whole[1], self._method)

    def _foreseen(self, counts: Sequence[int]) -> int:
        per_byte = median((counts[n + 1] - counts[n]) / self._sizes[n] for n in range(_SAMPLE_FILES))
        return round(per_byte * sum(self._sizes))


def _needed(papers: int, references: int, method: str | None) -> int:
    return papers * _PER_PAPER[method] + references * _PER_REFERENCE
