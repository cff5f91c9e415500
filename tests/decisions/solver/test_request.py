import json
from decimal import Decimal

import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from decisions.solver.request import RequestError, data_from_query, parse_request
from tests.decisions.solver.cases import TODAY, ask, facts_of, transfer

CATALOG = facts_of([transfer(), transfer("card")]).catalog
QUOTE = {"program": "air", "points": 5}
EVERYTHING = ask(
    wallet={"CARD": 0, "bank": 120000},
    trip="nyc nrt Business",
    passengers=9,
    book_on="2026-12-24",
    via=["sfo"],
    carrier="nh",
    travel_on="2027-01-01",
    return_on="2027-01-01",
    has=["Gold"],
    within_hours=0,
    objective="value",
    cents_per_point={"bank": 1.1, "card": 0},
    exchange_rates={"jpy": Decimal("6.5E-3")},
    quotes=[{**QUOTE, "taxes": 0, "carrier": "ua"}],
    certificate=True,
)


def parse(data):
    return parse_request(data, CATALOG, TODAY)


def faulty_fields(data):
    with pytest.raises(RequestError) as raised:
        parse(data)
    return list(raised.value.errors)


def test_defaults_are_filled_in_and_null_is_absent():
    assert parse(ask("card BANK card", via=None, passengers=None)).as_json() == {
        **ask("bank card"),
        "book_on": "2026-12-01",
        "passengers": 1,
        "objective": "points",
    }


def test_the_normalised_request_parses_back():
    request = parse(EVERYTHING)
    assert (request.origin, request.cabin, request.currencies) == ("NYC", "business", ("bank", "card"))
    assert request.cents_per_point["bank"] == Decimal("1.1")
    assert parse(json.loads(json.dumps(request.as_json()))) == request


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("points", [1, None]),
        ("origin", [None, "", "ZZZZ9", "*", 5, "SF\0O", "S" * 1000]),
        ("destination", ["sfo"]),
        ("cabin", ["sofa", ["first"]]),
        ("currencies", [None, [], "bank", ["nothing"], [["bank"]], ["bank"] * 31]),
        ("wallet", [{"bank": 1}]),
        ("passengers", [0, 10, True, "2", 2.0, Decimal(2)]),
        ("book_on", ["20261201", "2026-02-30", "0001-01-01", "9999-12-31", "2026-12-01T00:00", 20261201]),
        ("via", [["NYC"], ["SFO"], ["NRT"], ["LAX", "LAX"], ["LAX", "SEA"] * 3]),
        ("carrier", ["ANA", "", "N\0"]),
        ("has", [[""], ["a\0"], ["a"] * 31, [1]]),
        ("within_hours", [-1, 1.5, 10**9]),
        ("objective", ["cash"]),
        (
            "cents_per_point",
            [{"bank": v} for v in (-1, True, "NaN", float("inf"), "1e99", "1e-99", "1,5", "1_0", None)],
        ),
        (
            "cents_per_point",
            [{"nothing": 1}, {"bank": 1, "BANK": 2}, {"bank": Decimal("1e999999")}, {"bank": 10**5000}],
        ),
        ("exchange_rates", [{"CAD": 0}, {"dollars": 1}, {"USD": 2}]),
        ("quotes", [QUOTE, [5], [{"program": "air"}], [QUOTE] * 51, [{**QUOTE, "program": "nothing"}]]),
        ("quotes", [[{**QUOTE, **fault}] for fault in ({"points": 0}, {"points": 5.0}, {"taxes": -1}, {"cabin": "x"})]),
        ("certificate", ["true", 1]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_names_its_field(field, values):
    for value in values:
        assert faulty_fields({**ask(), field: value}) == [field]


@pytest.mark.parametrize("wallet", [{}, [], {"bank": -1}, {"bank": 1.5}, {"bank": 10_000_001}, {"nothing": 1}])
def test_a_bad_wallet_is_refused(wallet):
    assert faulty_fields(ask(wallet=wallet)) == ["wallet"]


def test_every_fault_is_reported_at_once():
    data = ask(trip="SFO NRT sofa", travel_on="2027-02-01", return_on="2027-01-01")
    assert faulty_fields(data) == ["cabin", "return_on"]


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.decimals() | st.text(st.characters())
JSON = st.recursive(
    SCALARS | st.sampled_from(["bank", "air", "SFO", "1.5", "\ud800"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*QUOTE, "bank", "CAD", "\ud800"]), inner),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(JSON | st.dictionaries(st.sampled_from(list(EVERYTHING)), JSON, max_size=2).map(lambda part: EVERYTHING | part))
def test_any_json_is_understood_or_refused_in_printable_words(data):
    try:
        request = parse(data)
    except RequestError as error:
        said = str(error)
    else:
        said = json.dumps(request.as_json())
        assert parse(json.loads(said)) == request
    assert said.isprintable()


def from_query(rest):
    return data_from_query(QueryDict(f"origin=sfo&destination=nrt&cabin=business&{rest}"))


def test_a_query_means_the_same_as_json():
    query = "wallet=bank:120000,+card:0&passengers=2&via=lax,sea&carrier=&cents_per_point=bank:1.5&certificate=true"
    data = ask(wallet={"bank": 120000, "card": 0}, passengers=2, via=["LAX", "SEA"], cents_per_point={"bank": "1.5"})
    assert parse(from_query(query)) == parse({**data, "certificate": True})


def test_a_repeated_list_parameter_loses_nothing():
    assert parse(from_query("currencies=bank&currencies=card")).currencies == ("bank", "card")


@pytest.mark.parametrize(
    "rest", ["wallet=bank:120,000", "wallet=bank:1,bank:2", "wallet=bank", "passengers=²", "origin=lax", "points="]
)
def test_an_unclear_query_is_refused(rest):
    assert faulty_fields(from_query(rest if "wallet" in rest else f"{rest}&currencies=bank")) == [rest.split("=")[0]]
