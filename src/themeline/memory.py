"""Refuses a job that clearly cannot fit, before the system kills it."""

from contextlib import suppress
from pathlib import Path

import psutil

from themeline.errors import ThemelineError

# Peak bytes by method, a little under those in docs/performance.md, so that no job that fits is refused.
_PER_PAPER = {"tracked": 2000, "eqrank": 400}
_PER_REFERENCE = {"tracked": 40, "eqrank": 40}


def available() -> int:
    """The machine's memory and swap, or its container's limit."""
    total = psutil.virtual_memory().total + psutil.swap_memory().total
    with suppress(OSError, ValueError):
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total


def check_fits(papers: int, references: int, method: str) -> None:
    """Raises with the estimate if analysing this many papers and references needs more than there is."""
    needed = papers * _PER_PAPER[method] + references * _PER_REFERENCE[method]
    if needed > available():
        leaner = " try --method eqrank," if method == "tracked" else ""
        raise ThemelineError(
            f"About {papers:,} papers and {references:,} references need at least {needed / 2**30:.1f} GB of "
            f"memory, and this machine has {available() / 2**30:.1f} GB. Narrow the input with --years or "
            f"--containing,{leaner} or use a larger machine."
        )
