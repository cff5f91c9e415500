"""Pay for awards. This module pays with one currency at a time; `pooling` combines a wallet's balances."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from awards.vocabulary import MAX_POINTS
from decisions.solver.answer import Exclusion, Obstacle, OpenPrice, Option
from decisions.solver.facts import Catalog
from decisions.solver.fares import Award, party_taxes
from decisions.solver.network import Chain, Link, Reach
from decisions.solver.request import Request
from decisions.solver.valuation import Valuation
from decisions.solver.wallet.problem import Step

Cost = int | Fraction


class Ranked(NamedTuple):
    """An option, behind the fields that order it."""

    order: tuple[Cost, int, str, str, str, str, tuple[str, ...]]
    option: Option
    award: Award
    links: Sequence[Link]


class Payer(ABC):
    """Collects the options for one request, and what stood in the way of others."""

    def __init__(self, request: Request, catalog: Catalog) -> None:
        self.request = request
        self.valuation = Valuation(request, catalog) if request.objective == "value" else None
        self.ranked: list[Ranked] = []
        self.excluded: list[Exclusion] = []
        self.gaps: set[str] = set()
        self.fell_short = False
        self.unproven: set[str] = set()

    @abstractmethod
    def pay(self, award: Award, reaches: list[Reach]) -> None:
        """Add the options for an award with a fixed price."""

    @abstractmethod
    def consider(self, award: Award, reaches: list[Reach], best: Cost | None) -> OpenPrice | None:
        """Describe an award without a fixed price, if it is within reach and might cost less than `best`."""

    def budget(self, award: Award, best: Cost) -> Cost:
        """What the points for this award must cost less than."""
        return best - self.valuation.known_taxes(award) if self.valuation else best

    @staticmethod
    def open_price(award: Award, wins_at: int | None, currencies: Sequence[str]) -> OpenPrice:
        kind, floor, ceiling, _ = award.price
        stated = None if kind == "on_request" else floor
        return OpenPrice(award.booking, kind, stated, ceiling, wins_at, tuple(currencies), award.sources)


class Payment(NamedTuple):
    cost: Cost
    spent: int
    chain: Chain
    amounts: tuple[int, ...]
    """What each of the chain's transfers sends."""


class SinglePayer(Payer):
    """Each pair of a currency and an award is one option, paid through its cheapest chain."""

    def pay(self, award: Award, reaches: list[Reach]) -> None:
        booking, valuation = award.booking, self.valuation
        needed = award.price.floor * self.request.passengers
        taxes = party_taxes(award.price, self.request.passengers)
        for reach in reaches:
            currency = reach.currency
            payment = self._payment(award, reach, valuation.per_point(currency) if valuation else None)
            if payment is None:
                continue
            cost, spent, chain, amounts = payment
            value = None
            if valuation:
                if gaps := set(valuation.gaps(award, [currency])):
                    self.gaps |= gaps
                    continue
                cost = value = cost + valuation.known_taxes(award)
            steps = tuple([Step(leg, sent, leg.received(sent)) for leg, sent in zip(chain.legs, amounts, strict=True)])
            sources = award.sources | chain.sources
            option = Option(
                booking, needed, spent, {currency: spent}, steps, chain.hours, taxes, value, award.quoted, sources
            )
            order = (cost, len(steps), booking.program, currency, booking.origin, booking.destination, booking.carriers)
            self.ranked.append(Ranked(order, option, award, chain.links))

    def consider(self, award: Award, reaches: list[Reach], best: Cost | None) -> OpenPrice | None:
        wins_at: dict[str, int | None] = {}
        for reach in reaches:
            per_point = self.valuation.per_point(reach.currency) if self.valuation else None
            payment = self._payment(award, reach, per_point)
            if payment is None:
                continue
            if best is None or (self.valuation and per_point is None):
                wins_at[reach.currency] = None
            elif payment.cost < (budget := self.budget(award, best)):
                wins_at[reach.currency] = self._highest_price(reach, per_point, budget)
        if not wins_at:
            return None
        known = [price for price in wins_at.values() if price is not None]
        return self.open_price(award, max(known) if len(known) == len(wins_at) else None, list(wins_at))

    def _payment(self, award: Award, reach: Reach, per_point: Fraction | None) -> Payment | None:
        """The cheapest way to pay the award's floor. If there is none, the option is excluded."""
        chains = reach.chains_within(self.request.within_hours)
        payment = _cheapest(chains, award.price.floor * self.request.passengers, per_point)
        if payment is None:
            self.excluded.append(
                Exclusion(award.booking, reach.currency, Obstacle.MAXIMUM if chains else Obstacle.DEADLINE)
            )
        return payment

    def _highest_price(self, reach: Reach, per_point: Fraction | None, budget: Cost) -> int:
        chains = reach.chains_within(self.request.within_hours)

        def too_dear(price: int) -> bool:
            payment = _cheapest(chains, price * self.request.passengers, per_point)
            return payment is None or payment.cost >= budget

        return bisect_left(range(1, MAX_POINTS + 1), True, key=too_dear)


def _cheapest(chains: list[Chain], needed: int, per_point: Fraction | None) -> Payment | None:
    """By points or, given what a point is worth, by value. Shorter chains come first, and so win ties."""
    best: Payment | None = None
    for chain in chains:
        # Sending more never costs less, so the least that yields enough is the best at each hop, from the last back.
        spent = needed
        amounts: tuple[int, ...] = ()
        for leg in reversed(chain.legs):
            spent = leg.least_to_send(spent)
            if leg.maximum is not None and spent > leg.maximum:
                break
            amounts = (spent, *amounts)
        else:
            cost: Cost = spent
            if per_point is not None:
                fees = (Fraction(leg.fee(sent)) for leg, sent in zip(chain.legs, amounts, strict=True))
                cost = spent * per_point + sum(fees)
            if best is None or (cost, len(amounts), spent) < (best.cost, len(best.amounts), best.spent):
                best = Payment(cost, spent, chain, amounts)
    return best
