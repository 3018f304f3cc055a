"""Vega, the library that draws the page's figures, as one script."""

from contextlib import suppress
from importlib.metadata import version
from uuid import uuid4

from platformdirs import user_cache_path


def vega_script() -> str:
    """vl-convert takes a second to assemble it, so it is kept in the user's cache if that can be written."""
    kept = user_cache_path("themeline") / f"vega-of-vl-convert-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    script = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
    draft = kept.with_name(uuid4().hex)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(script, encoding="utf-8")
            draft.replace(kept)
        finally:
            draft.unlink(missing_ok=True)
    return script
