"""The synthetic field's story: its themes, their words, and what happens to them."""

from dataclasses import dataclass, replace
from typing import Any

FIRST_YEAR, LAST_YEAR = 2001, 2024


@dataclass(frozen=True)
class Theme:
    """A planted theme. `weight` is its relative share of new papers, and `growth` the yearly change."""

    name: str
    area: str
    methods: tuple[str, ...]
    qualifiers: tuple[str, ...]
    things: tuple[str, ...]
    weight: float = 1.0
    growth: float = 0.0
    born: int = FIRST_YEAR
    parent: str | None = None
    absorbed: int = LAST_YEAR + 1
    absorbed_by: str | None = None


def _theme(name: str, area: str, words: str, **story: Any) -> Theme:
    methods, qualifiers, things = (tuple(part.split(", ")) for part in words.split(" | "))
    return Theme(name, area, methods, qualifiers, things, **story)


_STORY = (
    _theme(
        "silicon solar cell",
        "solar",
        "surface passivation layer, wafer texturing | crystalline, amorphous, bifacial, doped, monolithic"
        " | wafer, emitter, ingot, busbar, heterojunction",
        growth=-0.03,
    ),
    _theme(
        "dye sensitized electrode",
        "solar",
        "impedance spectroscopy, electron injection | ruthenium, mesoporous, titania, porphyrin, iodide"
        " | photoanode, sensitizer, chromophore, mediator, nanorod",
        weight=1.4,
        growth=-0.08,
    ),
    _theme(
        "perovskite thin film",
        "solar",
        "hole transport layer, vapour deposition | halide, caesium, tandem, formamidinium, bromide"
        " | absorber, grain, precursor, hysteresis, bandgap",
        growth=0.08,
        born=2013,
        parent="dye sensitized electrode",
    ),
    _theme(
        "lithium ion battery",
        "storage",
        "charge estimation, thermal runaway | graphite, cobalt, layered, spinel, olivine"
        " | cathode, anode, separator, binder, intercalation",
        weight=1.4,
    ),
    _theme(
        "solid state electrolyte",
        "storage",
        "dendrite suppression, interface coating | garnet, sulfide, ceramic, argyrodite, glassy"
        " | pellet, conductor, interphase, sintering, vacancy",
        growth=0.15,
        born=2017,
        parent="lithium ion battery",
    ),
    _theme(
        "double layer capacitor",
        "storage",
        "cyclic voltammetry, pore activation | graphene, microporous, asymmetric, manganese, aqueous"
        " | capacitance, aerogel, nanosheet, foam, nanotube",
        weight=0.8,
    ),
    _theme(
        "wind power forecast",
        "grid",
        "weather prediction, quantile regression | offshore, onshore, turbulent, mesoscale, coastal"
        " | turbine, wake, gust, rotor, ramp",
    ),
    _theme(
        "demand response programme",
        "grid",
        "load scheduling, price elasticity | residential, hourly, flexible, retail, peak"
        " | tariff, aggregator, incentive, thermostat, auction",
        weight=0.9,
        growth=0.02,
    ),
    _theme(
        "smart meter network",
        "grid",
        "appliance recognition, theft detection | wireless, encrypted, remote, prepaid, digital"
        " | gateway, billing, readout, concentrator, protocol",
        weight=0.5,
        absorbed=2009,
        absorbed_by="demand response programme",
    ),
    _theme(
        "carbon dioxide capture",
        "fuels",
        "pressure swing adsorption, solvent regeneration | amine, saline, flue, zeolite, geological"
        " | scrubber, sorbent, aquifer, caprock, stripper",
    ),
    _theme(
        "biomass fuel conversion",
        "fuels",
        "enzymatic hydrolysis, fast pyrolysis | cellulosic, algal, woody, lignin, sugarcane"
        " | ethanol, feedstock, biodiesel, yeast, biorefinery",
        growth=-0.02,
    ),
    _theme(
        "anaerobic waste digestion",
        "fuels",
        "methane potential, sludge retention | mesophilic, municipal, thermophilic, dairy, sewage"
        " | digester, manure, biogas, inoculum, slurry",
        weight=0.5,
        absorbed=2013,
        absorbed_by="biomass fuel conversion",
    ),
    _theme(
        "green hydrogen production",
        "fuels",
        "oxygen evolution reaction, proton exchange membrane | alkaline, iridium, nickel, seawater, platinum"
        " | electrolyser, overpotential, stack, catalyst, bubble",
        weight=1.2,
        growth=0.2,
        born=2021,
    ),
)


def themes(papers: int) -> list[Theme]:
    """The story, told as many times over as a field of this size has room for, each time in other words."""
    tellings = max(1, round((papers / 5000) ** 0.5))
    return [_retold(theme, telling) for telling in range(tellings) for theme in _STORY]


def made_up_word(number: int) -> str:
    """A pronounceable word of its own for each number.

    >>> made_up_word(0), made_up_word(61)
    ('ba', 'bebe')
    """
    higher, digit = divmod(number, 60)
    return "bdfgklmnprst"[digit // 5] + "aeiou"[digit % 5] + (made_up_word(higher) if higher else "")


def _retold(theme: Theme, telling: int) -> Theme:
    if not telling:
        return theme

    def other(phrase: str) -> str:
        return " ".join(made_up_word(telling) + word for word in phrase.split())

    return replace(
        theme,
        name=other(theme.name),
        area=other(theme.area),
        methods=tuple(map(other, theme.methods)),
        qualifiers=tuple(map(other, theme.qualifiers)),
        things=tuple(map(other, theme.things)),
        parent=theme.parent and other(theme.parent),
        absorbed_by=theme.absorbed_by and other(theme.absorbed_by),
    )
