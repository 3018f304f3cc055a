"""The family tree of fronts: a row for each band, as high as the band or its name."""

from themeline.present.figures.figure import INK, MUTED
from themeline.present.figures.specs.keys import ARROW, BLOCK, entry, scale_bar, signs
from themeline.present.figures.specs.lettering import brief, centred, digits, text, width_of, wrapped
from themeline.present.figures.specs.parts import (
    SLATE,
    darker,
    definition,
    derived,
    facets,
    formulas,
    given,
    lookup,
    mark,
    most,
    overall,
    running,
    signals,
    trace,
)
from themeline.present.figures.specs.timelines import AXIS, BY_AREA, KEY, LEFT, year_axis

# A narrow figure has the year in brackets after the name, not in a column of its own.
_TAIL = "(compact && datum.took_off ? ' (' + replace(datum.took_off, ' ', '\u00a0') + ')' : '')"
_SIZE = "(font * (datum.bold ? 1.1 : 1))"


def _lines(words: str) -> dict[str, str]:
    return {
        "text": wrapped(words, "column", _SIZE),
        "least": "line * length(datum.text) + gap * (1 + 2 * datum.apart)",
    }


FAMILY_TREE = definition(
    980,
    f"depth + {AXIS} + signsDepth",
    given("key", "bands", "arrows"),
    derived(
        "measured",
        "bands",
        formulas(
            thickness="2 * extent(datum.halves)[1]",
            bold="!compact && datum.took_off && datum.thickness >= 26",
            words=f"datum.label + {_TAIL}",
            wide=width_of("datum.words", _SIZE),
            date=f"compact || !datum.took_off ? 0 : {digits('min(6, length(datum.took_off))')} + 8",
        ),
    ),
    signals(
        frame="data('key')[0]",
        gap="print && compact && length(data('bands')) > 24 ? 2 : 4",
        column=f"min({most('measured', 'wide')}, (compact ? 0.47 : 0.36) * width)",
        plot=f"width - column - {most('measured', 'date')} - 7",
        room=f"page - {AXIS} - {KEY}",
        usual="print ? min(1, width / 900 + 0.25) : 1",
    ),
    derived(
        "wrapped",
        "measured",
        formulas(**_lines("datum.words")),
        overall(needed="sum least"),
        formulas(**_lines(f"(datum.needed > room - 40 ? {brief('datum.label')} + {_TAIL} : datum.words)")),
        formulas(extra="max(0, usual * datum.thickness - line * length(datum.text))"),
        overall(needed="sum least", wanted="sum extra"),
    ),
    # Thinning all bands by a share frees at least that share of what they stand out beyond their names.
    signals(
        spare=f"room - {most('wrapped', 'needed')}",
        stretch=f"usual * clamp(spare / ({most('wrapped', 'wanted')} + 1), 0.2, 1)",
    ),
    derived(
        "lanes",
        "wrapped",
        formulas(
            own="max(stretch * datum.thickness, line * length(datum.text)) + gap",
            room="datum.own + 2 * gap * datum.apart",
            paint="greyscale ? (datum.took_off ? '#8e8e8e' : '#d4d4d4') : datum.colour",
            edge=darker("datum.paint", 0.38),
        ),
        running(bottom="sum room"),
        formulas(y="datum.bottom - datum.own / 2"),
    ),
    signals(depth=most("lanes", "bottom")),
    derived("points", "lanes", {"type": "flatten", "fields": ["years", "halves"], "as": ["year", "half"]}),
    year_axis("[frame.since, frame.until]", f"[{LEFT}, plot]", below=True),
    derived(
        "curves",
        "arrows",
        lookup("lanes", "link", a="origin", b="front"),
        formulas(
            edge=f"greyscale ? '{INK}' : datum.a.edge",
            x2="scale('x', datum.b.years[0]) - 1",
            bend="max(2, datum.x2 - (compact ? 0.75 : 1) * "
            "clamp(14 + abs(datum.b.y - datum.a.y) / 7, 18, clamp(0.8 * year, 24, 64)))",
            x1="max(min(datum.bend, scale('x', datum.latest)), scale('x', datum.a.years[0]) + 5)",
        ),
    ),
    facets(
        "points",
        "link",
        "band",
        mark(
            "area",
            "band",
            "stream",
            live=True,
            x="scale('x', datum.year)",
            y="datum.y - stretch * datum.half",
            y2="datum.y + stretch * datum.half",
            interpolate="'monotone'",
            defined="isValid(datum.half)",
            fill="datum.paint",
            fillOpacity="datum.weak ? 0.4 : 0.88",
            stroke="datum.edge",
            strokeWidth="datum.weak ? 0.8 : 0.5",
            strokeOpacity=0.8,
            strokeDash="datum.weak ? [3, 2] : null",
            strokeJoin="'round'",
        ),
    ),
    signals(pen="compact ? 0.7 : 1"),
    mark(
        "path",
        "curves",
        "arrow",
        live=True,
        path=trace(
            "M{datum.x1},{datum.a.y}C{datum.bend},{lerp([datum.a.y, datum.b.y], 0.75)} "
            "{datum.bend},{datum.b.y} {datum.x2 - 5 * pen},{datum.b.y}"
        ),
        stroke="datum.edge",
        strokeWidth="pen * (1 + 2.4 * datum.share)",
        strokeDash="datum.by_text ? [4, 2] : null",
        strokeOpacity="min(0.95, 0.7 + datum.share / 2)",
    ),
    mark(
        "symbol",
        "curves",
        live=True,
        x="datum.x1",
        y="datum.a.y",
        size="26 * pen",
        fill="#ffffff",
        stroke="datum.edge",
        strokeWidth="1.2 * pen",
    ),
    mark(
        "path",
        "curves",
        live=True,
        x="datum.x2",
        y="datum.b.y",
        path="'M1,0L-8,-4.5L-6,0L-8,4.5Z'",
        scaleX="pen",
        scaleY="pen",
        fill="datum.edge",
    ),
    text(
        "lanes",
        x="width - column - 8",
        y="datum.y",
        text="!compact && datum.took_off || ''",
        align="'right'",
        fontWeight="'bold'",
        fill=f"greyscale ? '{INK}' : datum.edge",
    ),
    text(
        "lanes",
        "label",
        live=True,
        size="font",
        x="width - column - 1",
        y=centred("datum.y", size="font"),
        text="datum.text",
        fontWeight="datum.bold ? 'bold' : 'normal'",
        fill=f"datum.took_off ? '{INK}' : '{MUTED}'",
    ),
    signs(
        f"depth + {AXIS}",
        scale_bar("stretch * frame.length", "frame.text"),
        entry(
            "'Drew on; bolder is more'",
            "indata('arrows', 'by_text', false)",
            shape=ARROW,
            stroke=INK,
            weight=1.4,
        ),
        entry(
            "'Reads most like'",
            "indata('arrows', 'by_text', true)",
            shape=ARROW,
            stroke=INK,
            weight=1.2,
            dash="[3, 1]",
        ),
        entry(
            "'Weak support'",
            "indata('bands', 'weak', true)",
            shape=BLOCK,
            fill=SLATE,
            opacity=0.4,
            stroke=MUTED,
            dash="[3, 2]",
        ),
        entry("'Its take-off'", "print", number="'Year'"),
        entry("'Uncertain date'", "frame.vague", number="'c.'"),
        entry(
            "'Origin with no take-off'",
            "greyscale && indata('bands', 'took_off', null)",
            shape=BLOCK,
            fill="#d4d4d4",
        ),
        BY_AREA,
    ),
    top=AXIS,
)
