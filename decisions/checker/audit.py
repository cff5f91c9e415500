"""Work the answer out again from its certificate, and compare."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from decisions.checker.charts import Award, Chart, apply_quotes
from decisions.checker.evidence import MAX_POINTS, Evidence, Fault, Json, number, require_agreement, stated
from decisions.checker.payments import Chains, Payment, Wallet, cheapest
from decisions.checker.search import Effort
from decisions.checker.transfers import Hop, chains, in_time

Verdicts = Iterator[str]


def audit(answer: Json) -> Verdicts:
    """Yield each fault. One that makes further checks pointless is raised instead."""
    return _Audit(answer).run()


class _Audit:
    def __init__(self, answer: Json) -> None:
        self.answer = answer
        self.evidence = Evidence(answer["certificate"])
        self.options: list[Json] = [answer["chosen"], *answer["proof"]] if "chosen" in answer else []
        self.decisions: set[str] = set()
        self.chains: dict[str, Chains] = {}
        self.excluded: list[Json] = []
        self.effort = Effort()

    def run(self) -> Verdicts:
        evidence, answer = self.evidence, self.answer
        awards = self.pass_the_gate()
        ranked: list[tuple[tuple[Any, ...], Json]] = []
        for award in awards:
            if award.fixed:
                ranked += self.price(award)
        ranked.sort(key=lambda pair: pair[0])
        options = [option for _, option in ranked]
        best = ranked[0][0][0] if ranked else None
        rivals = [rival for award in awards if not award.fixed and (rival := self.weigh(award, best))]
        if not options and not rivals:
            raise Fault("No award is within reach: the request should have been refused.")

        yield from _compare("option", self.options, options)
        if sorted(map(_name, self.options)) == sorted(map(_name, options)):
            for place, (given, due) in enumerate(zip(self.options, options, strict=True), 1):
                if _name(given) != _name(due):
                    yield f"The options are out of order: {_name(due)} belongs in place {place}."
                    break
        yield from _compare("not_ruled_out entry", answer["not_ruled_out"], rivals)
        yield from _compare("excluded entry", answer["excluded"], self.excluded)

        cited = [evidence.sources[slug] for slug in sorted({s for each in options + rivals for s in each["sources"]})]
        fields = ("slug", "title", "authority", "url", "published_on", "checked_on")
        citations = [{**{f: s.get(f) or None for f in fields}, "synthetic": bool(s.get("synthetic"))} for s in cited]
        yield from _compare("citation", answer["citations"], citations)
        if sorted(decision["uuid"] for decision in answer["decisions"]) != sorted(self.decisions):
            yield f"The answer should list these decisions and no others: {sorted(self.decisions)}."
        # A solver that gave up early may claim less than the checker can prove, never more.
        modest = evidence.wallet is not None and answer.get("minimality_reason") == "WORK_LIMIT"
        summary = {
            "status": "COMPUTED" if options else "INDICATIVE",
            "objective": evidence.request["objective"],
            "minimality_holds": bool(options) and not rivals and not modest,
            "minimality_reason": "WORK_LIMIT" if modest else "NOT_RULED_OUT" if options and rivals else None,
            "synthetic": any(citation["synthetic"] for citation in citations),
            "content_version": evidence.certificate["content_version"],
        }
        yield from _differences("The answer", answer, summary if options else {**summary, "proof": None})

    def pass_the_gate(self) -> list[Award]:
        """The awards that the request's currencies reach, once nothing on the way is found to be disputed."""
        evidence, found, charts, undated = self.evidence, [], {}, False
        for program in sorted({entry["program"] for entry in evidence.certificate["chart_entries"]}):
            spoken_of = {currency: chains(evidence, currency, program) for currency in evidence.held}
            hops = [hop for each in spoken_of.values() for chain in each if _claimed(chain) for hop in chain]
            if not hops and [[]] not in spoken_of.values():
                continue
            charts[program] = chart = Chart(evidence, program)
            awards = [a for a in chart.awards() if all(any(stated(c, "offered") for c in s.live) for s in a.subjects)]
            if awards:
                self.decisions.update(*(subject.decisions for hop in hops for subject in hop.subjects))
                self.decisions.update(*(subject.decisions for award in awards for subject in award.subjects))

            open_ = {c: [ch for ch in each if all(h.may_be_offered for h in ch)] for c, each in spoken_of.items()}
            if not any(open_.values()):
                continue
            undated = undated or chart.needs_a_date()
            awards = [award for award in awards if all(subject.may_be_offered for subject in award.subjects)]
            if not awards:
                continue
            require_agreement(s for each in open_.values() for chain in each for hop in chain for s in hop.subjects)
            require_agreement(subject for award in awards for subject in award.subjects)
            self.chains[program] = {
                currency: [[hop.link(evidence) for hop in chain] for chain in each]
                for currency, each in open_.items()
                if each
            }
            found += awards
        if undated:
            raise Fault(
                "A price depends on the day of travel, which is not given: the request should have been refused."
            )
        apply_quotes(evidence, found, charts)
        return found

    def price(self, award: Award) -> Iterator[tuple[tuple[Any, ...], Json]]:
        """The options that a fixed award makes, each after the key that it sorts by."""
        evidence, booking = self.evidence, self.booking(award)
        needed = award.price()[1] * evidence.passengers
        taxes = award.taxes(evidence)
        cash, known = self.dollars(award)
        summed = [part for part in taxes if part] if all(taxes) and len({t[1] for t in taxes if t}) == 1 else []
        for currency, payment in self.payments(award, needed):
            payers = [currency] if currency else self.wallet(award).usable(needed)
            if not known or None in map(evidence.worth, payers):
                raise Fault(f"The value of {_name(booking)} is unknown: the request should have been refused.")
            cost = payment.cost(evidence) + cash
            option = {
                **booking,
                "award_points": needed,
                "points_spent": sum(payment.spent.values()),
                "spent": payment.spent,
                "transfers": [
                    {
                        "currency": link.currency,
                        "program": link.program,
                        "sent": sent,
                        "received": link.yields(sent),
                        "bonus_percent": link.percent,
                        "fee": _cents(link.fee(sent)),
                        "hours": link.hours,
                        "requires": link.requires,
                    }
                    for link, sent in payment.steps
                ],
                "hours": payment.hours,
                "taxes": _cents(sum(amount for amount, _ in summed)) if summed else None,
                "taxes_currency": summed[0][1] if summed else None,
                "fees": _cents(payment.fees),
                "value": _cents(cost) if evidence.by_value else None,
                "quoted": any(direction.quote for direction in award.directions),
                "left_over": evidence.wallet and {c: n - payment.spent.get(c, 0) for c, n in evidence.wallet.items()},
                "surplus": payment.surplus,
                "sources": sorted(award.sources.union(*(link.sources for link, _ in payment.steps))),
            }
            airports = booking["origin"], booking["destination"]
            yield (cost, len(payment.steps), award.program, currency, *airports, booking["carrier"] or ""), option

    def payments(self, award: Award, needed: int) -> Iterator[tuple[str, Payment]]:
        """Each currency's cheapest payment or, with a wallet, the answer's own plan once it is shown to be cheapest."""
        if self.evidence.wallet is None:
            yield from self.by_currency(award, needed).items()
            return
        wallet, name = self.wallet(award), _name(self.booking(award))
        listed = next((option for option in self.options if _name(option) == name), None)
        if listed:
            payment = wallet.replay(listed["transfers"], needed, name)
            if wallet.can_pay(needed, below=payment.cost(self.evidence)):
                raise Fault(f"The plan for {name} is not the cheapest.")
            yield "", payment
        elif self.affordable(award, needed):
            raise Fault(f"The option {name} is missing: the wallet can pay for it.")

    def by_currency(self, award: Award, needed: int) -> dict[str, Payment]:
        """The currencies that can pay. The others are noted as excluded."""
        found = {}
        for currency, each in self.chains[award.program].items():
            if payment := cheapest(self.evidence, currency, each, needed):
                found[currency] = payment
            else:
                late = not any(in_time(chain, self.evidence.within_hours) for chain in each)
                self.excluded.append(
                    {**self.booking(award), "currency": currency, "reason": "DEADLINE" if late else "MAXIMUM"}
                )
        return found

    def affordable(self, award: Award, needed: int) -> bool:
        """Whether the wallet can pay. If not, the award is noted as excluded."""
        wallet = self.wallet(award)
        if wallet.can_pay(needed):
            return True
        self.excluded.append({**self.booking(award), "currency": None, "reason": wallet.obstacle(needed)})
        return False

    def weigh(self, award: Award, best: Fraction | None) -> Json | None:
        """The `not_ruled_out` entry for an award without a fixed price, if it might cost less than `best`."""
        evidence, booking, routes = self.evidence, self.booking(award), self.chains[award.program]
        kind, floor, top = award.price()
        needed = floor * evidence.passengers
        if evidence.wallet is None:
            payers = list(self.by_currency(award, needed))
        else:
            payers = self.wallet(award).usable() if self.affordable(award, needed) else []
        budget = None if best is None else best - self.dollars(award)[0]

        def winners(price: int) -> list[str]:
            total = price * evidence.passengers
            if evidence.wallet is not None:
                return payers if self.wallet(award).can_pay(total, below=budget) else []
            paid = ((currency, cheapest(evidence, currency, routes[currency], total)) for currency in payers)
            return [c for c, payment in paid if payment and (budget is None or payment.cost(evidence) < budget)]

        if not (currencies := payers and winners(floor)):
            return None
        wins_at = None
        if budget is not None and None not in map(evidence.worth, currencies):
            claimed = (each["wins_at"] for each in self.answer["not_ruled_out"] if _name(each) == _name(booking))
            wins_at = _highest(lambda price: bool(winners(price)), floor, next(claimed, None))
        return {
            **booking,
            "price_kind": kind,
            "points": None if kind == "on_request" else floor,
            "points_max": top,
            "wins_at": wins_at,
            "currencies": currencies,
            "sources": sorted(award.sources),
        }

    def dollars(self, award: Award) -> tuple[Fraction, bool]:
        """What the known taxes add to an award's cost, and whether all that count are known."""
        if not self.evidence.by_value:
            return Fraction(), True
        rates, taxes = {"USD": 1, **self.evidence.request.get("exchange_rates", {})}, award.taxes(self.evidence)
        known = [part[0] * number(rates[part[1]]) for part in taxes if part and part[1] in rates]
        return sum(known, Fraction()), len(known) == len(taxes)

    def wallet(self, award: Award) -> Wallet:
        return Wallet(self.evidence, award.program, self.chains[award.program], self.effort)

    def booking(self, award: Award) -> Json:
        carriers = [] if None in award.carriers else award.carriers
        return {
            "program": award.program,
            "program_name": self.evidence.programs[award.program]["name"],
            "origin": award.directions[0].origin,
            "destination": award.directions[0].destination,
            "via": self.evidence.request.get("via", []),
            "carrier": carriers[0] if carriers else None,
            "carriers": carriers,
        }


