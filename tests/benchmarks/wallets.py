"""The wallet planner against HiGHS at gap 0: `python -m tests.benchmarks.wallets [wallets per kind]`.

Exits non-zero if a plan is not the optimum, or if the planner takes more than half of HiGHS's time on the random
wallets. The planner is timed whole; HiGHS is timed on its solve alone and is not asked for the fewest transfers.
"""

import random
import statistics
import sys
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from time import process_time
from typing import NamedTuple

import highspy

from decisions.solver.legs import Leg
from decisions.solver.wallet.planner import cheapest_plan
from decisions.solver.wallet.problem import Problem
from tests.decisions.solver.wallet.brute import check, judge

MOST_MILES = 400_000
SECONDS_FOR_HIGHS = 5.0
AVIOS = ["ba", "iberia", "aer-lingus", "qatar", "finnair"]


def bank_leg(rng, currency, program):
    """Terms in the shapes that banks and hotels publish."""
    if rng.random() < 0.12:
        return Leg(currency, program, Fraction(1, 3), 3000, rng.choice([1, 1000]), 240_000, 60_000, 5000)
    rate = Fraction(rng.choice(["1", "1", "1", "1", "3/4", "4/5", "7/10", "8/5"]))
    rate *= Fraction(100 + rng.choice([0, 0, 0, 15, 20, 25, 30, 40]), 100)
    leg = Leg(currency, program, rate, 1000, rng.choice([1000, 1000, 1000, 500, 100, 100, 1]))
    return replace(leg, fee_per_point=Decimal("0.0006"), fee_cap=Decimal(99)) if rng.random() < 0.15 else leg


def valuations(rng, currencies):
    return {currency: Fraction(rng.randrange(70, 230, 5), 10_000) for currency in currencies}


def mixed_wallet(rng):
    legs = tuple(bank_leg(rng, f"bank-{n}", "air") for n in range(rng.randint(2, 7)))
    balances = {leg.currency: rng.randint(5_000, 250_000) for leg in legs} | {"miles": rng.randint(0, 20_000)}
    reach = sum(leg.received(balances[leg.currency]) for leg in legs)
    needed = rng.randrange(25_000, max(30_000, min(MOST_MILES, reach)), rng.choice([1, 50, 500]))
    return Problem("air", needed, balances, legs, {"air": "miles"}, rng.choice([None, valuations(rng, balances)]))


def near_tie(rng):
    """Every balance buys a mile for nearly the same money, so the best split turns on rounding."""
    problem = mixed_wallet(rng)
    values = {leg.currency: Fraction(round(leg.rate * 15_000) + rng.randint(-3, 3), 10**6) for leg in problem.legs}
    return replace(problem, dollars_per_point=values | {"miles": Fraction(15, 1000)})


def avios_wallet(rng):
    """Five banks and five programs that pass points to each other one for one, with a bonus or two running."""
    legs = [Leg(f"{a}-avios", b, Fraction(1)) for a in AVIOS for b in AVIOS if a != b]
    partners = {
        "amex": ["ba", "iberia", "aer-lingus", "qatar"],
        "chase": ["ba", "iberia", "aer-lingus"],
        "capital-one": ["ba", "qatar", "finnair"],
        "citi": ["qatar"],
        "bilt": ["ba", "iberia", "aer-lingus", "qatar"],
    }
    for bank, programs in partners.items():
        for program in programs:
            rate = Fraction(100 + (rng.choice([20, 25, 30, 40]) if rng.random() < 0.12 else 0), 100)
            legs.append(Leg(bank, program, rate, 1000, 100 if bank == "capital-one" else 1000))
    balances = {bank: rng.randint(5_000, 150_000) for bank in partners}
    balances |= {f"{program}-avios": rng.choice([0, rng.randint(1, 30_000)]) for program in AVIOS}
    own = {program: f"{program}-avios" for program in AVIOS}
    values = rng.choice([None, valuations(rng, balances)])
    return Problem(rng.choice(AVIOS), rng.randrange(30_000, MOST_MILES, 250), balances, tuple(legs), own, values)


def avios_and_hotel(rng):
    """Adds a hotel that banks can top up to a block bonus, a shape that the planner itself hands to HiGHS."""
    problem = avios_wallet(rng)
    legs = [Leg("marriott", program, Fraction(1, 3), 3000, 1, 240_000, 60_000, 5000) for program in AVIOS]
    legs += [Leg(bank, "bonvoy", Fraction(1), 1000, 1000) for bank in ("amex", "chase")]
    return replace(
        problem,
        legs=(*problem.legs, *legs),
        balances=problem.balances | {"marriott": rng.randint(0, 300_000)},
        own_currency=problem.own_currency | {"bonvoy": "marriott"},
        dollars_per_point=problem.dollars_per_point and problem.dollars_per_point | {"marriott": Fraction(6, 1000)},
    )


