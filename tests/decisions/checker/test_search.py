"""The checker's search finds a cheaper plan whenever there is one, and ends in time when there is none."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decisions.checker import search, verify
from decisions.checker.evidence import Evidence
from decisions.checker.payments import Wallet
from decisions.checker.search import Effort, Purse, can_pay
from decisions.checker.transfers import Link, chains
from tests.decisions.test_properties import seeded
from tests.decisions.worlds import real_wallet

HAIR = Fraction(1, 10**9)


def random_purse(random):
    """Two banks and a middle stop, with enough amounts that the search rules out whole stretches of them."""

    def link(currency, program):
        terms = [{"step": 2}, {"step": 5}, {"minimum": 7}, {"maximum": 22}, {"block_size": 9, "block_bonus": 4}]
        terms += [{"fee_per_point": Fraction(1, 3), "fee_cap": Fraction(4)}, {}, {}, {}, {}]
        rate = Fraction(random.choice(["1", "1", "1", "2", "3/4", "13/10", "1/3"]))
        return Link(currency, program, rate, **(random.choice(terms) | random.choice(terms)))

    routes = [("a", "air"), ("a", "stop"), ("b", random.choice(["air", "stop"])), ("miles", "air")]
    balances = {"a": random.randint(0, 24), "b": random.randint(0, 20), "miles": random.choice([0, 3, 20])}
    worth = {currency: Fraction(random.choice([0, 2, 2, 3]), 2) for currency in balances}
    return Purse("air", balances, [link(*route) for route in routes], {"stop": "miles"}, worth, True, None)


def least_cost(purse, needed):
    *others, onward = purse.links

    def amounts(link, available):
        return [0, *range(link.low, link.most(available) + 1, link.step)]

    costs = []
    for sent in product(*(amounts(link, purse.balances[link.currency]) for link in others)):
        if sent[0] + sent[1] <= purse.balances["a"]:
            steps = list(zip(others, sent, strict=True))
            direct, parked = (sum(x.yields(n) for x, n in steps if x.program == to) for to in ("air", "stop"))
            enough = (
                n for n in amounts(onward, parked + purse.balances["miles"]) if direct + onward.yields(n) >= needed
            )
            if (last := next(enough, None)) is not None:
                cost = sum(n * purse.worth[x.currency] + x.fee(n) for x, n in steps)
                costs.append(cost + max(0, last - parked) * purse.worth["miles"] + onward.fee(last))
    return min(costs, default=None)


@settings(seeded, max_examples=seeded.max_examples // 3)
@given(st.randoms(use_true_random=True))
def test_the_search_draws_the_line_where_trying_every_plan_does(random):
    purse, needed = random_purse(random), random.randint(1, 55)
    least = least_cost(purse, needed)
    assert can_pay(purse, needed, None, Effort()) == (least is not None)
    if least is not None:
        assert can_pay(purse, needed, least + HAIR, Effort())
        assert not can_pay(purse, needed, least, Effort())


@pytest.mark.parametrize("seed", range(8))
def test_realistic_wallets_are_checked_within_the_limit(seed):
    answer = real_wallet(Random(seed)).answer()
    assert verify(answer) == []

    evidence, chosen = Evidence(answer["certificate"]), answer["chosen"]
    routes = {c: [[hop.link(evidence) for hop in ch] for ch in chains(evidence, c, "qatar")] for c in evidence.held}
    wallet = Wallet(evidence, "qatar", routes, Effort())
    cost = wallet.replay(chosen["transfers"], chosen["award_points"], "qatar").cost(evidence)
    assert wallet.can_pay(chosen["award_points"], below=cost + HAIR)


def test_the_work_limit_fails_the_check(monkeypatch):
    answer = real_wallet(Random(0)).answer()
    monkeypatch.setattr(search, "WORK_LIMIT", 1)
    assert verify(answer) == ["Could not check this answer: it needs more work than the checker's limit allows."]