def _claimed(chain: list[Hop]) -> bool:
    """Whether a chain would exist if any live claim, even an overruled one, might be true."""
    return all(any(stated(claim, "offered") for claim in hop.subjects[0].live) for hop in chain)


def _highest(wins: Callable[[int], bool], low: int, guess: Any) -> int:
    """The highest price that wins, given that `low` does. A right guess saves the search."""
    high = max(low, MAX_POINTS)
    trials = [guess + 1, guess] if type(guess) is int else []
    while low < high:
        price = min(max(trials.pop(), low + 1), high) if trials else (low + high + 1) // 2
        low, high = (price, high) if wins(price) else (low, price - 1)
    return low


def _cents(amount: Fraction | int) -> str:
    cents = int(amount * 100 + Fraction(1, 2))
    return f"{cents // 100}.{cents % 100:02}"


def _name(item: Json) -> str:
    """What tells an item from the others in its list."""
    if "slug" in item:
        return str(item["slug"])
    payer = "+".join(item["spent"]) if "spent" in item and item["left_over"] is None else item.get("currency")
    on = f" on {item['carrier']}" if item["carrier"] else ""
    return f"{item['program']} {item['origin']}-{item['destination']}{on}" + (f" from {payer}" if payer else "")


def _compare(kind: str, given: list[Json], due: list[Json]) -> Verdicts:
    unmatched = {_name(item): item for item in due}
    for item in given:
        if match := unmatched.pop(_name(item), None):
            yield from _differences(f"The {kind} {_name(item)}", item, match)
        else:
            yield f"The {kind} {_name(item)} does not follow from the certificate, or is listed twice."
    yield from (f"The {kind} {name} is missing." for name in unmatched)


def _differences(subject: str, given: Json, due: Json) -> Verdicts:
    for field, value in due.items():
        if given.get(field) != value or type(given.get(field)) is not type(value):
            yield f"{subject} has {field} {given.get(field)!r}, but the certificate gives {value!r}."
