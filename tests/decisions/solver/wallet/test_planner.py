import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from decisions.solver.legs import Leg
from decisions.solver.wallet import knapsack, milp
from decisions.solver.wallet.allowance import Allowance
from decisions.solver.wallet.assembly import assemble
from decisions.solver.wallet.network import Network
from decisions.solver.wallet.planner import cheapest_plan, most_points
from decisions.solver.wallet.problem import Problem, WorkLimitReached
from tests.benchmarks import wallets
from tests.decisions.solver.wallet.brute import check

OWN = {"air": "miles", "ba": "avios", "iberia": "iberia-avios", "hotel": "nights"}
HOTEL = {"minimum": 3000, "maximum": 240_000, "block_size": 60_000, "block_bonus": 5000}


def leg(currency, program="air", rate="1", **terms):
    return Leg(currency, program, Fraction(rate), **terms)


def wallet(needed, balances, *legs, cents=None, within_hours=None):
    values = cents and {currency: Fraction(value) / 100 for currency, value in cents.items()}
    return Problem("air", needed, balances, legs, OWN, values, within_hours)


def transfers(problem):
    plan = cheapest_plan(problem)
    check(problem, plan)
    assert plan.proven
    return [(step.leg.currency, step.leg.program, step.sent) for step in plan.steps]


@pytest.fixture
def without_highs(monkeypatch):
    monkeypatch.setattr(milp, "least_score", lambda *_: milp.Outcome(None, None))
    monkeypatch.setattr(milp, "most_raised", lambda network, ceiling, *_: ceiling)


def test_held_miles_are_spent_first_however_dear():
    problem = wallet(5000, {"miles": 4000, "bank": 9000}, leg("bank"), cents={"miles": "9", "bank": "1"})
    assert cheapest_plan(problem).spent == {"miles": 4000, "bank": 1000}
    plan = cheapest_plan(replace(problem, needed=3000))
    assert (plan.steps, plan.spent, plan.cost) == ((), {"miles": 3000}, 270)


def test_held_miles_are_never_sent_round_a_profitable_cycle():
    assert cheapest_plan(wallet(1500, {"miles": 1000}, leg("miles", "ba", "2"), leg("avios"))) is None


def test_the_best_split_is_not_the_greedy_one():
    problem = wallet(
        108_600,
        {"chase": 90_500, "capital-one": 50_000, "amex": 40_000},
        leg("chase", rate="1.2", step=1000),
        leg("capital-one", minimum=1000, step=100),
        leg("amex", step=1000),
        cents={"chase": "2", "capital-one": "1.8", "amex": "2"},
    )
    assert transfers(problem) == [("capital-one", "air", 1800), ("chase", "air", 89_000)]
    assert cheapest_plan(problem).cost == Fraction("1812.40")


def test_equal_costs_go_to_the_fewest_transfers():
    problem = wallet(60_000, {"a": 30_000, "b": 30_000, "c": 60_000}, leg("a"), leg("b"), leg("c"))
    assert transfers(problem) == [("c", "air", 60_000)]


def test_two_banks_share_one_middle_stop_to_save_a_transfer():
    legs = leg("a", "ba"), leg("a", "iberia"), leg("b", "iberia"), leg("avios"), leg("iberia-avios")
    assert transfers(wallet(20, {"a": 10, "b": 10}, *legs)) == [
        ("a", "iberia", 10),
        ("b", "iberia", 10),
        ("iberia-avios", "air", 20),
    ]


def test_alternative_legs_cannot_be_combined_to_pass_a_maximum():
    legs = leg("bank", maximum=1000), leg("bank", rate="0.7", maximum=1000, requires="basic-card")
    assert cheapest_plan(wallet(1001, {"bank": 5000}, *legs)) is None


def test_a_balance_splits_between_two_chains_to_pass_a_maximum():
    problem = wallet(1500, {"bank": 5000}, leg("bank", maximum=1000), leg("bank", "ba", "0.5"), leg("avios"))
    assert transfers(problem) == [("bank", "ba", 1000), ("avios", "air", 500), ("bank", "air", 1000)]


def test_a_bank_tops_a_hotel_up_to_its_block_bonus():
    legs = leg("nights", rate="1/3", **HOTEL), leg("bank", "hotel", step=1000), leg("bank", step=1000)
    problem = wallet(30_000, {"nights": 58_500, "bank": 7000}, *legs)
    assert transfers(problem) == [("bank", "hotel", 2000), ("bank", "air", 5000), ("nights", "air", 60_000)]
    assert cheapest_plan(problem).spent == {"bank": 7000, "nights": 58_000}


def test_points_never_take_three_hops():
    legs = leg("bank", "iberia"), leg("iberia-avios", "ba"), leg("avios"), leg("iberia-avios", rate="1/2")
    assert cheapest_plan(wallet(600, {"bank": 1000}, *legs)) is None


def test_a_middle_stop_spends_what_it_received_before_what_it_held():
    problem = wallet(1500, {"bank": 1000, "avios": 900}, leg("bank", "ba", step=1000), leg("avios"))
    assert cheapest_plan(problem).spent == {"avios": 500, "bank": 1000}


def test_a_capped_fee_pays_off_only_on_a_large_transfer():
    legs = leg("amex", fee_per_point=Decimal("0.0006"), fee_cap=Decimal(99)), leg("chase")
    problem = wallet(100_000, {"amex": 400_000, "chase": 400_000}, *legs, cents={"amex": "2", "chase": "2.04"})
    assert transfers(problem) == [("chase", "air", 100_000)]
    assert transfers(replace(problem, needed=300_000)) == [("amex", "air", 300_000)]