def textbook_model(problem):
    """The rules as an integer program, sharing nothing with the planner. Returns it and each leg's steps."""
    highs = highspy.Highs()
    highs.silent()
    for option, value in {"threads": 1, "mip_rel_gap": 0.0, "time_limit": SECONDS_FOR_HIGHS}.items():
        highs.setOptionValue(option, value)
    own = problem.own_currency.get(problem.program)
    values = problem.dollars_per_point
    # In millionths of a dollar, so that no difference in cost is below HiGHS's absolute gap.
    money = 10**6
    steps, costs = {}, []
    arriving, onward, feeding = defaultdict(list), defaultdict(list), defaultdict(list)
    for leg in problem.legs:
        if leg.currency == own:
            continue
        final = leg.program == problem.program
        available = problem.balances[leg.currency]
        if final and leg.currency in problem.own_currency.values():
            available += 2 * sum(problem.balances.values())
        most = min(available, leg.maximum or available) // leg.step
        steps[leg] = count = highs.addIntegral(ub=most)
        sent = leg.step * count
        if leg.minimum > leg.step:
            used = highs.addBinary()
            highs.addConstr(count <= most * used)
            highs.addConstr(sent >= leg.minimum * used)
        rate = leg.rate * leg.step
        if rate.denominator == 1:
            arriving[leg.program].append(rate.numerator * count)
        else:
            arriving[leg.program].append(whole := highs.addIntegral())
            highs.addConstr(rate.denominator * whole <= rate.numerator * count)
        if leg.block_size:
            blocks = highs.addIntegral()
            highs.addConstr(leg.block_size * blocks <= sent)
            arriving[leg.program].append(leg.block_bonus * blocks)
        if values and leg.fee_per_point:
            capped, charged = highs.addBinary(), highs.addVariable()
            highs.addConstr(charged >= count - most * capped)
            costs += [int(leg.fee_per_point * money) * leg.step * charged, int(leg.fee_cap * money) * capped]
        (onward if final else feeding)[leg.currency].append(sent)

    programs = {currency: program for program, currency in problem.own_currency.items()}
    for currency, balance in problem.balances.items():
        leaving = onward[currency]
        if currency in programs and leaving:
            beyond = highs.addVariable()
            highs.addConstr(beyond >= highs.qsum(leaving) - highs.qsum(arriving[programs[currency]]))
            leaving = [beyond]
        if leaving or feeding[currency]:
            spent = highs.qsum(leaving + feeding[currency])
            highs.addConstr(spent <= balance)
            costs.append((int(values[currency] * money) if values else 1) * spent)
    highs.addConstr(highs.qsum(arriving[problem.program]) >= problem.needed - problem.balances.get(own, 0))
    highs.setObjective(highs.qsum(costs), highspy.ObjSense.kMinimize)
    return highs, steps


class Trial(NamedTuple):
    ours: float
    theirs: float
    outcome: str


def trial(problem):
    start = process_time()
    plan = cheapest_plan(problem)
    ours = process_time() - start
    highs, steps = textbook_model(problem)
    start = process_time()
    highs.run()
    theirs = process_time() - start

    status, best = highs.getModelStatus(), None
    if status != highspy.HighsModelStatus.kInfeasible:
        sends = [(leg, sent) for leg, count in steps.items() if (sent := round(highs.val(count)) * leg.step)]
        raised, _, best = judge(problem, sends)
        assert raised >= problem.needed, problem
    if plan:
        check(problem, plan)
    cost = plan and plan.cost
    if plan and not plan.proven:
        outcome = "different"
    elif status == highspy.HighsModelStatus.kTimeLimit:
        outcome = "unfinished" if plan and cost <= best else "different"
    else:
        outcome = "equal" if cost == best else "different"
    if outcome == "different":
        print(f"{problem.balances}: planned {cost}, proven {plan and plan.proven}; HiGHS {best}", file=sys.stderr)
    return Trial(ours, theirs, outcome)


def report(name, trials):
    """Print a row, and return the worse of the two ratios."""
    cells, ratios = [], []
    for percentile in (50, 99):
        ours, theirs = (
            statistics.quantiles(times, n=100, method="inclusive")[percentile - 1] * 1000
            for times in ([t.ours for t in trials], [t.theirs for t in trials])
        )
        ratios.append(ours / theirs)
        cells += [f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.3f}"]
    counts = [sum(t.outcome == outcome for t in trials) for outcome in ("equal", "different", "unfinished")]
    print("|", " | ".join(map(str, [name, *counts, *cells])), "|")
    return max(ratios)


def main(count=200):
    rng = random.Random(1)
    mixed, ties, avios = ([trial(make(rng)) for _ in range(count)] for make in (mixed_wallet, near_tie, avios_wallet))
    hotel = [trial(avios_and_hotel(rng)) for _ in range(max(2, count // 5))]
    print(
        "| Wallets | Equal | Different | HiGHS timed out, no cheaper | Median, CPU ms | HiGHS | Ratio "
        "| 99th percentile | HiGHS | Ratio |"
    )
    print("|---" * 10 + "|")
    report("Mixed terms", mixed)
    report("Near-ties", ties)
    ratio = report("All random wallets", mixed + ties)
    report("Avios: 5 banks, 5 programs", avios)
    report("Avios and a hotel", hotel)
    return int(ratio > 0.5 or any(t.outcome == "different" for t in mixed + ties + avios + hotel))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
