import pytest

from decisions.assistant.narration import guard
from tests.decisions.assistant.narration.answers import CASES, NAMES

TRUE = [
    ("computed", "The cheapest option is ANA Mileage Club at 48,000 points plus $180.00 in taxes."),
    ("computed", "Transfer 48,000 Amex Membership Rewards points to ANA and pay $180 in taxes and fees."),
    ("computed", "Your best bet is **ANA**: 48k points + $180."),
    ("computed", "It costs 48000 points."),
    ("computed", "That's 48,000 Amex points for business class from JFK to LHR, one way."),
    ("computed", "Flying from New York to London in business class takes 48,000 ANA miles, for one passenger."),
    ("computed", "ANA is cheapest at 48,000 points, ahead of Virgin Atlantic (57,500) and LifeMiles (52,000)."),
    ("computed", "ANA costs 48,000 points, which is cheaper than Virgin at 57,500."),
    ("computed", "Virgin is more expensive than ANA."),
    ("computed", "The next cheapest is Virgin at 57,500 miles. Its taxes are $420.50."),
    ("computed", "For 57,500 miles, Virgin Atlantic is an alternative."),
    ("computed", "American Express points transfer 1:1 to ANA, and the transfer takes about 48 hours."),
    ("computed", "The transfer can take 2 days, so check that seats are available before you move any points."),
    ("computed", "Transfers to Virgin are instant."),
    ("computed", "I compared 4 options. I can't see availability, and transfers are irreversible."),
    ("computed", "Options:\n1. ANA: 48,000 points, $180 taxes\n2. Virgin: 57,500 points, $420.50 taxes"),
    ("computed", "The price comes from the Printed award chart, published on January 15, 2026."),
    ("computed", "Send 70,000 Capital One miles to LifeMiles to get 52,500 miles."),
    ("ratio", "Transfer 70,000 Capital One miles to Avianca LifeMiles at 2:1.5, which gives you 52,500 miles."),
    ("ratio", "The award is 52,000 LifeMiles, and you spend 70,000 points in total."),
    ("ratio", "The ratio is 4:3."),
    ("party", "For two passengers the total is 96,000 points and $360 in taxes."),
    ("party", "For 2 people travelling on 5 March 2027, ANA charges 96,000 miles."),
    ("round trip", "The round trip costs 96,000 points."),
    ("canadian", "Taxes are 180.00 CAD."),
    ("canadian", "You pay CA$180 in taxes."),
    ("no taxes", "ANA costs 48,000 points, and the taxes are not known."),
    ("value", "The best value is ANA, worth $1,140.00 with taxes counted."),
    ("bonus", "With the 30% bonus, send 45,000 Amex points to Virgin and receive 58,500 miles."),
    ("wallet", "Transfer 40,000 Amex points and 18,000 Chase points to Virgin Atlantic, 58,000 points in total."),
    ("wallet", "You have 40,500 Amex points. That leaves 500 Amex points."),
    ("own miles", "Use your 4,000 ANA miles and transfer 44,000 Amex points."),
    ("two hops", "Move 65,000 Amex points to British Airways, then send 52,000 Avios to LifeMiles."),
    ("open", "The cheapest fixed price is Virgin at 57,500 miles. Flying Blue starts at 40,000 and might be cheaper."),
    ("open", "Flying Blue would win if it costs 57,000 points or less."),
    (
        "indicative",
        "There is no fixed price. Flying Blue starts from 40,000 miles, and Aeroplan ranges from 45,000 to 90,000.",
    ),
    ("indicative", "Aeroplan is between 45,000 and 90,000 points."),
    ("indicative", "Aeroplan: 45,000–90,000 points."),
    ("refused", "I can't give you a price, because two sources disagree about ANA business class from JFK to LHR."),
    ("refused", "The printed award chart says 48,000 points, while the devaluation notice says 55,000."),
    ("refused", "One source lists 48,000 and another 55,000, so I cannot say which is right."),
    ("refused", "According to the devaluation notice, ANA charges 55,000 miles."),
    ("refused", "The sources conflict:\n- Printed award chart: 48,000 points\n- Devaluation notice: 55,000 points"),
    ("refused ratio", "The chart says Amex transfers to ANA at 1:1, but the notice says 5:4."),
    ("decided", "The notice claimed 55,000 points. ANA costs 48,000 points."),
    ("unaffordable", "You have 12,000 Amex points, which is not enough for any award."),
    ("no answer", "Which airport are you leaving from, and in which cabin? Feel free to name more than one."),
    (
        "computed",
        "The cheapest way to fly JFK to LHR in business is through **ANA Mileage Club**: transfer 48,000 Amex "
        "Membership Rewards points (1:1) and pay $180.00 in taxes.\nThe other options cost more: Virgin Atlantic "
        "Flying Club needs 57,500 points and Avianca LifeMiles would take 70,000 Capital One miles. Transfers "
        "can't be undone, so confirm award availability first.",
    ),
    (
        "computed",
        "Good news! You can book this for 48,000 points via ANA, plus $180 in taxes. Move 48,000 points from Amex;"
        " it usually takes up to 48 hours.",
    ),
    (
        "computed",
        "ANA Mileage Club wins at 48,000 points (taxes: $180.00). Virgin Atlantic comes second at 57,500 points, "
        "from either Amex or Chase. These figures are synthetic demo data.",
    ),
    (
        "computed",
        "I found four ways to pay. The lowest is 48,000 Amex points, transferred to ANA. Taxes and fees add $180.",
    ),
    ("computed", "Book with ANA for 48,000 miles. Note that this doesn't guarantee a seat is available."),
    (
        "computed",
        "**Best option: ANA Mileage Club**\n- Award price: 48,000 points\n- Transfer: 48,000 Amex → 48,000 ANA\n- "
        "Taxes: $180.00 USD",
    ),
    ("computed", "The cheapest is 48,000 points."),
    ("computed", "Send 48,000 Amex points to ANA Mileage Club; no other option is cheaper."),
    (
        "ratio",
        "LifeMiles charges 52,000 miles for this flight. Because Capital One transfers at 2:1.5, you'll need to "
        "send 70,000 Capital One miles, which arrive as 52,500 LifeMiles. Taxes are $95.",
    ),
    ("ratio", "You'll spend 70,000 Capital One Miles for a 52,000-mile LifeMiles award, plus $95.00 in taxes."),
    ("party", "For the two of you, it's 96,000 ANA miles in total, plus $360.00 in taxes."),
    (
        "wallet",
        "Neither balance covers it alone, but together they do: send 40,000 from Amex and 18,000 from Chase to "
        "Virgin Atlantic for the 57,500-point award.",
    ),
    ("own miles", "The award costs 48,000 ANA miles. You already have 4,000 ANA miles, so transfer 44,000 from Amex."),
    (
        "bonus",
        "Thanks to a 30% transfer bonus, you only need to transfer 45,000 Amex points to cover Virgin's "
        "57,500-point award.",
    ),
    (
        "open",
        "Virgin Atlantic has the lowest fixed price, 57,500 points plus $420.50 in taxes. Flying Blue prices this "
        "dynamically from 40,000 miles, so it could be cheaper; check the live price.",
    ),
    (
        "indicative",
        "I can't give you a firm price, since both programs price this dynamically. Flying Blue starts at 40,000 "
        "miles, while Aeroplan runs from 45,000 to 90,000 points. Look up the live price before transferring "
        "anything.",
    ),
    ("on request", "ANA only gives this price on request, so you'd have to contact them."),
    (
        "refused",
        "I can't price this trip yet. Two sources disagree on ANA's business class price from JFK to LHR: the "
        "Printed award chart lists 48,000 points, but the Devaluation notice lists 55,000 points. A reviewer needs"
        " to decide which one stands.",
    ),
    (
        "refused",
        "No price for now: there's an unresolved contradiction. The award chart claims 48,000 miles and the "
        "devaluation notice claims 55,000. Please don't transfer any points until it's resolved.",
    ),
    (
        "decided",
        "I resolved the contradiction by precedence, citing the Printed award chart. The cheapest option is now "
        "ANA at 48,000 Amex points plus $180 in taxes.",
    ),
    ("unaffordable", "Unfortunately, your 12,000 Amex points aren't enough for any award on this route."),
    ("no route", "I couldn't find any award for JFK to LHR in business that your Amex points can reach."),
    ("no answer", "I can only help with award travel. Where would you like to fly, and which points do you have?"),
    ("no answer", "Do you mean Tokyo Narita or Haneda?"),
    (
        "no answer",
        "Sure, happy to help! Economy, premium economy, business or first? And is it one way or a round trip?",
    ),
]


@pytest.mark.parametrize(("case", "text"), TRUE)
def test_a_true_narration_is_shown(case, text):
    answer, request, claims = CASES[case]
    verdict = guard(text, answer=answer, claims=claims, names=NAMES, request=request)
    assert verdict.reasons == ()
    assert verdict.passed
