"""The shortcuts in legs and scopes, against their definitions."""

from datetime import date, timedelta
from fractions import Fraction
from itertools import count, permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from decisions.solver.distance import miles_between
from decisions.solver.legs import Leg
from decisions.solver.scope import Scope, Season, Span

seeded = settings(derandomize=True, max_examples=150, deadline=None)
SMALL = st.integers(1, 12)
AREAS = st.frozensets(st.sampled_from("ABCD"), min_size=1)
DAYS = [date(2027, 1, 1) + timedelta(n) for n in range(8)]
PERIODS = st.lists(st.sampled_from(DAYS), min_size=2, max_size=2).map(lambda days: Span(*sorted(days)))
SEASONS = st.lists(PERIODS, min_size=1, max_size=3).map(lambda periods: Season("season", tuple(periods)))
SCOPES = st.builds(
    lambda origins, ends, both: Scope("a", "b", origins, ends, both, frozenset(), Span(), None, Span(), False),
    AREAS,
    AREAS,
    st.booleans(),
)


@seeded
@given(SMALL, SMALL, st.integers(1, 40), SMALL, SMALL, st.integers(0, 9), st.integers(1, 200))
def test_the_least_to_send_is_the_first_amount_that_is_enough(up, down, minimum, step, block, extra, needed):
    leg = Leg("bank", "air", Fraction(up, down), minimum, step, block_size=block, block_bonus=extra)
    enough = (n for n in count(0, step) if n >= minimum and n * up // down + n // block * extra >= needed)
    assert leg.least_to_send(needed) == next(enough)


@seeded
@given(SCOPES, SCOPES)
def test_an_exception_joins_a_strict_subset_of_the_airport_pairs(a, b):
    ours, theirs = ({pair for pair in permutations("ABCD", 2) if scope.joins(*pair)} for scope in (a, b))
    assert a.is_exception_to(b) is (ours < theirs)


@seeded
@given(SEASONS, SEASONS)
def test_a_season_is_within_another_when_all_its_days_are(a, b):
    assert a.within(b) is all(day in b for day in DAYS if day in a)


def test_milans_airports_lie_either_side_of_four_thousand_miles_from_jfk():
    assert (miles_between("JFK", "MXP"), miles_between("JFK", "LIN")) == (3985, 4014)
