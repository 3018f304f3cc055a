"""The link to a Dask cluster, which is the only place that imports Dask."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from themeline.core.errors import ThemelineError
from themeline.core.runtime import using


@contextmanager
def connected(scheduler: Any) -> Iterator[None]:
    """Sends the block's tasks to `scheduler`: an address, a `distributed.Client`, or None for here."""
    if not isinstance(scheduler, str):
        if scheduler is not None and not hasattr(scheduler, "submit"):
            raise ThemelineError(f"scheduler is {scheduler!r}. Give an address, or a distributed.Client.")
        with using(client=scheduler):
            yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise ThemelineError(
            "A scheduler needs Dask. Install themeline with its cluster extra: pip install '.[cluster]'."
        ) from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ThemelineError(
            f"No Dask scheduler answers at {scheduler}. Check the address that `dask scheduler` printed."
        ) from error
    with client, using(client=client):
        yield
