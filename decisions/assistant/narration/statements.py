"""Check what a clause asserts without a figure: rank, seats, cost, route and cabin."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from decisions.assistant.narration.clauses import Clause
from decisions.assistant.narration.ledger import Ledger
from decisions.assistant.narration.lexicon import CONDITIONS, NEGATIONS, SENDING, words
from decisions.assistant.narration.tokens import Token

MISRANKED = "It ranks the options otherwise than the solver did."

_TOP = re.compile(
    r"\b(cheapest|best|lowest|fewest|optimal|winner|wins|chosen|recommend\w*|least (expensive|costly)"
    r"|most (affordable|economical|efficient|cost - effective)|top (pick|choice|option)|go with)\b"
)
_NOT_TOP = re.compile(r"\b(next|second|third|not|cannot|no(?! doubt)|never|unable|which (one|option))\b")
_CHEAPER = re.compile(r"\b(cheaper|better|beats|lower|less|fewer|ahead of|undercuts)\b(?! than (number|money))")
_DEARER = re.compile(r"\b(dearer|pricier|costlier|more expensive|costs? more)\b")
_SEATS = re.compile(
    r"\b(seats?|space|room|availability|inventory|bookable|guarantee\w*|wide open"
    r"|(?<!cheapest )(?<!best )(?<!lowest )(?<!the )available|(have|has|is|are|been|i) (booked|reserved|ticketed)"
    r"|(flight|booking|ticket|reservation|award|trip) (is|has been) (confirmed|secured))\b"
)
_NOT_ABOUT_SEATS = re.compile(r"\b(options?|prices?|sources?|data|transfers?|bonus|points) (is |are )?available\b")
_CAUTION = NEGATIONS | CONDITIONS | words("check checking confirm confirming verify sure subject once search find")
_CAUTION |= words("depends vary varies assuming")
_FREE = re.compile(
    r"\b((?<!feel )free|gratis|costs? (you )?nothing|pay nothing"
    r"|(no|without( any)?) (extra |additional )?(cash|taxes|tax|surcharges?|cost|charge))\b"
)
_LIKEWISE = re.compile(
    r"\b(same (price|cost|amount|number)|so (does|is)|as (program )?does|likewise|ditto)\b|\b(same|does too)$"
)
_CABIN = re.compile(r"\b(premium (- )?economy|economy|business|first(?= (- )?(class|cabin))|(?<=in )first|coach)\b")
_ENDORSES = re.compile(
    r"\b(you (will |would |should )?(pay|spend)|expect|budget|plan on|count on|go with"
    r"|(that|this|it|which) is the (\w+ )?(price|cost))\b"
)
_AS_A_PROGRAM = re.compile(
    r"\b(book|redeem|fly)\w* (\w+ ){0,3}(with|through|via|on) currency\b(?! (points|miles))"
    r"|\bcurrency (charges|prices|asks|wants|sells|offers)\b"
)
_QUALIFIED = re.compile(r"\b(fixed|known|found|confirmed|published)\b")


def says_cheapest(tokens: list[Token]) -> bool:
    text = _text(tokens)
    top = _TOP.search(text)
    return bool(top and not _NOT_TOP.search(text[: top.start()].rpartition("program")[2]))


def is_cheapest(programs: list[Token], ledger: Ledger) -> bool:
    return all(ledger.chosen and _cost(program, ledger) == ledger.rank(ledger.chosen) for program in programs)


def false_statements(clause: Clause, following: Clause, ledger: Ledger) -> Iterator[str]:
    text = _text(clause.tokens)
    if _promises_seats(clause, text):
        yield "It promises seats, which no tool knows about."
    if _FREE.search(text) and not re.search(r"\b(known|stated|listed|given|reported)\b", text):
        yield "It says that something costs nothing."
    if _LIKEWISE.search(text) and not _all_tied(clause, ledger):
        yield "It prices one option by pointing at another."
    denied = any(token.word in NEGATIONS for token in clause.lead + clause.tokens)
    priced = ledger.chosen and all(_cost(program, ledger) is not None for program in clause.programs)
    if (ledger.claims or ledger.open_prices) and not priced and _ENDORSES.search(text) and not denied:
        yield "It offers a claim or a bound as the price."
    if not _rank_holds(clause, following, text, ledger):
        yield MISRANKED
    if not _transfers_exist(clause, ledger):
        yield "It advises a transfer that is in no option."
    if _books_with_a_currency(clause, text, ledger):
        yield "It speaks of points that must be transferred as if they were the booking program."
    if not _is_the_trip(clause, text, ledger):
        yield "It speaks of another route or cabin."


def _promises_seats(clause: Clause, text: str) -> bool:
    if not _SEATS.search(_NOT_ABOUT_SEATS.sub("", text)):
        return False
    # "The seat costs 60,000" prices a seat without saying that there is one.
    if not _SEATS.search(re.sub(r"\b(per|a|the|each|your|for \w+)( \w+ (- )?(class )?| )seats?\b", "", text)):
        return bool(re.search(r"\b(there|have|has|get|gets|found|open|left|waiting|yours|held|secured?)\b", text))
    assured = re.search(r"\b(no (need|problem|doubt|trouble)|not (need|worry)|i (can )?confirm|(will|can) find)", text)
    return bool(assured) or not clause.words & _CAUTION


def _rank_holds(clause: Clause, following: Clause, text: str, ledger: Ledger) -> bool:
    cheaper, dearer, top = _CHEAPER.search(text), _DEARER.search(text), says_cheapest(clause.tokens)
    beats = any(token.word in ("beats", "beating", "ahead") for token in following.tokens[:2])
    if beats and (clause.words & NEGATIONS or not _in_order(clause.programs, following.named("program"), ledger)):
        return False
    if not (top or cheaper or dearer):
        return True
    named = clause.named("program")
    if not ledger.chosen:
        beside_source = clause.named("source") or clause.words & words("source claim precedence")
        return bool(clause.words & (NEGATIONS | CONDITIONS) or beside_source or not clause.programs)
    if re.search(r"\b(lowest|lower|less|fewer) (in )?(taxes|fees|cash)", text):
        return False
    subjects = clause.programs
    if clause.is_rival:
        # "Beats Virgin" opens its own clause, and its subject is in the one before.
        return all(_cost(token, ledger) != ledger.rank(ledger.chosen) for token in named)
    least = ledger.rank(ledger.chosen)
    costs = [_cost(token, ledger) for token in subjects]
    if top and not clause.words & CONDITIONS:
        tied = [option for option in ledger.options if ledger.rank(option) == least]
        funded = not clause.words & SENDING or all(
            any(token.value & option["spent"].keys() for option in tied) for token in clause.named("currency")
        )
        proven = ledger.answer.get("minimality_holds") or _QUALIFIED.search(text)
        return bool(proven) and funded and all(cost == least for cost in costs)
    open_programs = {price["program"] for price in ledger.open_prices}
    if clause.words & (CONDITIONS | {"would"}):
        return not named or bool(dearer) or all(t.value & open_programs or _cost(t, ledger) == least for t in named)
    rivals = following.named("program") if following.is_rival else []
    if clause.words & NEGATIONS:
        return not rivals
    if dearer and not (named or rivals):
        return True
    if not rivals:
        return all(cost is not None and (cost == least) != bool(dearer) for cost in costs)
    return _in_order(rivals, subjects, ledger) if dearer else _in_order(subjects, rivals, ledger)


def _in_order(cheaper: list[Token], dearer: list[Token], ledger: Ledger) -> bool:
    pairs = ((_cost(low, ledger), _cost(high, ledger)) for low in cheaper for high in dearer)
    return all(low is not None and high is not None and low < high for low, high in pairs)


def _cost(program: Token, ledger: Ledger) -> Fraction | None:
    return min((ledger.rank(option) for option in ledger.options if option["program"] in program.value), default=None)


def _all_tied(clause: Clause, ledger: Ledger) -> bool:
    costs = [ledger.rank(o) for o in ledger.options if any(o["program"] in t.value for t in clause.programs)]
    if not ledger.chosen or not costs:
        return False
    least = ledger.rank(ledger.chosen)
    return min(costs) == least and sum(ledger.rank(option) == least for option in ledger.options) > 1


def _transfers_exist(clause: Clause, ledger: Ledger) -> bool:
    currencies, programs = clause.named("currency"), clause.named("program")
    if not (ledger.chosen and clause.words & SENDING and programs) or clause.words & NEGATIONS:
        return True
    legs = [(leg, option) for option in ledger.options for leg in option["transfers"]]
    pairs = {(leg["currency"], end["program"]) for leg, option in legs for end in (leg, option)}
    pairs |= {(slug, price["program"]) for price in ledger.open_prices for slug in price["currencies"]}
    pairs |= {(claim.get("currency"), claim["program"]) for claim in ledger.claims}
    return all(
        any(sender in currency.value and receiver in program.value for sender, receiver in pairs)
        for currency in currencies
        for program in programs
    )


def _books_with_a_currency(clause: Clause, text: str, ledger: Ledger) -> bool:
    if not _AS_A_PROGRAM.search(text) or clause.named("program"):
        return False
    sent = {leg["currency"] for option in ledger.options for leg in option["transfers"]}
    sent |= {slug for price in ledger.open_prices for slug in price["currencies"]}
    return any(token.value & sent for token in clause.named("currency"))


def _is_the_trip(clause: Clause, text: str, ledger: Ledger) -> bool:
    if not (ledger.options or ledger.open_prices or ledger.claims) or clause.words & (CONDITIONS | {"try"}):
        return True
    cabins = {record["cabin"] for record in (ledger.request, *ledger.claims) if record.get("cabin")}
    for cabin in _CABIN.finditer(text):
        if cabins and re.sub(r" (- )?", "_", cabin[0]).replace("coach", "economy") not in cabins:
            return False
    trips = [ledger.request, *ledger.options, *ledger.open_prices]
    origins, destinations = ({trip.get(end) for trip in trips} - {None} for end in ("origin", "destination"))
    return bool(ledger.request.get("return_on")) or not any(
        place.kind == "place"
        and ((word.word == "from" and place.value <= destinations) or (word.word == "to" and place.value <= origins))
        for word, place in pairwise(clause.tokens)
    )


def _text(tokens: list[Token]) -> str:
    return " ".join(token.word or token.kind for token in tokens)
