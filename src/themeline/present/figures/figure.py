"""A figure: one definition that the page, a notebook and a file all draw."""

import json
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal
from urllib.parse import quote

import polars as pl

Spec = dict[str, Any]

INK, MUTED, RULE = "#1f2933", "#5b6570", "#e3e6e8"
LABEL_SIZE = 12

_TEXT = {
    "labelFontSize": 11,
    "titleFontSize": 12,
    "titleFontWeight": 400,
    "labelColor": INK,
    "titleColor": INK,
}
# Liberation Sans has Arial's metrics and comes with vl-convert, so text takes the same room everywhere.
_FONT = "Arial, Liberation Sans, Helvetica, sans-serif"
STYLE: Spec = {
    "background": "white",
    "font": _FONT,
    "view": {"stroke": None},
    "text": {"font": _FONT, "fontSize": LABEL_SIZE, "fill": INK},
    "axis": _TEXT
    | {"labelFont": _FONT, "titleFont": _FONT, "gridColor": RULE, "domainColor": MUTED, "tickColor": MUTED},
    "legend": _TEXT | {"orient": "bottom", "labelLimit": 0, "labelFontSize": 12, "offset": 8},
}


@dataclass(frozen=True)
class Figure:
    """A figure of the report, with the numbers that it shows. A notebook displays it inline.

    Attributes:
        title: What it shows.
        caption: How to read it.
        data: The numbers behind it.
        spec: Its Vega or Vega-Lite definition, without data.
        shapes: The tables that the definition draws, by name, if they are not `data` itself.
    """

    title: str
    caption: str
    data: pl.DataFrame = field(repr=False)
    spec: Spec = field(repr=False)
    shapes: dict[str, list[dict[str, Any]]] | None = field(default=None, repr=False)

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        """The rows of each data set that the definition names."""
        return {"rows": self.data.fill_nan(None).to_dicts()} if self.shapes is None else self.shapes

    def to_bytes(self, format: Literal["svg", "pdf", "png"]) -> bytes:
        """The figure as a file. SVG and PDF are vector graphics with real text; PNG has 300 dots an inch."""
        import vl_convert

        svg = self._repr_svg_()
        if format == "svg":
            return svg.encode()
        if format == "pdf":
            return vl_convert.svg_to_pdf(svg)
        if format == "png":
            return vl_convert.svg_to_png(svg, ppi=300)
        raise ValueError(f"format is {format!r}; choose svg, pdf or png.")

    def _repr_svg_(self) -> str:
        import vl_convert

        tables = self.tables()
        spec: Spec = self.spec | {"config": STYLE}
        if "marks" not in spec:
            return vl_convert.vegalite_to_svg(spec | {"datasets": tables}, allowed_base_urls=[])
        data = [
            item | {"values": tables[item["name"]]} if item["name"] in tables else item
            for item in spec["data"]
        ]
        return vl_convert.vega_to_svg(spec | {"data": data}, allowed_base_urls=[])


def route_of(kind: str, key: object) -> str:
    """The address of the page of an actor, a paper or a work.

    >>> route_of("venue", "R&D/Policy")
    'venue/R%26D%2FPolicy'
    """
    return f"{kind}/{quote(str(key), safe='')}"


def caption_of(sentences: dict[str, Any]) -> str:
    """The sentences that apply."""
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


@cache
def vega_spec(name: str) -> Spec:
    """One of the Vega definitions in `specs/`."""
    return dict(json.loads((files(__package__) / "specs" / f"{name}.json").read_bytes()))
