"""An answer as plain JSON types. Every surface shows prices from this one form."""

from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from decisions.solver.answer import POLICY_VERSION, Answer, Booking, Computed, Exclusion, OpenPrice, Option, Refusal
from decisions.solver.facts import Decision, Source

Json = dict[str, Any]

_CENT = Decimal("0.01")


def as_json(answer: Answer, contradictions: Iterable[Mapping[str, Any]] = ()) -> Json:
    """`contradictions` are the `id`, `url` and `title` of the stored records behind a refusal's disputes."""
    data: Json = {"status": answer.status}
    if isinstance(answer, Refusal):
        data["reason"] = answer.reason.value
        data["message"] = answer.message
        data["contradictions"] = [dict(contradiction) for contradiction in contradictions]
        data["faults"] = [
            {"collection": fault.collection, "slug": fault.slug, "field": fault.field, "message": fault.message}
            for fault in answer.faults
        ]
    else:
        data["objective"] = answer.objective
        if isinstance(answer, Computed):
            data["minimality_holds"] = answer.minimality_holds
            data["minimality_reason"] = answer.minimality_reason and answer.minimality_reason.value
            data["chosen"] = _option(answer.chosen)
            data["proof"] = [_option(option) for option in answer.proof]
        else:
            data["minimality_holds"] = False
        data["not_ruled_out"] = [_open_price(price) for price in answer.not_ruled_out]
        data["warnings"] = [{"code": code.value, "message": message} for code, message in answer.warnings]
        data["citations"] = [_citation(source).copy() for source in answer.citations]
        data["decisions"] = [_decision(decision) for decision in answer.decisions]
    data["excluded"] = [_exclusion(exclusion) for exclusion in answer.excluded]
    data["synthetic"] = answer.synthetic
    data["content_version"] = answer.content_version
    data["policy_version"] = POLICY_VERSION
    return data


def to_the_cent(amount: Decimal | Fraction | int) -> str:
    """Show an exact amount that is not negative, rounding half up."""
    if type(amount) is Decimal:
        return str(abs(amount).quantize(_CENT, ROUND_HALF_UP))
    numerator, denominator = amount.as_integer_ratio()
    units, cents = divmod((200 * numerator + denominator) // (2 * denominator), 100)
    return f"{units}.{cents:02}"


def _booking(booking: Booking) -> Json:
    program, name, origin, destination, via, carriers = booking
    return {
        "program": program,
        "program_name": name,
        "origin": origin,
        "destination": destination,
        "via": list(via),
        "carrier": carriers[0] if carriers else None,
        "carriers": list(carriers),
    }


def _option(option: Option) -> Json:
    booking, award_points, points_spent, spent, steps, hours, taxes, value, quoted, sources, left_over, surplus = option
    transfers = []
    fees: Decimal | int = 0
    for leg, sent, received in steps:
        fee = leg.fee(sent) if leg.fee_per_point else 0
        fees += fee
        transfers.append(
            {
                "currency": leg.currency,
                "program": leg.program,
                "sent": sent,
                "received": received,
                "bonus_percent": leg.bonus_percent,
                "fee": to_the_cent(fee) if fee else "0.00",
                "hours": leg.hours,
                "requires": leg.requires,
            }
        )
    data = _booking(booking)
    data["award_points"] = award_points
    data["points_spent"] = points_spent
    data["spent"] = dict(spent)
    data["transfers"] = transfers
    data["hours"] = hours
    data["taxes"], data["taxes_currency"] = (to_the_cent(taxes.amount), taxes.currency) if taxes else (None, None)
    data["fees"] = to_the_cent(fees) if fees else "0.00"
    data["value"] = None if value is None else to_the_cent(value)
    data["quoted"] = quoted
    data["left_over"] = None if left_over is None else dict(left_over)
    data["surplus"] = None if surplus is None else dict(surplus)
    data["sources"] = sorted(sources)
    return data


def _open_price(price: OpenPrice) -> Json:
    return {
        **_booking(price.booking),
        "price_kind": price.price_kind,
        "points": price.points,
        "points_max": price.points_max,
        "wins_at": price.wins_at,
        "currencies": list(price.currencies),
        "sources": sorted(price.sources),
    }


def _exclusion(exclusion: Exclusion) -> Json:
    return {**_booking(exclusion.booking), "currency": exclusion.currency, "reason": exclusion.reason.value}


@lru_cache(maxsize=1024)
def _citation(source: Source) -> Json:
    return {
        "slug": source.slug,
        "title": source.title,
        "authority": source.authority,
        "url": source.url,
        "published_on": source.published_on.isoformat(),
        "checked_on": source.checked_on and source.checked_on.isoformat(),
        "synthetic": source.synthetic,
    }


def _decision(decision: Decision) -> Json:
    return {
        "id": decision.id,
        "uuid": decision.uuid,
        "kind": decision.kind,
        "contradiction": decision.contradiction,
        "claim": decision.claim,
        "source": decision.source,
        "rationale": decision.rationale,
        "decided_at": decision.decided_at,
    }
