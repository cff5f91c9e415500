"""Amounts, chains, kinds of price, quotes, value and wallets."""

from tests.decisions.solver.cases import Case, ask, award, bonus, currency, transfer
from tests.decisions.solver.chart_cases import ROUND_TRIP
from tests.decisions.solver.gate_cases import NO_ROUTE

UNVALUED = "MISSING_VALUATION"
SHORT = "INSUFFICIENT_POINTS"
OCTOBER = [transfer(step=100), bonus(15, valid_from="2026-10-01", valid_until="2026-10-31"), award(69000)]
CARD = [transfer(ratio="10:7", step=1000), transfer(step=1000, requires="premium-card"), award(42000)]
CYCLE = [
    currency("ba-avios", program="ba"), currency("qatar-avios", program="qatar"),
    transfer("bank", "ba", step=100, minimum=1000, hours=24),
    transfer("bank", "qatar", step=100, minimum=1000, hours=0),
    transfer("ba-avios", "qatar", hours=2), transfer("qatar-avios", "ba"),
    bonus(20, program="ba", valid_until="2026-10-31"), award(70000, "qatar"),
]  # fmt: skip
FLOOR = [
    transfer(program="fixed", step=1000), transfer(step=1000), transfer("card"), bonus(25),
    award(60000, "fixed"), award(60000, price_kind="from"),
]  # fmt: skip
TWO_FLOORS = [transfer(), award(10, price_kind="from", carriers=["NH"]), award(20, price_kind="from")]
SHARED_WAY_OUT = [
    transfer(), award(5, price_kind="from"),
    award(6, trip="NRT SFO business", carriers=["UA"]), award(7, trip="NRT SFO business", carriers=["NH"]),
]  # fmt: skip
OPEN_BOTH_WAYS = [transfer(), award(10, price_kind="range", points_max=30, both_ways=True)]
FEES = [
    transfer(program="delta", step=1000, fee_per_point="0.0006", fee_cap="99"), transfer(program="virgin", step=1000),
    award(50000, "delta", taxes="5.60"), award(51000, "virgin", taxes="5.60"),
]  # fmt: skip
BY_VALUE = ask(objective="value", cents_per_point={"bank": "2"})
UNVALUED_FLOOR = [transfer(program="sea"), transfer("card"), award(1, price_kind="from", taxes="10")]
CANADIAN = [transfer(), award(1000, taxes="100", taxes_currency="CAD")]
SPLIT = [
    currency("miles", program="air", cents_per_point="0"),
    currency("chase", minimum=1000, step=1000, cents_per_point="2"), transfer("chase"), bonus(20, "chase"),
    currency("capital-one", minimum=1000, step=100, cents_per_point="1.8"), transfer("capital-one"),
    currency("amex", minimum=1000, step=1000, cents_per_point="2"), transfer("amex"),
    award(85000, taxes="0"),
]  # fmt: skip
BALANCES = {"miles": 61400, "chase": 90500, "capital-one": 50000, "amex": 40000}
MILES = [currency("miles", program="air", cents_per_point="1"), transfer(step=1000, hours=48), award(5000, taxes="0")]


def quote(points, program="air", **fields):
    return {"program": program, "points": points, **fields}


