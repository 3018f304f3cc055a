"""Colours that stay apart under the common colour deficiencies. No figure relies on colour alone."""

# Mostly from Paul Tol's qualitative schemes, dark and light in turn, so that neighbours differ in grey too.
_HUES = (
    "#4477aa", "#ee8866", "#117733", "#88ccee", "#882255", "#ddcc77", "#332288", "#44bb99", "#cc6677",
    "#bbcc33", "#225555", "#eeaa33", "#aa4499", "#99ddcc", "#997700", "#77aadd", "#cc3311", "#a3d08c",
    "#004488", "#ffaabb", "#666633", "#ccaadd", "#009988", "#eecc99", "#663333",
)  # fmt: skip
BLUE, ORANGE, GREEN, GREY = "#33669a", "#d1622b", "#2f8f7f", "#8d959c"
AGES = ("#f2cf63", "#8fc487", "#3f9aa3", "#35609c", "#33205f")
SERIES = (BLUE, ORANGE, GREEN, "#882255", GREY, "#997700")


def hue(place: int) -> str:
    return _HUES[place % len(_HUES)]


def shade(colour: str, place: int) -> str:
    """The colour itself, then shades of it. None is pale, since that marks weak support.

    >>> shade("#4477aa", 0), shade("#4477aa", 1), shade("#ffaabb", 1)
    ('#4477aa', '#7ca0c4', '#d18b99')
    """
    channels = bytes.fromhex(colour[1:])
    steps = (0, -0.18, -0.08, -0.27, -0.13) if sum(channels) > 480 else (0, 0.3, -0.25, 0.15, -0.12)
    step = steps[place % len(steps)]
    return "#" + bytes(round(value + step * (255 - value if step > 0 else value)) for value in channels).hex()
