"""Read stored content as the solver's facts. Call these inside a snapshot or a content transaction."""

from collections.abc import Collection

from django.db.models import Q

from awards.documents import COLLECTIONS
from awards.models import AwardChartEntry, ContentState, Status, UnknownPlace
from decisions.models import UserDecision
from decisions.solver.facts import Catalog, Decision, Entry
from decisions.solver.reading import read_catalog, read_entry

_cached: tuple[int, Catalog] | None = None


def current_catalog(state: ContentState | None = None) -> Catalog:
    """The catalog is read again only when its stamp has changed."""
    global _cached
    stamp = (state or ContentState.objects.get()).catalog_stamp
    cached = _cached
    if cached is None or cached[0] != stamp:
        bundle = {
            name: collection.documents()
            for name, collection in COLLECTIONS.items()
            if collection.model is not AwardChartEntry
        }
        cached = _cached = (stamp, read_catalog(bundle, _decisions()))
    return cached[1]


def published_entries(catalog: Catalog, where: Q) -> tuple[Entry, ...]:
    rows = AwardChartEntry.objects.filter(where, status=Status.PUBLISHED)
    documents = sorted(COLLECTIONS["chart_entries"].documents(rows), key=lambda document: document["slug"])
    return tuple(read_entry(document, catalog) for document in documents)


def entries_between(
    catalog: Catalog, cabin: str, origins: Collection[str], destinations: Collection[str]
) -> tuple[Entry, ...]:
    """The published entries that join these places in either direction, or might, as one end names nothing."""
    if unknown := set(UnknownPlace.objects.values_list("name", flat=True)):
        origins, destinations = {*origins, *unknown}, {*destinations, *unknown}
    ahead = Q(origin__in=origins, destination__in=destinations, cabin=cabin)
    back = Q(origin__in=destinations, destination__in=origins, cabin=cabin)
    return published_entries(catalog, ahead | back)


def _decisions() -> list[Decision]:
    revoked = set(UserDecision.objects.filter(revokes__isnull=False).values_list("revokes", flat=True))
    rows = UserDecision.objects.filter(kind__in=[UserDecision.Kind.PRECEDENCE, UserDecision.Kind.MANUAL])
    return [
        Decision(
            id=row.pk,
            uuid=str(row.uuid),
            kind=row.kind,
            contradiction=row.contradiction_id,
            collection=row.contradiction.collection,
            claim=row.claim,
            overruled=tuple(row.overruled),
            said=row.said,
            source=row.source,
            rationale=row.rationale,
            decided_at=row.decided_at.isoformat(),
            revoked=row.pk in revoked,
        )
        for row in rows.select_related("contradiction").defer("brief").order_by("decided_at", "pk")
    ]
