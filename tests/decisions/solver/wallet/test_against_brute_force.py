from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decisions.solver.legs import Leg
from decisions.solver.wallet import knapsack, milp, runs
from decisions.solver.wallet.allowance import Allowance
from decisions.solver.wallet.assembly import assemble
from decisions.solver.wallet.network import Network
from decisions.solver.wallet.planner import cheapest_plan, most_points
from decisions.solver.wallet.problem import Problem
from tests.decisions.solver.wallet.brute import check, every_plan

OWN = {"air": "miles", "x": "x-miles", "y": "y-miles"}
CURRENCIES = ["a", "b", "c", *OWN.values()]
RATES = [Fraction(rate) for rate in ("1", "1", "1", "1/3", "3/4", "13/10", "2")]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=HealthCheck)


def random_leg(rng, currency, program):
    leg = Leg(currency, program, Fraction(1), hours=rng.choice([0, 0, 1, 2, None]))
    if currency in OWN.values() and rng.random() < 0.6:
        return leg
    leg = replace(leg, rate=rng.choice(RATES), step=rng.choice([1, 2, 2, 3, 4]), minimum=rng.choice([1, 1, 2, 5]))
    if rng.random() < 0.15:
        leg = replace(leg, maximum=leg.minimum + rng.randrange(6))
    if rng.random() < 0.2:
        leg = replace(leg, block_size=rng.randint(1, 6), block_bonus=rng.randrange(4))
    if rng.random() < 0.25:
        leg = replace(leg, fee_per_point=Decimal("0.5"), fee_cap=rng.choice([None, Decimal(0), Decimal("1.75")]))
    return leg


def random_problem(rng, *, chains):
    if chains:
        pairs = [(currency, "air") for currency in ("x-miles", "y-miles")]
        pairs += rng.choices([(c, p) for c in ("a", "a", "b", "b", *OWN.values()) for p in OWN], k=rng.randint(2, 5))
        balances = {currency: rng.randint(1, 8) for currency in "ab"}
        balances |= {currency: rng.choice([0, 0, 1, 3]) for currency in OWN.values()}
    else:
        pairs = [(currency, "air") for currency in ["a", "b", "c", rng.choice(CURRENCIES)]]
        balances = {currency: rng.randrange(20) for currency in CURRENCIES} | {"miles": rng.randrange(3)}
    values = {currency: Fraction(rng.choice([0, 2, 2, 3, 5]), 2) for currency in CURRENCIES}
    return Problem(
        "air",
        rng.randint(1, 12 if chains else 30),
        balances,
        tuple(replace(random_leg(rng, *pair), requires=f"card-{n}") for n, pair in enumerate(pairs)),
        OWN,
        rng.choice([None, values]),
        rng.choice([None, None, None, 2]),
    )


def problems(*, chains):
    return st.randoms(use_true_random=True).map(lambda rng: random_problem(rng, chains=chains))


def optimum(problem):
    plans = every_plan(problem)
    return min(((cost, transfers) for raised, cost, transfers in plans if raised >= problem.needed), default=None)


def assert_optimal(problem):
    plan = cheapest_plan(problem)
    assert (plan and (plan.cost, len(plan.steps))) == optimum(problem)
    if plan:
        check(problem, plan)
        assert plan.proven


def assert_most_points(problem, bound):
    held = problem.balances["miles"]
    value = 1 if problem.dollars_per_point is None else problem.dollars_per_point["miles"]
    within = [(points, points * value) for points in range(held + 1)]
    within += [(raised, cost) for raised, cost, _ in every_plan(replace(problem, needed=held + 1))]
    expected = max((raised for raised, cost in within if bound is None or cost < bound), default=0)
    assert most_points(problem, bound) == expected


@seeded
@given(problems(chains=False) | problems(chains=True))
def test_the_plan_is_the_cheapest_and_then_the_shortest(problem):
    assert_optimal(problem)


@seeded
@given(problems(chains=False))
def test_the_shortcuts_for_large_wallets_keep_the_optimum(problem):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(knapsack, "_SMALL_TABLE", 0)
        patch.setattr(runs, "_LONG_PERIOD", 3)
        patch.delattr(milp, "least_score")
        assert_optimal(problem)


@seeded
@given(problems(chains=True))
def test_the_integer_program_alone_finds_the_optimum(problem):
    problem = replace(problem, needed=problem.needed + problem.balances["miles"])
    network, short = Network.of(problem), problem.needed - problem.balances["miles"]
    if not network.finals:
        return
    outcome = milp.least_score(network, short, Allowance())
    plan = outcome.sends and assemble(network, short, outcome.sends)
    assert (plan and (plan.cost, len(plan.steps))) == optimum(problem)
    assert outcome.floor == network.score(plan) if plan else outcome.impossible


@seeded
@given(problems(chains=False) | problems(chains=True), st.none() | st.integers(0, 60).map(lambda n: Fraction(n, 3)))
def test_most_points_is_the_highest_need_under_the_bound(problem, bound):
    assert_most_points(problem, bound)


@seeded
@given(problems(chains=True))
def test_the_order_of_legs_and_balances_does_not_change_the_plan(problem):
    shuffled = replace(problem, legs=problem.legs[::-1], balances=dict(reversed(problem.balances.items())))
    assert cheapest_plan(shuffled) == cheapest_plan(problem)
