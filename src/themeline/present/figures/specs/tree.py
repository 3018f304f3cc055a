"""A concept tree. Years get the width that the names leave, and where that is too little, names wrap."""

from themeline.present.figures.colours import BLUE, ORANGE
from themeline.present.figures.figure import INK, MUTED
from themeline.present.figures.specs.keys import LINE, NOTE, entry, note, signs
from themeline.present.figures.specs.lettering import centred, digits, text, width_of, wrapped
from themeline.present.figures.specs.parts import (
    definition,
    derived,
    formulas,
    given,
    lookup,
    mark,
    most,
    overall,
    running,
    signals,
    trace,
    where,
)
from themeline.present.figures.specs.timelines import AXIS, year_axis

_PARENT, _FURTHER = f"(greyscale ? '{MUTED}' : '#7d9dc0')", "(greyscale ? '#a8a8a8' : '#c9a55c')"
_CONTRAST, _GUEST = "#cc3311", "#b08a3c"
_SIZE = "(font * (datum.focus ? 1.1 : 1))"
_DASHED = "(datum.relation == 'kind of' || datum.relation == 'builds on')"
_CURVE = trace(
    "M{datum.start.x},{datum.start.y}C{datum.start.x},{datum.to.y} "
    "{datum.start.x},{0.9 * datum.to.y + 0.1 * datum.start.y} {datum.to.x},{datum.to.y}"
)
_ELBOW = trace("M{datum.start.x},{datum.start.y}V{datum.to.y - 5}q0,5 5,5H{datum.to.x}")

TREE = definition(
    860,
    f"depth + {AXIS} + signsDepth + noteDepth",
    given("concepts", "links"),
    signals(
        first="extent(pluck(data('concepts'), 'year'))[0]",
        length=f"max({most('concepts', 'year')} - first, 2)",
    ),
    derived(
        "measured",
        "concepts",
        formulas(
            link="'concept/' + datum.id",
            after=f"datum.folded || datum.open ? {digits('''length('+' + (datum.folded || 10))''')} + 9 : 1",
            fit=f"(29 + datum.after + 14 * datum.indent + {width_of('datum.name', _SIZE)} - width) / "
            "max(0.1, datum.year - first)",
        ),
    ),
    signals(
        fits="-extent(pluck(data('measured'), 'fit'))[1]",
        pace="clamp(fits, 0.33 * width / length, (width - 40) / length)",
        indent="clamp(pace / 4, 5, 14)",
    ),
    year_axis("[first, first + length]", "[16, 16 + pace * length]", below=True),
    derived(
        "placed",
        "measured",
        formulas(
            x="16 + pace * (datum.year - first) + indent * datum.indent",
            text=wrapped("datum.name", "width - datum.x - 11 - datum.after", _SIZE),
            room="line * length(datum.text) + (print ? 4 : 7)",
        ),
        running(row="row_number"),
        # Parents from other trees are the first to go.
        running("guest row", spent="sum room"),
        where(f"datum.spent <= page - {AXIS} - {NOTE} - (compact ? 110 : 70)"),
        running("row", bottom="sum room"),
        formulas(y="datum.bottom - datum.room / 2 + 4"),
    ),
    signals(depth=f"{most('placed', 'bottom')} + 8"),
    derived(
        "joined",
        "links",
        lookup("placed", "id", to="child", start="parent"),
        where("datum.to && datum.start"),
        formulas(above="datum.start.guest || datum.start.y > datum.to.y ? 0 : datum.start.y"),
        overall("child", nearest="max above"),
        formulas(
            further="!datum.above || datum.above < datum.nearest",
            dash=f"datum.relation == 'contrast' ? 2 : +{_DASHED}",
        ),
    ),
    mark(
        "path",
        "joined",
        "line",
        path=f"datum.further ? {_CURVE} : {_ELBOW}",
        stroke=f"datum.dash == 2 ? '{_CONTRAST}' : datum.further ? {_FURTHER} : {_PARENT}",
        strokeDash="[null, [6, 3], [1.5, 2]][datum.dash]",
        strokeWidth="print ? 0.9 : 1.2",
    ),
    {
        "scales": [
            {
                "name": "size",
                "type": "sqrt",
                "domain": {"data": "concepts", "field": "papers"},
                "range": [24, 170],
            }
        ]
    },
    mark(
        "symbol",
        "placed",
        "dot",
        live=True,
        x="datum.x",
        y="datum.y",
        size="datum.papers ? scale('size', datum.papers) : 40",
        fill=f"datum.focus ? '{ORANGE}' : datum.guest ? 'white' : '{BLUE}'",
        stroke=f"datum.guest ? '{_GUEST}' : 'white'",
        strokeWidth=1.2,
    ),
    text(
        "placed",
        "name",
        live=True,
        layer=2,
        size="font",
        x="datum.x + 11",
        y=centred("datum.y", size="font"),
        text="datum.text",
        fill=f"datum.guest ? '{MUTED}' : '{INK}'",
        fontStyle="datum.guest ? 'italic' : 'normal'",
        fontWeight="datum.focus ? 'bold' : 'normal'",
    ),
    mark(
        "rect",
        "name",
        layer=1,
        x="datum.bounds.x1 - 2",
        x2="datum.bounds.x2 + 2",
        y="datum.bounds.y1 - 1",
        y2="datum.bounds.y2 + 1",
        fill="#ffffff",
        fillOpacity=0.9,
    ),
    text(
        "name",
        "fold",
        live=True,
        layer=2,
        x="datum.bounds.x2 + 7",
        y="datum.datum.y",
        text="datum.datum.folded ? '+' + datum.datum.folded : datum.datum.open && !print ? '[−]' : ''",
        fill="#b04a17",
        fontWeight="'bold'",
    ),
    signs(
        f"depth + {AXIS}",
        entry("'First use; larger is more papers'", shape="'circle'", radius=4.5, fill=BLUE),
        entry(
            "'Holds its parent’s name'", "indata('joined', 'dash', 0)", shape=LINE, stroke=_PARENT, weight=1.2
        ),
        entry(
            "'Kind of, or builds on'",
            "indata('joined', 'dash', 1)",
            shape=LINE,
            stroke=_PARENT,
            weight=1.2,
            dash="[6, 3]",
        ),
        entry(
            "'Contrast'",
            "indata('joined', 'dash', 2)",
            shape=LINE,
            stroke=_CONTRAST,
            weight=1.2,
            dash="[1.5, 2]",
        ),
        entry(
            "'Further parent'",
            "indata('joined', 'further', true)",
            shape="'M-8,-5Q-8,4 9,4'",
            stroke=_FURTHER,
            weight=1.2,
        ),
        entry(
            "'Of another tree'",
            "indata('placed', 'guest', true)",
            shape="'circle'",
            radius=4,
            stroke=_GUEST,
            weight=1.2,
        ),
        entry("'Children not shown'", most("placed", "folded"), number="'+3'"),
    ),
    signals(lost="length(data('concepts')) - length(data('placed'))"),
    note(
        f"depth + {AXIS} + signsDepth",
        "'There is no room on a page for ' + lost + ' more of its rows.'",
        "lost",
    ),
    top=AXIS,
)
