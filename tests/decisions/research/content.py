"""Sources with words in them, beside the demo's."""

from awards.models import Source
from awards.watching.models import Snapshot
from decisions.models import Contradiction
from tests.factories import SourceFactory


def source_saying(slug, excerpt, **fields):
    return SourceFactory(**{"slug": slug, "title": slug, "excerpt": excerpt, "authority": "aggregator"} | fields)


def page_saying(slug, text, **fields):
    return Snapshot.objects.create(source=Source.objects.get(slug=slug), text=text, **fields)


def ana_dispute():
    return Contradiction.objects.get(program="ana")
