"""What the drawings along the years share: the axis, and the names at the right of a river."""

from themeline.present.figures.figure import INK, MUTED, Spec
from themeline.present.figures.specs.keys import entry, listed, signs
from themeline.present.figures.specs.lettering import centred, digits, text, width_of, wrapped
from themeline.present.figures.specs.parts import (
    GRID,
    Part,
    derived,
    formulas,
    mark,
    merged,
    most,
    running,
    signals,
    spread,
    trace,
    unrolled,
    where,
)

AXIS = 20
# More than a key ever takes. Its true height follows from the scale of the bands, and so cannot set that.
KEY = "(compact ? 80 : 56)"
# A lane's colour. In greyscale, the lanes take three tones in turn, so that neighbours always differ.
PAINT = "(greyscale ? ['#505050', '#cccccc', '#8e8e8e'][datum.tone] : datum.colour)"
BY_AREA = entry("'The theme’s area'", "frame.by_area && !greyscale", number="'Hue'")
# A band that is thick enough somewhere bears its number there, and needs no leader.
INSIDE = "(numbered && datum.spot && stretch * datum.spot[2] > font)"
# Room for half a year's label.
LEFT = digits(2)


def year_axis(years: str, pixels: str, *, below: bool = False) -> Part:
    """The scale `x`, a grid down to `depth`, and round years above it. `year` is the pixels of one year."""
    half = digits(2)
    label: Spec = {"x": f"clamp(scale('x', datum.year), {half}, width - {half})", "text": "datum.year"}
    return merged(
        signals(
            years=years,
            year=f"span({pixels}) / span(years)",
            fit=f"year / {digits(5.4)}",
            every="fit >= 1 ? 1 : fit >= 0.5 ? 2 : fit >= 0.2 ? 5 : 10 * ceil(0.1 / fit)",
        ),
        {
            "scales": [
                {"name": "x", "zero": False, "domain": {"signal": "years"}, "range": {"signal": pixels}}
            ]
        },
        derived(
            "ticks", None, unrolled(year="sequence(ceil(years[0] / every) * every, years[1] + 0.01, every)")
        ),
        mark("rule", "ticks", x="scale('x', datum.year)", y=0, y2="depth", stroke=GRID),
        *(
            text("ticks", y=y, align="'center'", fontWeight="'bold'", **label)
            for y in (-9, "depth + 10")[: 1 + below]
        ),
    )


def river_names(lanes: str, natural: str, *entries: str) -> Part:
    """The `lanes`' names, each led to its `end` in a river that is `natural` deep, and the key below.

    A narrow figure that has many lanes gives their numbers instead, and lists the names. The river is left
    `plot` pixels of the width, and must `stretch` to `depth`. The whole is `bottom` high.
    """
    counted = "(isValid(datum.papers) ? format(datum.papers, ',') : 'former')"
    ink = f"isValid(datum.papers) ? '{INK}' : '{MUTED}'"
    return merged(
        derived(
            "measured",
            lanes,
            formulas(
                id="+split(datum.link, '/')[1]",
                star="datum.weak ? '*' : ''",
                tail=f"datum.star + ' (' + {counted} + ')'",
                words="datum.label + (inline ? datum.tail : datum.star)",
                wide=width_of("datum.words", "font"),
                count=f"inline ? 0 : {digits(f'length({counted})')} + 7",
            ),
        ),
        signals(
            inline="compact || print",
            column=f"min({most('measured', 'wide')}, (compact ? 0.44 : print ? 0.39 : 0.35) * width)",
        ),
        derived(
            "wrapped",
            "measured",
            formulas(
                text=wrapped("datum.words", "column", "font"),
                room="line * length(datum.text) + (compact ? 4 : 1)",
            ),
            running(needed="sum room"),
        ),
        signals(
            numbered=f"compact && length(data('{lanes}')) > 10 || {most('wrapped', 'needed')} > page - {KEY}",
            reach="numbered ? 22 : compact ? 12 : 26",
            plot="width - reach - 6 - (numbered ? "
            + digits(f"length('' + {most('measured', 'id')})", "font")
            + f" : column + {most('measured', 'count')})",
            depth=f"max(numbered ? length(data('{lanes}')) * font * 1.1 : {most('wrapped', 'needed')}, "
            f"({natural}) * (print ? min(1, width / 750 + 0.1) : compact ? 0.8 : 1))",
            stretch=f"depth / ({natural})",
            bottom="depth + listDepth + signsDepth",
        ),
        derived(
            "names",
            "wrapped",
            formulas(
                text="numbered ? ['' + datum.id] : datum.text", room="numbered ? font * 1.1 : datum.room"
            ),
            where(f"!{INSIDE}"),
            spread("stretch * datum.end", "depth"),
        ),
        mark(
            "path",
            "names",
            "leader",
            live=True,
            x="plot + 1",
            path=trace(
                "M0,{stretch * datum.end}C{reach / 2},{stretch * datum.end} "
                "{reach / 3},{datum.at} {reach},{datum.at}"
            ),
            stroke=f"greyscale ? '{MUTED}' : datum.colour",
            strokeWidth="greyscale ? 0.6 : compact ? 1 : 1.5",
        ),
        text(
            "names",
            "label",
            live=True,
            size="font",
            x="plot + reach + 4",
            y=centred("datum.at", size="font"),
            text="datum.text",
            fill=ink,
            fontStyle="isValid(datum.papers) ? 'normal' : 'italic'",
        ),
        text(
            "label",
            x="datum.bounds.x2 + 7",
            y="datum.y + line * (length(datum.datum.text) - 1)",
            text=f"inline ? '' : {counted.replace('datum', 'datum.datum')}",
            fill=MUTED,
        ),
        listed(
            "list",
            "measured",
            "depth",
            entry(
                "datum.label",
                "numbered",
                number="datum.id",
                order="datum.id",
                tail="datum.tail",
                link="datum.link",
            ),
            room="page - depth - signsDepth",
        ),
        signs("depth + listDepth", *entries),
    )