@pytest.mark.parametrize(("hours", "affordable"), [(12, True), (13, False), (None, False)])
def test_a_deadline_adds_both_hops(hours, affordable):
    problem = wallet(10, {"bank": 10}, leg("bank", "ba", hours=hours), leg("avios", hours=12), within_hours=24)
    assert bool(cheapest_plan(problem)) == affordable


def test_a_slow_first_hop_needs_the_quick_alternative_for_the_second():
    legs = leg("bank", "ba", hours=20), leg("avios", hours=20), leg("avios", rate="1/2", hours=0, requires="quick")
    problem = wallet(10, {"bank": 99}, *legs, within_hours=24)
    assert transfers(problem) == [("bank", "ba", 20), ("avios", "air", 20)]


def test_points_valued_at_nothing_are_not_wasted():
    problem = wallet(1500, {"a": 1000, "b": 1000}, leg("a"), leg("b"), cents={"a": "0", "b": "0"})
    assert sum(sent for *_, sent in transfers(problem)) == 1500


def test_a_balance_that_cannot_help_needs_no_valuation():
    problem = wallet(10, {"a": 10, "b": 999, "c": 5}, leg("a"), leg("b", minimum=1000), cents={"a": "1"})
    assert transfers(problem) == [("a", "air", 10)]


@pytest.mark.usefixtures("without_highs")
def test_scores_beyond_64_bits_stay_exact():
    cents = {"a": "1." + "0" * 24 + "1", "b": "1", "c": "1." + "0" * 24 + "2"}
    legs = leg("a", step=700), leg("b", step=1100), leg("c", step=1300)
    problem = wallet(5100, dict.fromkeys("abc", 9000), *legs, cents=cents)
    assert transfers(problem) == [("a", "air", 700), ("b", "air", 4400)]


@pytest.mark.usefixtures("without_highs")
def test_thirty_balances_in_steps_of_one_raise_tens_of_millions():
    balances = {f"bank-{n}": 10_000_000 - n for n in range(30)}
    assert len(transfers(wallet(85_000_001, balances, *map(leg, balances)))) == 9


@pytest.mark.usefixtures("without_highs")
def test_avios_wallets_need_no_integer_program():
    for seed in range(30):
        assert wallets.trial(wallets.avios_wallet(random.Random(seed))).outcome != "different"


@pytest.mark.parametrize("make", [wallets.mixed_wallet, wallets.near_tie, wallets.avios_and_hotel])
def test_full_size_wallets_match_an_independent_model(make):
    for seed in range(5):
        assert wallets.trial(make(random.Random(seed))).outcome != "different"


@pytest.mark.usefixtures("without_highs")
def test_the_work_limit_leaves_a_valid_plan_unproven(monkeypatch):
    problem = wallet(4300, dict.fromkeys("ab", 9000), leg("a", step=700), leg("b", step=1100))
    assert cheapest_plan(problem).cost == most_points(problem, Fraction(4301)) == 4300
    monkeypatch.setattr(knapsack, "CELLS", 0)
    plan = cheapest_plan(problem)
    check(problem, plan)
    assert (plan.cost, plan.proven) == (4400, False)
    assert most_points(problem, Fraction(4301)) >= 4300


def test_an_unsettled_wallet_is_not_called_unaffordable(monkeypatch):
    legs = leg("nights", rate="1/3", **HOTEL), leg("bank", "hotel", step=1000), leg("bank", step=1000)
    problem = wallet(30_000, {"nights": 58_500, "bank": 7000}, *legs)
    monkeypatch.setattr(milp, "NODES", 0)
    monkeypatch.setitem(milp._OPTIONS, "presolve", "off")
    with pytest.raises(WorkLimitReached):
        cheapest_plan(problem)
    assert most_points(problem, None) >= 30_000


def test_a_spent_allowance_stops_the_dynamic_program_and_highs():
    problem = wallet(4300, dict.fromkeys("ab", 9000), leg("a", step=700), leg("b", step=1100))
    allowance = Allowance()
    allowance.left = 1
    plan = cheapest_plan(problem, allowance)
    assert (plan.cost, plan.proven) == (4400, False)
    with pytest.raises(WorkLimitReached):
        most_points(problem, None, allowance)


@pytest.mark.parametrize("sent", [900, 1050, 2100, 1000], ids=["minimum", "step", "maximum", "too-little"])
def test_a_proposal_that_breaks_a_rule_is_refused(sent):
    only = leg("bank", minimum=1000, step=100, maximum=2000)
    network = Network.of(wallet(1, {"bank": 5000}, only))
    assert assemble(network, 1001 if sent == 1000 else 1, {only: sent}) is None


@pytest.mark.parametrize(
    ("bound", "expected"), [(None, 13_500), (0, 0), (500, 499), (1500, 500), (1501, 1800), (10**9, 13_500)]
)
def test_most_points_stays_strictly_under_the_bound(bound, expected):
    problem = wallet(1, {"miles": 500, "bank": 10_999}, leg("bank", rate="1.3", step=1000))
    assert most_points(problem, None if bound is None else Fraction(bound)) == expected


def test_highs_knows_every_option():
    highs = milp.highspy.Highs()
    assert {highs.setOptionValue(*option) for option in milp._OPTIONS.items()} == {milp.highspy.HighsStatus.kOk}
