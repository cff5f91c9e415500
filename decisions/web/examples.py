"""Trips to try, drawn from whatever content there is."""

from collections import defaultdict
from urllib.parse import urlencode

from awards.airports import airports
from awards.models import AwardChartEntry, Status
from decisions.solver.facts import Catalog

_SHOWN = 6
_BALANCE = 50_000


def examples(catalog: Catalog) -> list[tuple[str, str]]:
    """A label and a query string for each. The last pays from a wallet."""
    senders = defaultdict(set)
    for transfer in catalog.transfers:
        senders[transfer.program].add(transfer.currency)
    trips: dict[tuple[str, str, str], set[str]] = {}
    oldest = AwardChartEntry.objects.filter(status=Status.PUBLISHED).order_by("pk")[:200]
    for origin, destination, cabin, program in oldest.values_list("origin", "destination", "cabin", "program__slug"):
        if origin in airports() and destination in airports() and senders[program]:
            trips.setdefault((origin, destination, cabin), set()).update(senders[program])
    found = []
    for (origin, destination, cabin), currencies in list(trips.items())[:_SHOWN]:
        label = f"{origin}→{destination} {cabin.replace('_', ' ')}"
        trip, held = {"origin": origin, "destination": destination, "cabin": cabin}, sorted(currencies)[:3]
        found.append((label, urlencode(trip | {"currencies": ",".join(held)}, safe=",")))
    if found:
        found.append((f"{label}, from a wallet", urlencode(trip | {f"balance.{slug}": _BALANCE for slug in held})))
    return found
