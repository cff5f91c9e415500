import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decisions.assistant.narration import MAX_CHARACTERS, guard
from tests.decisions.assistant.narration.answers import CASES, NAMES

PIECES = "ANA Virgin Amex notice says costs transfer cheapest than from to and or points taxes $ % : , . ( ) - one May"


def judge(text, case="computed"):
    answer, request, claims = CASES[case]
    return guard(text, answer=answer, claims=claims, names=NAMES, request=request)


@pytest.mark.parametrize(
    ("case", "text", "reason"),
    [
        ("computed", "ANA costs 47k.", "'47k' is not a figure that the tools returned."),
        ("computed", "Virgin costs 48,000.", "'48,000' belongs to another program, currency, source or airport."),
        ("ratio", "Send 52,000 points.", "'52,000' has another role in what the tools returned."),
        ("refused", "It is 55,000.", "'55,000' is only one source's claim, and is not quoted as that source's."),
        ("computed", "ANA\u200b", "It holds a character that cannot be checked: U+200B."),
        ("computed", " \n", "It is empty."),
        ("computed", "a" * (MAX_CHARACTERS + 1), "It is longer than 4,000 characters."),
    ],
    ids=range(7),
)
def test_the_reason_names_the_fault(case, text, reason):
    assert judge(text, case).reasons == (reason,)


def test_without_the_request_a_party_cannot_be_accounted_for():
    text = "It costs 96,000 points for 2 passengers."
    assert judge(text, "party").passed
    assert not guard(text, answer=CASES["party"].answer, names=NAMES).passed


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(list(CASES)),
    st.lists(st.sampled_from([*PIECES.split(), "48,000", "1:1", "0", "2", "\n"]), max_size=12),
    st.sampled_from(["47,123", "47123", "47.123", "$47,123", "471k"]),
    st.integers(0, 12),
)
def test_no_wording_carries_an_invented_figure_through(case, pieces, invented, place):
    pieces.insert(place, invented)
    assert not judge(" ".join(pieces), case).passed
