"""Refuses a job that clearly cannot fit, before the system kills it."""

from contextlib import suppress
from pathlib import Path

import psutil

from themeline.errors import ThemelineError

# Peak bytes by method, a little under those in docs/performance.md, so that no job that fits is refused.
_PER_PAPER = {"tracked": 2000, "eqrank": 400, None: 300}
_PER_REFERENCE = 20


def available() -> int:
    """The machine's memory and swap, or its container's limit."""
    total = psutil.virtual_memory().total + psutil.swap_memory().total
    with suppress(OSError, ValueError):
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total


def check_fits(papers: int, references: int, method: str | None) -> None:
    """Raises with the estimate if the job needs more than there is. With no method, it only reads."""
    needed = papers * _PER_PAPER[method] + references * _PER_REFERENCE
    if needed > available():
        leaner = " try --method eqrank," if method == "tracked" else ""
        raise ThemelineError(
            f"About {papers:,} papers and {references:,} references need at least {needed / 2**30:.1f} GB of "
            f"memory, and this machine has {available() / 2**30:.1f} GB. Narrow the input with --years or "
            f"--containing,{leaner} or use a larger machine."
        )
