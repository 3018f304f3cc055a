"""An order for the river's lanes in which few bands cross."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

_PASSES = 2


class Tie(NamedTuple):
    """A band between two lanes in one step. It crosses each lane between them that runs through that step."""

    one: int
    other: int
    step: int
    weight: float


def line_up(steps: Mapping[int, Collection[int]], ties: Sequence[Tie], starts: int = 1) -> list[int]:
    """An order of the lanes in which the ties cross few of them, by sifting.

    `steps` gives, for each lane, the steps that it runs through. An order costs each tie's weight times the
    lanes that it crosses. Each lane is put where it adds least, and then each is tried again. The best order
    is NP-hard to find, so this is a local minimum: the lowest from so many `starts`.

    Matuszewski, Schönfeld and Molitor (1999), Using sifting for k-layer straightline crossing minimization,
    Graph Drawing, LNCS 1731.

    >>> line_up({1: [0], 2: [0], 3: [0], 4: [0]}, [Tie(1, 4, 0, 3), Tie(2, 4, 0, 2), Tie(1, 3, 0, 1)])
    [3, 1, 4, 2]
    """
    lanes = list(steps)
    firsts = sorted({start * len(lanes) // starts for start in range(starts)})
    orders = (_sifted(_strongest_first(lanes[at:] + lanes[:at], ties), steps, ties) for at in firsts)
    return min(orders, key=lambda order: _crossed(order, steps, ties))


def _crossed(order: list[int], steps: Mapping[int, Collection[int]], ties: Sequence[Tie]) -> float:
    places = {lane: place for place, lane in enumerate(order)}
    spans = ((sorted((places[tie.one], places[tie.other])), tie) for tie in ties)
    return sum(tie.weight for (a, b), tie in spans for lane in order[a + 1 : b] if tie.step in steps[lane])


def _sifted(lanes: list[int], steps: Mapping[int, Collection[int]], ties: Sequence[Tie]) -> list[int]:
    order: list[int] = []
    for lane in lanes * _PASSES:
        order = [other for other in order if other != lane]
        places = {other: place for place, other in enumerate(order)}
        # How the cost changes from each gap between two lanes to the next.
        changes = [0.0] * len(order)
        for one, other, step, weight in ties:
            if one in places and other in places:
                if step in steps[lane]:
                    a, b = places[one], places[other]
                    inward = weight if a < b else -weight
                    changes[a] += inward
                    changes[b] -= inward
            elif lane in (one, other) and (partner := places.get(one + other - lane)) is not None:
                for place, passed in enumerate(order):
                    if place != partner and step in steps[passed]:
                        changes[place] += weight if place > partner else -weight
        costs = [round(cost, 9) for cost in accumulate(changes, initial=0.0)]
        order.insert(len(costs) - 1 - costs[::-1].index(min(costs)), lane)
    return order


def _strongest_first(lanes: list[int], ties: Sequence[Tie]) -> list[int]:
    """Each next lane is the one most tied to those before it, so that a family is placed in one go."""
    tied, order = dict.fromkeys(lanes, 0.0), []
    while tied:
        order.append(lane := max(tied, key=tied.__getitem__))
        del tied[lane]
        for one, other, _, weight in ties:
            if lane in (one, other) and one + other - lane in tied:
                tied[one + other - lane] += weight
    return order
