"""Solves while more questions than a server takes are waiting on a slow model, against solves with none."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.error import HTTPError

from tests.benchmarks.bench import Bench
from tests.benchmarks.parts import Row
from tests.decisions.assistant.models import PATH, completion
from tests.loopback import Site

ASKERS = 16
MODEL_SECONDS = 5
QUESTION, REPLY = "SFO to NRT in business?", "Which points do you hold?"


class SlowModel:
    def __init__(self):
        self.waiting, self.most_waiting = set(), 0

    def __call__(self, handler):
        self.waiting.add(handler)
        self.most_waiting = max(self.most_waiting, len(self.waiting))
        time.sleep(MODEL_SECONDS)
        self.waiting.remove(handler)
        completion(REPLY)(handler)


def slow_model(bench):
    model = SlowModel()
    with closing(Site()) as site:
        site.script(PATH, model)
        unlimited = {"POINTPROOF_ASK_PER_DAY": "1000000", "POINTPROOF_ASK_PER_HOUR": "1000000"}
        server = bench.server(bench.small, POINTPROOF_MODEL="slow", POINTPROOF_MODEL_URL=site.url("/v1"), **unlimited)
        quiet = bench.solves(bench.small)._replace(server=server)
        calm, busy = bench.compare(quiet, quiet._replace(meanwhile=lambda: _asking(server, model)))
    figures = f"{busy.rate:,.0f} against {calm.rate:,.0f} a second; up to {model.most_waiting} model calls in flight"
    yield Row("Solves beside slow model calls, against quiet", busy.rate / calm.rate, figures, at_least=0.7)
    figures = f"{busy.tail:.0f} against {calm.tail:.0f} ms; a model call takes {MODEL_SECONDS} s"
    yield Row("99th percentile beside slow model calls, against quiet", busy.tail / calm.tail, figures, at_most=3)


@contextmanager
def _asking(server, model):
    done = threading.Event()

    def keep_asking():
        while not done.is_set():
            try:
                if (text := server.call("ask/", {"question": QUESTION})["text"]) != REPLY:
                    sys.exit(f"A question did not reach the model: {text}")
            except HTTPError as refusal:
                if refusal.code != 429:
                    raise
                done.wait(int(refusal.headers["Retry-After"]))

    with ThreadPoolExecutor(ASKERS) as pool:
        askers = [pool.submit(keep_asking) for _ in range(ASKERS)]
        try:
            while not model.waiting and not any(asker.done() for asker in askers):
                time.sleep(0.05)
            yield
        finally:
            done.set()
    for asker in askers:
        asker.result()


if __name__ == "__main__":
    with Bench([10_000] * 3, seconds=4, rounds=3) as bench:
        rate, tail = slow_model(bench)
    for row in (rate, tail):
        print(f"{row.measure}: {row.value:.2f}× ({row.figures})")
    sys.exit(rate.value < rate.at_least or tail.value > tail.at_most)
