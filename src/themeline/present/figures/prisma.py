"""The PRISMA 2020 flow diagram, with only the boxes that the study knows."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

import polars as pl

from themeline.core.wording import period
from themeline.ingest.matching.kinds import NOUNS
from themeline.present.figures.figure import INK, Figure, Spec, caption_of
from themeline.present.figures.map_labels import text_width
from themeline.present.reading import Row, table
from themeline.store.data import StudyData

_LEFT, _LEFT_WIDTH, _RIGHT, _RIGHT_WIDTH = 38, 280, 362, 376
_LINE, _PADDING, _INDENT, _GAP, _LEAST_HEIGHT = 17, 10, 12, 34, 92
_MOST_REASONS, _MOST_LINES = 6, 3
_STEP_NAMES = {
    "refused": "Unreadable records",
    "duplicates": "Duplicate records",
    "not research": "Marked as ineligible automatically",
    "types": "Automatically, by document type",
    "languages": "Automatically, by language",
    "query": "Automatically, by a query",
    "exclude": "By the reviewers, record by record",
    "labels": "By the reviewers, as whole themes or areas",
}


class _Line(NamedTuple):
    name: str
    records: int
    depth: int = 0
    link: str | None = None


def named_steps(study: StudyData) -> pl.DataFrame:
    """The table `prisma`, with the words for each `step` as `step_name` and for each `reason` as `name`."""
    selection = study.record["selection"]
    years, phrase = selection["years"], selection["containing"]
    limits = [years and f"not of {period(*years)}", phrase and f"without “{phrase}”"]
    names = _STEP_NAMES | {"selection": f"Records {' or '.join(filter(None, limits))}"}
    reason, step = pl.col("reason"), pl.col("step")
    name = (
        pl.when(step == "not research")
        .then(reason.replace({kind: nouns[1] for kind, nouns in NOUNS.items()}))
        .when(step.is_in(["types", "languages"]))
        .then(reason.str.replace(r"^\w+: ", ""))
        .when(box="included")
        .then(reason.replace("undated", "of which without a year, and so in no theme"))
        .otherwise(reason)
    )
    return table(study, "prisma").with_columns(step_name=step.replace(names), name=name)


def prisma_figures(study: StudyData) -> dict[str, Figure]:
    if (lines := named_steps(study)).is_empty():
        return {}
    boxes = {box: list(_lines(box, part)) for (box,), part in lines.group_by("box")}
    if "screened" in boxes:
        boxes.setdefault("excluded", [_Line("Records excluded", 0)])
    phases = [
        (phase, boxes[left], boxes.get(right, []))
        for phase, left, right in (
            ("Identification", "identified", "removed"),
            ("Screening", "screened", "excluded"),
            ("Included", "included", ""),
        )
        if left in boxes
    ]
    caption = {
        "After PRISMA 2020. Every record that was read ends in exactly one box.": True,
        "A record that fails several criteria counts under the first.": lines.filter(box="excluded")[
            "step"
        ].n_unique()
        > 1,
        "No record was screened here.": "screened" not in boxes,
        "Retrieval and assessment of full texts are no part of this analysis, and are not shown.": True,
    }
    data = lines.drop("step_name", "name")
    return {"prisma": Figure("The flow of records", caption_of(caption), data, _SPEC, _shapes(phases))}


def _lines(box: str, rows: pl.DataFrame) -> Iterator[_Line]:
    total = int(rows["records"].sum())
    titles = {"removed": "removed before screening", "included": "included in the analysis"}
    yield _Line(
        f"Records {titles.get(box, box)}",
        total,
        0,
        f"screening/{box}" if box in ("excluded", "included") else None,
    )
    for (step, name), part in rows.group_by("step", "step_name", maintain_order=True):
        route = f"screening/{box}/{quote(step or '')}"
        if step:
            yield _Line(
                name, int(part["records"].sum()), 1, route if step not in ("refused", "selection") else None
            )
        reasons = part.drop_nulls("reason").rows(named=True) if step != "query" else []
        shown = reasons if len(reasons) <= _MOST_REASONS + 1 else reasons[:_MOST_REASONS]
        for row in shown:
            link = None if box == "identified" else f"{route}/{quote(row['reason'], safe='')}"
            yield _Line(row["name"], row["records"], 1 + bool(step), link)
        if others := reasons[len(shown) :]:
            noun = "formats" if box == "identified" else "reasons"
            yield _Line(
                f"{len(others):,} other {noun}", sum(row["records"] for row in others), 1 + bool(step)
            )


def _wrapped(line: _Line, room: float) -> list[str]:
    """The name and its count in lines that fit. A very long name is cut."""
    text, rows, count = "– " * (line.depth == 2) + line.name, list[str](), f" (n = {line.records:,})"
    # Bold letters are wider.
    room = (room - line.depth * _INDENT) / (1 if line.depth else 1.08)

    def fitting(text: str, after: str) -> str:
        size = next(
            (size for size in range(len(text)) if text_width(text[: size + 1] + after) > room), len(text)
        )
        return text if size == len(text) else text[: size + 1].rpartition(" ")[0] or text[:size]

    while text and text_width(text + count) > room:
        if len(rows) == _MOST_LINES - 1:
            text = fitting(text, f"…{count}") + "…"
            break
        rows.append(fitting(text, ""))
        text = text[len(rows[-1]) :].lstrip()
    return [*rows, (text + count).lstrip()]


def _shapes(phases: list[tuple[str, list[_Line], list[_Line]]]) -> dict[str, list[Row]]:
    shapes: dict[str, list[Row]] = {name: [] for name in ("phases", "boxes", "texts", "arrows")}
    top, above = 0.0, None
    for phase, left, right in phases:
        sides = [
            (x, width, [(line, _wrapped(line, width - 2 * _PADDING)) for line in lines])
            for x, width, lines in ((_LEFT, _LEFT_WIDTH, left), (_RIGHT, _RIGHT_WIDTH, right))
            if lines
        ]
        heights = [2 * _PADDING + _LINE * sum(len(rows) for _, rows in lines) for *_, lines in sides]
        whole = max(_LEAST_HEIGHT, *heights)
        middle = top + whole / 2
        shapes["phases"].append({"y": top, "y2": top + whole, "text": phase})
        for (x, width, lines), height in zip(sides, heights, strict=True):
            y = middle - height / 2
            shapes["boxes"].append({"x": x, "x2": x + width, "y": y, "y2": y + height})
            for line, rows in lines:
                place = {"x": x + _PADDING + line.depth * _INDENT, "y": y + _PADDING + 12.5}
                tip = [f"{line.name}: {line.records:,}"]
                shapes["texts"].append(
                    place | {"text": rows, "bold": not line.depth, "link": line.link, "tip": tip}
                )
                y += _LINE * len(rows)
        centre = _LEFT + _LEFT_WIDTH / 2
        if above is not None:
            shapes["arrows"].append(
                {"x": centre, "y": above, "x2": centre, "y2": middle - heights[0] / 2, "angle": 180}
            )
        if right:
            shapes["arrows"].append(
                {"x": _LEFT + _LEFT_WIDTH, "y": middle, "x2": _RIGHT, "y2": middle, "angle": 90}
            )
        top, above = top + whole + _GAP, middle + heights[0] / 2
    return shapes


def _mark(kind: str, data: str, fields: str, **others: Any) -> Spec:
    """The channels named in `fields` come from the columns of those names. The others are values or rules."""
    channels = {name: {"field": name} for name in fields.split()}
    channels |= {
        name: value if isinstance(value, dict) else {"value": value} for name, value in others.items()
    }
    return {
        "type": kind,
        "from": {"data": data},
        "interactive": data == "texts",
        "encode": {"update": channels},
    }


_SPEC: Spec = {
    "$schema": "https://vega.github.io/schema/vega/v6.json",
    "width": _RIGHT + _RIGHT_WIDTH + 2,
    "padding": 1,
    "autosize": {"type": "none", "contains": "content"},
    "data": [{"name": name} for name in ("phases", "boxes", "texts", "arrows")],
    "signals": [{"name": "height", "update": "peek(data('phases')).y2"}],
    "marks": [
        _mark("rect", "phases", "y y2", x=0, width=26, fill="#d9e5f1", cornerRadius=5),
        _mark(
            "text", "phases", "text", x=17, y={"signal": "(datum.y + datum.y2) / 2"}, angle=-90,
            align="center", fontWeight="bold",
        ),
        _mark("rect", "boxes", "x x2 y y2", stroke=INK, fill="white"),
        _mark("rule", "arrows", "x x2 y y2", stroke=INK),
        _mark(
            "path", "arrows", "angle", x={"field": "x2"}, y={"field": "y2"}, path="M0,0L4,9L-4,9Z", fill=INK
        ),
        _mark(
            "text", "texts", "x y text", lineHeight=_LINE, tooltip={"field": "tip"},
            fontWeight={"signal": "datum.bold ? 'bold' : 'normal'"},
        ),
    ],
}  # fmt: skip
