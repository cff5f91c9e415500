"""Content for one test, and callers that act together."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import uuid4

from tests.processes import PATIENCE, wait_until

PRICE, RIVAL_PRICE, BLOCKED = 50_000, 70_000, "UNRESOLVED_CONTRADICTION"


class Trip:
    """A new program with one award, a currency that reaches it, and a second source that has said nothing yet."""

    def __init__(self):
        self.slug = slug = f"t-{uuid4().hex[:12]}"
        self.request = {"origin": "SEA", "destination": "CDG", "cabin": "business", "currencies": [slug]}
        self.rival = self.entry("rival", RIVAL_PRICE, source=f"{slug}-rival")
        source = {"title": slug, "authority": "official-program", "published_on": "2025-01-01"}
        transfer = {"source": slug, "currency": slug, "program": slug, "ratio": "1:1"}
        self.content = {
            "sources": [source | {"slug": slug}, source | {"slug": f"{slug}-rival"}],
            "programs": [{"slug": slug, "name": slug}],
            "currencies": [{"slug": slug, "name": slug}],
            "transfer_partners": [transfer | {"slug": slug}],
            "chart_entries": [self.entry("chart", PRICE)],
        }
        self.chart = self.content["chart_entries"][0]

    def entry(self, name, points, **fields):
        scope = {"source": self.slug, "program": self.slug, "origin": "SEA", "destination": "CDG", "cabin": "business"}
        return scope | {"slug": f"{self.slug}-{name}", "points": points, "status": "published"} | fields

    def publish(self, server):
        server.post(*proposed(server, self.content))
        return self

    def price(self, server):
        """The points to spend, or the reason why there is no price."""
        return price_in(server.post("solve/", self.request))

    def contradictions(self, server):
        return server.every("contradictions/", program=self.slug)

    def dispute(self, server):
        server.post("chart-entries/", self.rival)
        [contradiction] = self.contradictions(server)
        return contradiction


def price_in(answer):
    return answer["chosen"]["points_spent"] if "chosen" in answer else answer["reason"]


def edits_of(content):
    return [{"collection": name, "slug": each["slug"], "patch": each} for name in content for each in content[name]]


def proposed(server, content):
    """Propose a change set, and return the path and the body that would publish it."""
    made = server.post("change-sets/", {"title": "A test", "edits": edits_of(content)})
    return f"change-sets/{made['id']}/publish/", {"revision": made["revision"]}


def at_once(*calls):
    start = threading.Barrier(len(calls), timeout=PATIENCE)

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@contextmanager
def repeating(*calls):
    """Keep making each call in a thread, from before the block until after it. Yields a list of the results."""
    results, begun, ended = [], set(), threading.Event()

    def repeat(number):
        last = False
        while not last:
            last = ended.is_set()
            try:
                results.append(calls[number]())
            finally:
                begun.add(number)
            ended.wait(0.01)

    with ThreadPoolExecutor(len(calls)) as pool:
        threads = [pool.submit(repeat, number) for number in range(len(calls))]
        try:
            wait_until(lambda: len(begun) == len(calls), "the load has begun")
            yield results
        finally:
            ended.set()
        for thread in threads:
            thread.result()
