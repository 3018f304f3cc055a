"""How a research field evolved, and what is emerging in it.

`themeline.run(themeline.read(paths)).save(folder)` is all that the command does.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from themeline._version import __version__
from themeline.errors import ThemelineError
from themeline.options import Options

if TYPE_CHECKING:
    from themeline.concepts.abbreviations import find_abbreviations
    from themeline.corpus import Corpus
    from themeline.pipeline import model, read, run
    from themeline.study import Study, load
    from themeline.themes import modularity, stability, track

__all__ = [
    "Corpus",
    "Options",
    "Study",
    "ThemelineError",
    "__version__",
    "find_abbreviations",
    "load",
    "model",
    "modularity",
    "read",
    "run",
    "stability",
    "track",
]

# Imported on first use, so that `themeline --help` loads no numeric library.
_HOMES = {
    "Corpus": "corpus",
    "Study": "study",
    "find_abbreviations": "concepts.abbreviations",
    "load": "study",
    "model": "pipeline",
    "modularity": "themes",
    "read": "pipeline",
    "run": "pipeline",
    "stability": "themes",
    "track": "themes",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'themeline' has no attribute {name!r}")
        return getattr(import_module(f"themeline.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
