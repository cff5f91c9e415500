"""The wallet rules stated once more, as plainly as possible, for tests to compare the planner with."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product


def judge(problem, sends):
    """The points raised, points spent and cost of these (leg, amount) pairs, or None if they break a rule."""
    own = problem.own_currency.get(problem.program)
    finals = {leg.currency: (leg, sent) for leg, sent in sends if leg.program == problem.program}
    if len({(leg.currency, leg.program) for leg, _ in sends}) < len(sends):
        return None
    spent, received = Counter(), Counter()
    for leg, sent in sends:
        if leg.currency == own or sent < leg.minimum or sent % leg.step or sent > (leg.maximum or sent):
            return None
        hours = [leg.hours]
        if leg.program != problem.program:
            middle = problem.own_currency.get(leg.program)
            if middle not in finals or middle == leg.currency:
                return None
            hours.append(finals[middle][0].hours)
            spent[leg.currency] += sent
            received[middle] += leg.received(sent)
        if problem.within_hours is not None and (None in hours or sum(hours) > problem.within_hours):
            return None
    for currency, (_, sent) in finals.items():
        spent[currency] += max(0, sent - received[currency])
    if any(points > problem.balances.get(currency, 0) for currency, points in spent.items()):
        return None
    held = problem.balances.get(own, 0)
    spent[own] = min(held, problem.needed)
    spent = dict(+spent)
    cost = Fraction(sum(spent.values()))
    if problem.dollars_per_point is not None:
        cost = sum(points * problem.dollars_per_point[currency] for currency, points in spent.items())
        cost += sum(Fraction(leg.fee(sent)) for leg, sent in sends)
    return held + sum(leg.received(sent) for leg, sent in finals.values()), spent, cost


def check(problem, plan):
    """Fail unless the plan keeps every rule and its figures are true."""
    verdict = judge(problem, [(step.leg, step.sent) for step in plan.steps])
    assert verdict, plan
    raised, spent, cost = verdict
    assert raised >= problem.needed
    assert (plan.spent, plan.cost) == (spent, cost)
    assert all(step.received == step.leg.received(step.sent) for step in plan.steps)
    is_final = [step.leg.program == problem.program for step in plan.steps]
    assert is_final == sorted(is_final)


def every_plan(problem):
    """The points raised, cost and number of transfers of everything that the rules allow."""
    feeds = [leg for leg in problem.legs if leg.program != problem.program]
    finals = [leg for leg in problem.legs if leg.program == problem.program]
    for first in _ways(feeds, Counter(problem.balances)):
        available = Counter(problem.balances)
        for leg, sent in first:
            available[leg.currency] -= sent
        if min(available.values(), default=0) < 0:
            continue
        for leg, sent in first:
            available[problem.own_currency.get(leg.program)] += leg.received(sent)
        for second in _ways(finals, available):
            if verdict := judge(problem, first + second):
                yield verdict[0], verdict[2], len(first + second)


def _ways(legs, available):
    choices = defaultdict(lambda: [None])
    for leg in legs:
        amounts = range(leg.step, available[leg.currency] + 1, leg.step)
        choices[leg.currency, leg.program] += [(leg, sent) for sent in amounts if sent >= leg.minimum]
    return ([send for send in sends if send] for sends in product(*choices.values()))
