"""Vega, the library that draws the page's figures, as one script."""

from contextlib import suppress
from importlib.metadata import version

from platformdirs import user_cache_path

from themeline.core.folders import drafted


def vega_script() -> str:
    """vl-convert takes a second to assemble it, so it is kept in the user's cache if that can be written."""
    kept = user_cache_path("themeline") / f"vega-of-vl-convert-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    script = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
    with suppress(OSError), drafted(kept) as draft:
        draft.write_text(script, encoding="utf-8")
    return script
