"""The river by year."""

from themeline.present.figures.specs.keys import entry, scale_bar
from themeline.present.figures.specs.lettering import text
from themeline.present.figures.specs.parts import (
    definition,
    derived,
    facets,
    formulas,
    given,
    mark,
    signals,
    unrolled,
    where,
)
from themeline.present.figures.specs.timelines import (
    AXIS,
    BY_AREA,
    INSIDE,
    LEFT,
    PAINT,
    river_names,
    year_axis,
)

RIVER = definition(
    900,
    "bottom",
    given("steps", "key", "bands"),
    signals(frame="data('key')[0]"),
    derived(
        "points",
        "bands",
        unrolled(at="sequence(length(data('steps')))"),
        formulas(step="data('steps')[datum.at].step", year="data('steps')[datum.at].year"),
    ),
    year_axis("[data('steps')[0].year, peek(data('steps')).year]", f"[{LEFT}, plot]"),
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
            y="stretch * datum.top[datum.step || 0]",
            y2="stretch * datum.bottom[datum.step || 0]",
            interpolate="'monotone'",
            defined="isValid(datum.step)",
            fill=PAINT,
            fillOpacity="greyscale ? 1 : datum.weak ? 0.45 : 0.92",
            stroke="#ffffff",
            strokeWidth="compact ? 0.4 : 0.6",
        ),
    ),
    derived("marked", "bands", where(INSIDE)),
    text(
        "marked",
        "inside",
        size="font",
        x="scale('x', datum.spot[0])",
        y="stretch * datum.spot[1]",
        text="split(datum.link, '/')[1]",
        align="'center'",
        fill=f"luminance({PAINT}) < 0.2 && (greyscale || !datum.weak) ? 'white' : 'black'",
    ),
    river_names(
        "bands",
        "frame.depth",
        scale_bar("stretch * frame.length", "frame.text"),
        entry("'Papers of all years'", "print", number="'(n)'"),
        entry("'Weak support' + (greyscale ? '' : ' (pale)')", "indata('bands', 'weak', true)", number="'*'"),
        BY_AREA,
    ),
    top=AXIS,
)
