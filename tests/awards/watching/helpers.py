import json

from awards.changesets import services as change_sets
from awards.watching import recording, selectors, services
from tests.factories import EDITOR, REVIEWER, SourceFactory

MAPPING = {
    "into": "transfer_partners",
    "rows": ["card in feed.cards", "partner in card.partners"],
    "fields": {"currency": "card.name", "program": "partner.name", "ratio": "partner.ratio"},
}


def article(price="85,000", menu="Home"):
    return f"""<!doctype html><html><head><title>Award chart</title></head><body>
    <nav><a href="/">{menu}</a> <a href="/about">About</a></nav>
    <main><article><h1>Award chart</h1>
    <p>These prices apply to awards that are booked online or by telephone, for one passenger flying one way.</p>
    <p>Business class from San Francisco to Tokyo costs {price} miles, plus taxes and carrier surcharges.</p>
    <p>Awards can be changed until the day of departure, and are refunded in full if they are cancelled in time.</p>
    </article></main><footer>Served for {menu}</footer></body></html>"""


def cards(**ratios):
    partners = [{"name": name, "ratio": ratio} for name, ratio in ratios.items()]
    return json.dumps({"cards": [{"name": "Bank", "partners": partners}]})


def watching(url, slug="chart", **settings):
    return services.create_watch(actor=EDITOR, source=SourceFactory(slug=slug).slug, url=url, **settings)


def look(watch):
    """Do the worker's job for one watch, in this thread, and return the fetch."""
    recording.check(recording.active_watches().get(pk=watch.pk))
    watch.refresh_from_db()
    return watch.last_fetch


def flagged():
    return sorted(selectors.open_flags().values_list("slug", flat=True))


def proposed(watch):
    return {item.slug: item.patch for item in watch.change_set.items.all()} if watch.change_set else {}


def publish(watch):
    change_sets.publish(actor=REVIEWER, change_set=watch.change_set_id, revision=watch.change_set.revision)
