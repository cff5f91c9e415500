"""Reads of what the watches saw."""

from collections.abc import Iterable

from django.db.models import Max

from awards.watching.models import Fetch


def latest_fetches(sources: Iterable[str]) -> dict[str, Fetch]:
    """The last fetch of each of these sources that has one, by the source's slug."""
    last = Fetch.objects.filter(source__slug__in=list(sources)).values("source").annotate(last=Max("pk"))
    fetches = Fetch.objects.filter(pk__in=last.values("last")).select_related("source")
    return {fetch.source.slug: fetch for fetch in fetches}
