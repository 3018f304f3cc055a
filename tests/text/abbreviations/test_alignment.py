import math
from itertools import combinations_with_replacement

from hypothesis import given, settings
from hypothesis import strategies as st

from themeline.text.abbreviations import alignment as prices
from themeline.text.abbreviations.alignment import align


def word_price(word, letters, is_first):
    price, at = 0.0, -1
    for number, letter in enumerate(letters):
        before, at = at, word.find(letter, at + 1)
        if at < 0:
            return math.inf
        if number:
            price += prices._NEXT_LETTER if at == before + 1 else prices._INNER_LETTER
        elif at:
            price += prices._NO_FIRST_INITIAL if is_first else prices._NO_INITIAL
    return price


def slow_costs(letters, words):
    """For each first word, the least cost over every way of dealing the letters out in order."""
    costs = {}
    for owners in combinations_with_replacement(range(len(words)), len(letters)):
        cost = prices._SKIP_LAST * (owners[-1] != len(words) - 1)
        for at in range(owners[0], len(words)):
            own = [letter for letter, owner in zip(letters, owners, strict=True) if owner == at]
            cost += word_price(words[at], own, at == owners[0]) if own else prices._SKIP
        costs[owners[0]] = min(cost, costs.get(owners[0], math.inf))
    return costs


@settings(max_examples=500)
@given(
    st.text("bcd", min_size=1, max_size=4),
    st.lists(st.text("bcd", min_size=2, max_size=4), min_size=1, max_size=5),
)
def test_the_kernel_finds_the_cheapest_alignment(letters, words):
    # Below this limit no letter can be dropped or shuffled.
    limit = prices._SHUFFLED - 0.05
    costs, text = slow_costs(letters, words), " ".join(words)
    start = align(letters.upper().encode(), text.encode(), limit)
    if min(costs.values()) >= limit:
        assert start == -1
    else:
        assert start >= 0
        assert math.isclose(costs[text[:start].count(" ")], min(costs.values()))