CASES = [
    Case("no float touches a ratio", [transfer(ratio="1:0.7"), award(21000)], ranking=["air bank:30000"]),
    Case("amounts go in steps", [transfer(ratio="5:4", step=1000), award(72500)], ranking=["air bank:91000"]),
    Case("a step may be below the minimum", [transfer(ratio="4:3", step=100, minimum=1000), award(72500)],
         ranking=["air bank:96700"]),
    Case("the minimum is sent", [transfer(step=100, minimum=1000), award(300)], ranking=["air bank:1000"]),
    Case("the minimum is a whole number of steps", [transfer(step=300, minimum=1000), award(1)],
         ranking=["air bank:1200"]),
    Case("a currency gives the defaults", [currency("bank", step=1000), transfer(), award(1)],
         ranking=["air bank:1000"]),
    Case("the party's total is rounded once", [transfer(step=1000), award(52500, taxes="5.60")], ask(passengers=2),
         ranking=["air bank:105000"], chosen={"taxes": "11.20", "award_points": 105000}),
    Case("a block earns its bonus",
         [transfer(ratio="3:1", step=3000, block_size=60000, block_bonus=5000), award(22500)],
         transfers=[("bank", "air", 60000, 25000)]),
    Case("no block, no bonus", [transfer(ratio="3:1", step=3000), award(22500)], ranking=["air bank:69000"]),
    Case("two blocks earn two", [transfer(ratio="3:1", step=3000, block_size=60000, block_bonus=10000), award(60000)],
         ranking=["air bank:120000"]),
    Case("a bonus counts on its last day", OCTOBER, ask(book_on="2026-10-31"), ranking=["air bank:60000"]),
    Case("and not after it", OCTOBER, ask(book_on="2026-11-01"), ranking=["air bank:69000"],
         warnings=["TERM_BOUNDARY"]),
    Case("a better ratio needs its card", CARD, ranking=["air bank:60000"]),
    Case("a card opens a better ratio", CARD, ask(has=["Premium-Card"]), ranking=["air bank:42000"]),
    Case("the maximum can be sent", [transfer(maximum=7), award(7)], ranking=["air bank:7"]),
    Case("more than the maximum cannot", [transfer(maximum=7), award(8)], reason=NO_ROUTE, excluded=["air MAXIMUM"]),
    Case("an unknown time misses any deadline", [transfer(), award(7)], ask(within_hours=999), reason=NO_ROUTE,
         excluded=["air DEADLINE"]),
    Case("ties go to fewer transfers, then program, then currency",
         [currency("miles", program="sea"), transfer(), transfer("amex"), transfer(program="sea"), award(7),
          award(7, "sea")],
         ask("miles bank amex"), ranking=["sea miles:7", "air amex:7", "air bank:7", "sea bank:7"]),
    # Chains
    Case("two hops can be cheaper", CYCLE, ask(book_on="2026-10-15"), chosen={"hours": 26},
         transfers=[("bank", "ba", 58400, 70080), ("ba-avios", "qatar", 70000, 70000)]),
    Case("one hop wins a tie", CYCLE, transfers=[("bank", "qatar", 70000, 70000)]),
    Case("a chain's hours add up", CYCLE, ask(book_on="2026-10-15", within_hours=25), ranking=["qatar bank:70000"],
         excluded=[]),
    Case("a program's own miles need no transfer and no time", CYCLE, ask("qatar-avios", within_hours=0), transfers=[]),
    Case("there is no third hop", [*CYCLE[:3], CYCLE[4], transfer("qatar-avios"), award(7)], reason=NO_ROUTE),
    # Kinds of price
    Case("a floor never wins", FLOOR, ranking=["fixed bank:60000"],
         open=[{"program": "air", "price_kind": "from", "points": 60000, "points_max": None, "wins_at": 73750}]),
    Case("wins_at is per passenger", FLOOR, ask(passengers=2), open=[{"wins_at": 74375}]),
    Case("a floor that can only tie is ruled out", [transfer(), transfer(program="sea"), award(7, "sea"),
         award(7, price_kind="from")], ranking=["sea bank:7"], open=[]),
    Case("a price on request might always win", [transfer(), transfer(program="sea"), award(7, "sea"),
         award(None, price_kind="on_request")], open=[{"points": None, "wins_at": 6}]),
    Case("a floor alone is indicative", FLOOR, ask("card"), ranking=[], open=[{"program": "air", "wins_at": None}]),
    Case("a round trip adds its bounds", OPEN_BOTH_WAYS, ROUND_TRIP, open=[{"points": 20, "points_max": 60}]),
    Case("a quote stands in for a floor, never for a fixed price", FLOOR, ask(quotes=[quote(90500), quote(5, "fixed")]),
         ranking=["fixed bank:60000", "air bank:73000"], open=[], chosen={"quoted": False}, warnings=["QUOTE_UNUSED"]),
    Case("a quote below the floor warns", FLOOR, ask(quotes=[quote(1250, taxes="9.5")]),
         chosen={"quoted": True, "points_spent": 1000, "taxes": "9.50"}, warnings=["QUOTE_OUTSIDE_BOUNDS"]),
    Case("a quote above the range warns", OPEN_BOTH_WAYS, ask(quotes=[quote(31)]), warnings=["QUOTE_OUTSIDE_BOUNDS"]),
    Case("a quote must mean one award", TWO_FLOORS, ask(quotes=[quote(30)]), error="could mean several"),
    Case("an award takes one quote", FLOOR, ask(quotes=[quote(30), quote(40)]), error="earlier quote"),
    Case("a carrier picks the quoted award", TWO_FLOORS, ask(quotes=[quote(30, carrier="NH")]),
         chosen={"carrier": "NH"}, open=[{"carrier": None, "points": 20}]),
    Case("an unnamed carrier is any other", TWO_FLOORS, ask(quotes=[quote(30, carrier="UA")]),
         chosen={"carrier": "UA"}, open=[{"carrier": "NH"}]),
    Case("a one-way quote is never doubled", OPEN_BOTH_WAYS, {**ROUND_TRIP, "quotes": [quote(20)]}, error="several"),
    Case("each direction takes its own quote", OPEN_BOTH_WAYS,
         {**ROUND_TRIP, "quotes": [quote(20, origin="SFO"), quote(25, origin="NRT")]}, ranking=["air bank:45"]),
    Case("round trips that share a way out are still several awards", SHARED_WAY_OUT,
         {**ROUND_TRIP, "quotes": [quote(9, origin="SFO")]}, error="several"),
    Case("a quote prices one carrier's round trip", SHARED_WAY_OUT, {**ROUND_TRIP, "quotes": [quote(9, carrier="NH")]},
         ranking=["air bank:16"], open=[{"carrier": "UA", "points": 11}]),
    # Value
    Case("points ignore cash", FEES, chosen={"program": "delta", "fees": "30.00", "value": None}),
    Case("cash can change the winner", FEES, BY_VALUE, ranking=["virgin bank:51000", "delta bank:50000"],
         chosen={"value": "1025.60"}),
    Case("a fee is capped", FEES, ask(passengers=4), chosen={"fees": "99.00"}),
    Case("value needs a valuation", FEES, ask(objective="value"), reason=UNVALUED),
    Case("unknown taxes are not zero", [transfer(), award(7)], BY_VALUE, reason=UNVALUED),
    Case("other cash needs a rate", CANADIAN, BY_VALUE, reason=UNVALUED),
    Case("value is shown half up", CANADIAN, {**BY_VALUE, "exchange_rates": {"cad": 0.72005}},
         chosen={"value": "92.01", "taxes": "100.00", "taxes_currency": "CAD"}),
    Case("value is compared exactly",
         [transfer(), transfer("card"), award(1, taxes="0")],
         ask("bank card", objective="value", cents_per_point={"bank": "1.0001", "card": "1"}),
         ranking=["air card:1", "air bank:1"]),
    Case("an excluded option needs no valuation",
         [transfer(), award(7, taxes="0"), transfer(program="sea", maximum=1), award(7, "sea")], BY_VALUE,
         ranking=["air bank:7"], excluded=["sea MAXIMUM"]),
    Case("a fee picks the chain", [*CARD[:1], transfer(fee_per_point="1", requires="gold"), award(42000, taxes="0")],
         {**BY_VALUE, "has": ["gold"]}, ranking=["air bank:60000"]),
    Case("taxes lower the price at which a floor wins",
         [transfer(), transfer(program="sea"), award(1000, "sea", taxes="0"), award(1, price_kind="from", taxes="10")],
         BY_VALUE, open=[{"wins_at": 499}]),
    Case("a floor in points of unknown worth might win", [*UNVALUED_FLOOR, award(1, "sea", taxes="9.99")],
         {**BY_VALUE, "currencies": ["bank", "card"]}, open=[{"wins_at": None}]),
    Case("unless its taxes alone cost too much", [*UNVALUED_FLOOR, award(1, "sea", taxes="9.98")],
         {**BY_VALUE, "currencies": ["bank", "card"]}, open=[]),
    Case("in a wallet too", [*UNVALUED_FLOOR, award(1, "sea", taxes="9.98")],
         ask(wallet={"bank": 9, "card": 9}, objective="value", cents_per_point={"bank": 2}), open=[]),
    Case("or the held miles that must go first do",
         [*UNVALUED_FLOOR, currency("miles", program="air", cents_per_point="5"), award(1, "sea", taxes="10")],
         ask(wallet={"bank": 9, "card": 9, "miles": 1}, objective="value", cents_per_point={"bank": 2}), open=[]),
    # Wallets
    Case("the best split is not the greedy one", SPLIT, ask(wallet=BALANCES, passengers=2, objective="value"),
         ranking=["air capital-one:1800 chase:89000 miles:61400"],
         chosen={"value": "1812.40", "left_over": {"amex": 40000, "capital-one": 48200, "chase": 1500, "miles": 0}}),
    Case("a wallet can fall short", SPLIT, ask(wallet=BALANCES, passengers=4, objective="value"), reason=SHORT,
         excluded=["air INSUFFICIENT_POINTS"]),
    Case("held miles go first", MILES, ask(wallet={"miles": 4500, "bank": 9000}), ranking=["air bank:1000 miles:4500"],
         chosen={"surplus": {"air": 500}, "hours": 48}),
    Case("a wallet's second hop waits for its first", CYCLE, ask(wallet={"bank": 60000}, book_on="2026-10-15"),
         chosen={"hours": 26, "sources": ["chart"]}),
    Case("a middle stop's miles top up what arrives",
         [*CYCLE[:3], transfer("ba-avios", "qatar", minimum=5000), CYCLE[-1]],
         ask(wallet={"bank": 69900, "ba-avios": 100}), ranking=["qatar ba-avios:100 bank:69900"],
         chosen={"surplus": {}}),
    Case("a balance that might be used needs a valuation", MILES,
         ask(wallet={"miles": 4500, "bank": 9000}, objective="value"), reason=UNVALUED),
    Case("one that cannot be needs none", MILES, ask(wallet={"miles": 5000, "bank": 9000}, objective="value"),
         chosen={"value": "50.00"}),
    Case("an unaffordable award needs none", MILES, ask(wallet={"bank": 4000}, objective="value"), reason=SHORT),
    Case("a wallet with only slow chains has no routing", MILES, ask(wallet={"bank": 9000}, within_hours=1),
         reason=NO_ROUTE, excluded=["air DEADLINE"]),
    Case("a wallet is told when the deadline is the cause", MILES,
         ask(wallet={"bank": 9000, "miles": 1}, within_hours=1),
         reason=SHORT, excluded=["air DEADLINE"]),
    Case("or the maximum", [transfer(maximum=7), award(8)], ask(wallet={"bank": 9}), reason=SHORT,
         excluded=["air MAXIMUM"]),
    Case("a wallet bounds wins_at", FLOOR, ask(wallet={"bank": 60000, "card": 5}), open=[{"wins_at": 73755}]),
    Case("an affordable floor is indicative", FLOOR, ask(wallet={"bank": 48000}), ranking=[], open=[{"program": "air"}],
         excluded=["fixed INSUFFICIENT_POINTS"]),
    Case("an unaffordable floor is not", FLOOR, ask(wallet={"bank": 47999}), reason=SHORT),
]  # fmt: skip
