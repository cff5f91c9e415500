"""Let the live prices that a caller has seen stand in for prices that are not fixed."""

from decisions.solver.answer import Cash, Caution, WarningCode
from decisions.solver.fares import Award, Fare, Price, total
from decisions.solver.request import Quote, RequestError


def apply_quotes(awards: list[Award], quotes: tuple[Quote, ...]) -> tuple[list[Award], list[Caution]]:
    """Raise RequestError unless each quote means at most one direction of one award, and has it to itself."""
    taken: dict[tuple[int, Fare], Quote] = {}
    warnings = []
    for position, quote in enumerate(quotes, 1):
        meant = [
            (index, fare) for index, award in enumerate(awards) for fare in award.fares if _means(quote, award, fare)
        ]
        if not meant:
            message = f"Quote {position} was not used: {quote.program} has no such award without a fixed price."
            warnings.append(Caution(WarningCode.QUOTE_UNUSED, message))
            continue
        if len(meant) > 1:
            message = f"Quote {position} could mean several awards. Add its origin, destination or carrier."
            raise RequestError({"quotes": [message]})
        if meant[0] in taken:
            raise RequestError({"quotes": [f"Quote {position} is for an award that an earlier quote has priced."]})
        taken[meant[0]] = quote
        stated = meant[0][1].price
        if quote.points < stated.floor or (stated.ceiling is not None and quote.points > stated.ceiling):
            message = (
                f"Quote {position} is outside the bounds stated for {quote.program}. Check it before you transfer."
            )
            warnings.append(Caution(WarningCode.QUOTE_OUTSIDE_BOUNDS, message))
    quoted = [_quoted(award, [taken.get((index, fare)) for fare in award.fares]) for index, award in enumerate(awards)]
    return quoted, warnings


def _means(quote: Quote, award: Award, fare: Fare) -> bool:
    carriers = award.booking.carriers
    return (
        quote.program == award.booking.program
        and fare.price.kind != "fixed"
        and quote.origin in (None, fare.origin)
        and quote.destination in (None, fare.destination)
        and (quote.carrier in (None, *carriers) if carriers else quote.carrier not in award.other_carriers)
    )


def _quoted(award: Award, quotes: list[Quote | None]) -> Award:
    if not any(quotes):
        return award
    prices = [_price(quote, fare) if quote else fare.price for fare, quote in zip(award.fares, quotes, strict=True)]
    carriers = tuple(sorted({quote.carrier for quote in quotes if quote and quote.carrier}))
    booking = award.booking._replace(carriers=carriers or award.booking.carriers)
    return award._replace(booking=booking, price=total(prices), quoted=True)


def _price(quote: Quote, fare: Fare) -> Price:
    taxes = fare.price.taxes if quote.taxes is None else (Cash(quote.taxes, quote.taxes_currency),)
    return Price("fixed", quote.points, quote.points, taxes)
