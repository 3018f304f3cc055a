"""Citation bursts. A narrow or crowded figure names each work by its first author and year alone."""

from themeline.present.figures.figure import INK
from themeline.present.figures.specs.keys import BLOCK, entry, signs
from themeline.present.figures.specs.lettering import centred, digits, text, width_of, wrapped
from themeline.present.figures.specs.parts import (
    definition,
    derived,
    formulas,
    given,
    mark,
    most,
    overall,
    running,
    signals,
    unrolled,
)
from themeline.present.figures.specs.timelines import AXIS, year_axis

_UNBORN, _PUBLISHED, _BURST = "#dfeef2", "#7dbacb", f"(greyscale ? '{INK}' : '#cc3311')"
_THIN = "'M-9,-2H9V2H-9Z'"
_CELL = f"left - {digits(2.6)} - cell * (length(heads) - 1 - datum.column) - 12 * (!compact && !datum.column)"
_ROOM = "smallLine * length(datum.text) + (print ? 4 : 8)"

BURSTS = definition(
    960,
    "depth + signsDepth",
    given("frame", "rows"),
    signals(
        frame="data('frame')[0]",
        heads="slice(['Year', 'Strength', 'Begin', 'End'], +compact)",
        cell=digits("(compact ? 5.6 : 7)"),
        table=f"cell * length(heads) + {digits('(compact ? 0 : 1.4)')}",
    ),
    derived(
        "full",
        "rows",
        formulas(text=wrapped("datum.label", "0.42 * width"), room=_ROOM, wide=width_of("datum.name")),
        overall(total="sum room"),
    ),
    signals(
        short=f"compact || {most('full', 'total')} > page - 40",
        names=f"short ? clamp({most('full', 'wide')}, 70, 0.3 * width) : 0.42 * width",
        left="names + table + 10",
    ),
    derived(
        "placed",
        "full",
        formulas(text=f"short ? {wrapped('datum.name', 'names')} : datum.text", room=_ROOM),
        running(bottom="sum room"),
        formulas(y="datum.bottom - datum.room / 2"),
    ),
    signals(depth=most("placed", "bottom")),
    derived("columns", None, unrolled(column="sequence(length(heads))")),
    derived(
        "cells",
        "placed",
        unrolled(column="sequence(length(heads))"),
        formulas(figures="[datum.published || '–', format(datum.strength, '.1f'), datum.start, datum.end]"),
    ),
    year_axis("[frame.first - 0.5, frame.last + 0.5]", "[left, width - 1]"),
    text(None, x=0, y=-9, text="compact ? 'Work' : 'Cited work'", fontWeight="'bold'"),
    text("columns", x=_CELL, y=-9, text="heads[datum.column]", align="'right'", fontWeight="'bold'"),
    text("cells", x=_CELL, y="datum.y", text="datum.figures[datum.column + compact]", align="'right'"),
    text("placed", "label", live=True, x=0, y=centred("datum.y"), text="datum.text", tooltip="datum.tip"),
    mark("rect", "placed", x="left", x2="width - 1", yc="datum.y", height=4, fill=_UNBORN),
    mark(
        "rect",
        "placed",
        x="max(left, scale('x', (datum.published || 0) - 0.5))",
        x2="width - 1",
        yc="datum.y",
        height=4,
        fill=_PUBLISHED,
    ),
    mark(
        "rect",
        "placed",
        "burst",
        live=True,
        x="scale('x', datum.start - 0.5)",
        x2="scale('x', datum.end + 0.5)",
        yc="datum.y",
        height="print ? 8 : 10",
        cornerRadius=2,
        fill=_BURST,
        tooltip="datum.tip",
    ),
    signs(
        "depth",
        entry("'Not yet published'", shape=_THIN, fill=_UNBORN),
        entry("'Published'", shape=_THIN, fill=_PUBLISHED),
        entry("'Burst'", shape=BLOCK, fill=_BURST),
    ),
    top=AXIS,
)
