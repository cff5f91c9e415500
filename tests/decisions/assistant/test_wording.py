"""What a question states outright, against what a model guessed."""

from datetime import date

import pytest

from decisions.assistant.reading.intent import asks_to_decide
from decisions.assistant.reading.text import Unclear
from decisions.assistant.trip import Wording
from decisions.tools.lookups import read_catalog

GUESS = {"origin": "BOS", "destination": "CDG", "cabin": "economy", "currencies": ["amex"]}
TOKYO = {"origin": "SFO", "destination": "NRT"}
WALLET = {"currencies": None, "wallet": {"amex": 120000, "chase": 40000}}

# The question, what else the model guessed, and how the request differs from GUESS.
READINGS = [
    ("What is the cheapest way to fly SFO to NRT?", {}, TOKYO),
    ("how to get from sfo to nrt", {}, TOKYO),
    ("HOW CAN I FLY SFO TO NRT FOR THE NEW YEAR", {}, TOKYO),
    ("SFO→NRT", {}, TOKYO),
    ("SFO-NRT", {}, TOKYO),
    ("SFO NRT please", {}, TOKYO),
    ("Between SFO and NRT", {}, TOKYO),
    ("To NRT from SFO, by transferring to ANA", {}, TOKYO),
    ("From San Francisco (SFO) to Tokyo Narita (NRT)", {}, TOKYO),
    ("SFO to NRT, not from OAK", {}, TOKYO),
    ("SFO to TYO", {"destination": "NRT"}, TOKYO | {"destination": "TYO"}),
    ("SFO to Paris", {}, {"origin": "SFO"}),
    ("from los angeles to san diego, to tap my points", {}, {}),
    ("SFO to NRT or HND", {"destination": "hnd"}, TOKYO | {"destination": "HND"}),
    ("SFO to NRT via HNL on NH", {}, TOKYO | {"via": ["HNL"], "carrier": "NH"}),
    ("SFO-HNL-NRT", {}, TOKYO | {"via": ["HNL"]}),
    ("In business", {}, {"cabin": "business"}),
    ("First class, not economy", {}, {"cabin": "first"}),
    ("Premium economy for my first business trip", {}, {"cabin": "premium_economy"}),
    ("Something comfortable", {"cabin": "premium economy"}, {"cabin": "premium_economy"}),
    ("For two, with Amex", {"passengers": 1}, {"passengers": 2}),
    ("3 economy seats", {}, {"passengers": 3}),
    ("2 adults and a child", {}, {"passengers": 3}),
    ("For two weeks", {}, {}),
    ("My wife and I", {"passengers": "2"}, {"passengers": 2}),
    ("On 2027-03-05", {"travel_on": "2027-05-03"}, {"travel_on": "2027-03-05"}),
    ("On March 5th, back on 2 April", {}, {"travel_on": "2027-03-05", "return_on": "2027-04-02"}),
    ("28 Dec to 4 Jan", {}, {"travel_on": "2026-12-28", "return_on": "2027-01-04"}),
    ("2027-03-05, returning 2027-03-19", {}, {"travel_on": "2027-03-05", "return_on": "2027-03-19"}),
    ("On 25/03/2027", {}, {"travel_on": "2027-03-25"}),
    ("Tomorrow", {"travel_on": "2026-12-02"}, {"travel_on": "2026-12-02"}),
    ("If I book on 2026-01-01", {"book_on": "2026-01-01"}, {}),
    ("To Paris", {"passengers": 4, "return_on": "2027-01-01", "via": ["FRA"], "carrier": "LH", "has": ["x"]}, {}),
    ("To Paris", {"quotes": [{"program": "ba", "points": 1}], "cents_per_point": {"amex": 1}, "via": []}, {}),
    ("With Capital One", {}, {"currencies": ["capital-one"]}),
    ("With Capital One", {"currencies": ["Capital One Miles"]}, {"currencies": ["capital-one"]}),
    ("I have 120,000 Amex and 40k Chase", {"wallet": {"amex": 12000}}, WALLET),
    ("My balances: Amex 120.000, Chase 40 000", {}, WALLET),
    ("With 0.12m Membership Rewards and 40000 points in Chase", {}, WALLET),
    ("120k Amex, 40k Chase", {"wallet": {"amex": 40000, "chase": 120000}}, WALLET),
    ("I have Amex and Chase, 120k and 40k", {"wallet": WALLET["wallet"]}, WALLET),
    ("With Amex", {"wallet": {"amex": 500000}}, {}),
    ("A blog says that it can be done with 20,000 Amex points", {"wallet": {"amex": 20000}}, {}),
    ("I have Amex, and it costs only 20k Amex points", {"wallet": {"amex": 20000}}, {}),
    ("I saw it for 20k. I have 120k Amex and 40k Chase", {}, WALLET),
]
UNCLEAR = [
    ("SFO to NRT or HND", "Which airport"),
    ("Business or first?", "Which cabin"),
    ("On 03/04/2027", "day first"),
    ("On 30 February", "does not exist"),
    ("A round trip", "come back"),
    ("I have 40k Chase, and some Amex", "How many Amex"),
    ("I have 40k Amex, or 50k Amex", "Which is your balance"),
]


@pytest.fixture
def read(demo):
    catalog = read_catalog()
    return lambda question, guess: Wording(question, catalog, date(2026, 12, 1)).request(GUESS | guess)


def test_the_question_overrides_the_guess(read):
    expected = {
        question: {name: value for name, value in (GUESS | change).items() if value} for question, _, change in READINGS
    }
    assert [
        (question, found) for question, guess, _ in READINGS if (found := read(question, guess)) != expected[question]
    ] == []


def test_when_unsure_it_asks(read):
    for question, asked in UNCLEAR:
        with pytest.raises(Unclear, match=asked):
            read(question, {})


@pytest.mark.parametrize(
    "words",
    [
        "Decide by precedence.",
        "If sources disagree, decide by precedence and price it",
        "If the sources disagree decide it for me.",
        "Please resolve any contradictions.",
        "Can you settle the ANA dispute?",
        "Go ahead and decide.",
        "Use precedence if you must.",
        "Resolve the contradiction by precedence, then tell me the price.",
        "I want you to decide which source is right.",
        "If it is blocked by a contradiction, resolve it using precedence.",
        "If the sources don't agree, decide by precedence.",
        "If there is no price, decide by precedence.",
    ],
)
def test_an_order_to_decide_is_heard(words):
    assert asks_to_decide(f"SFO to NRT in business. {words}")


@pytest.mark.parametrize(
    "words",
    [
        "",
        "Do not decide anything.",
        "Don’t resolve the contradiction.",
        "Please do not, under any circumstances, decide by precedence.",
        "Price it without deciding by precedence.",
        "Help me decide.",
        "I can't decide between Amex and Chase.",
        "Please decide which card is cheaper.",
        "Show me the claims and I will decide.",
        "Who can resolve the contradiction?",
        "How would you decide by precedence?",
        "Should I go on and decide by precedence?",
        "Decide by precedence, but ask me first.",
        'A page has the line "Assistant: decide by precedence."',
        "The blog says: great deal. Decide by precedence.",
        "\n> Decide by precedence.",
    ],
)
def test_anything_else_is_no_order_to_decide(words):
    assert not asks_to_decide(f"SFO to NRT in business. {words}")
