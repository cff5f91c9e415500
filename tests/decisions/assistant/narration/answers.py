"""Real solver answers for the guard's tables."""

from tests.evaluations import narration_cases
from tests.evaluations.narration_cases import answered

NAMES = narration_cases.NAMES | {"delta": "Delta SkyMiles", "ana-miles": "ANA miles", "avios": "British Airways Avios"}

_TRIP = {"origin": "JFK", "destination": "LHR", "cabin": "business"}
_LEGS = [
    {"currency": "capital-one", "program": "lifemiles", "ratio": "2:1.5", "hours": 24},
    {"currency": "amex", "program": "virgin", "ratio": "1:1", "hours": 0},
    {"currency": "chase", "program": "virgin", "ratio": "1:1", "hours": 0},
    {"currency": "amex", "program": "ana", "ratio": "1:1", "hours": 48},
    {"currency": "chase", "program": "flying-blue", "ratio": "1:1"},
    {"currency": "chase", "program": "aeroplan", "ratio": "1:1"},
]
_ANA = {"program": "ana", "points": 48_000, "taxes": "180.00"}
_VIRGIN = {"program": "virgin", "points": 57_500, "taxes": "420.50"}
_LIFEMILES = {"program": "lifemiles", "points": 52_000, "taxes": "95.00"}
_FLOOR = {"program": "flying-blue", "points": 40_000, "price_kind": "from"}
_RANGE = {"program": "aeroplan", "points": 45_000, "points_max": 90_000, "price_kind": "range"}
_ALL = ["amex", "chase", "capital-one"]


def _case(entries, request, legs=_LEGS, **more):
    return answered(_TRIP | request, transfers=legs, entries=entries, **more)


CASES = {
    "computed": _case([_ANA, _VIRGIN, _LIFEMILES], {"currencies": _ALL}),
    "ratio": _case([_LIFEMILES], {"currencies": ["capital-one"]}),
    "party": _case([_ANA], {"currencies": ["amex"], "passengers": 2, "travel_on": "2027-03-05"}),
    "round trip": _case([_ANA | {"both_ways": True}], {"currencies": ["amex"], "return_on": "2027-03-19"}),
    "canadian": _case([_ANA | {"taxes_currency": "CAD"}], {"currencies": ["amex"]}),
    "no taxes": _case([{"program": "ana", "points": 48_000}], {"currencies": ["amex"]}),
    "value": _case([_ANA], {"currencies": ["amex"], "objective": "value", "cents_per_point": {"amex": "2"}}),
    "bonus": _case(
        [_VIRGIN],
        {"currencies": ["amex"]},
        transfer_bonuses=[{"slug": "b", "source": "chart", "currency": "amex", "program": "virgin", "percent": 30}],
    ),
    "wallet": _case([_VIRGIN], {"wallet": {"amex": 40_500, "chase": 18_000}}),
    "own miles": _case(
        [_ANA],
        {"wallet": {"amex": 120_000, "ana-miles": 4_000}},
        currencies=[{"slug": "ana-miles", "name": "ANA miles", "program": "ana"}],
    ),
    "two hops": _case(
        [_LIFEMILES],
        {"currencies": ["amex"]},
        legs=[
            {"currency": "amex", "program": "ba", "ratio": "5:4"},
            {"currency": "avios", "program": "lifemiles", "ratio": "1:1"},
        ],
        currencies=[{"slug": "avios", "name": "British Airways Avios", "program": "ba"}],
    ),
    "open": _case([_VIRGIN, _FLOOR], {"currencies": ["chase"]}),
    "indicative": _case([_FLOOR, _RANGE], {"currencies": ["chase"]}),
    "on request": _case([{"program": "ana", "price_kind": "on_request"}], {"currencies": ["amex"]}),
    "refused": _case([_ANA, _VIRGIN, _ANA | {"source": "notice", "points": 55_000}], {"currencies": _ALL}),
    "refused ratio": _case(
        [_ANA], {"currencies": ["amex"]}, legs=[_LEGS[3], _LEGS[3] | {"source": "notice", "ratio": "5:4"}]
    ),
    "unaffordable": _case([_ANA], {"wallet": {"amex": 12_000}}),
    "no route": _case([], {"currencies": ["amex"]}),
    "no answer": (None, None, []),
}
CASES["decided"] = CASES["computed"]._replace(claims=CASES["refused"].claims)
