"""The research loop: search, summarise into facts without repeats, and judge whether to go on."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from decisions.research.library import Library, Text
from decisions.research.queries import Query
from decisions.research.subjects import Subject
from decisions.research.verdicts import Fact, weigh

logger = logging.getLogger("pointproof.research")

MAX_ROUNDS = 8
SOURCES_A_ROUND = 4
FACTS_A_SOURCE = 12
ENOUGH_FACTS = 20


class Progress(NamedTuple):
    """What a stop rule is told after each round."""

    rounds: int
    facts: int
    new_facts: int
    unread: frozenset[str]
    """The sources of the subject's claims that have not been read yet."""


class Judgement(NamedTuple):
    go_on: bool
    reason: str


StopRule = Callable[[Progress], Judgement | None]


def enough(progress: Progress) -> Judgement:
    """The usual stop rule."""
    if progress.facts >= ENOUGH_FACTS:
        return Judgement(False, f"There are enough facts: {progress.facts}.")
    if not progress.unread:
        return Judgement(False, "Every claim's source has been read.")
    if not progress.new_facts:
        return Judgement(False, "The round brought nothing new.")
    return Judgement(True, f"Not yet read: {len(progress.unread)} of the claims' sources.")


@dataclass(frozen=True, slots=True)
class Round:
    query: Query
    read: list[Text]
    new_facts: int
    judgement: Judgement


@dataclass(frozen=True)
class Inquiry:
    library: Library
    subject: Subject
    rounds: list[Round] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)

    @property
    def read(self) -> list[Text]:
        return [text for each in self.rounds for text in each.read]

    @property
    def unread(self) -> list[str]:
        read = {text.slug for text in self.read}
        return [slug for slug in self.subject.sources if slug not in read]

    def as_json(self) -> dict[str, Any]:
        return {
            "subject": self.subject.title,
            "rounds": [
                {
                    "number": number,
                    "query": each.query.text,
                    "sources": [text.slug for text in each.read],
                    "new_facts": each.new_facts,
                    "judgement": each.judgement.reason,
                }
                for number, each in enumerate(self.rounds, 1)
            ],
            "stopped": self.rounds[-1].judgement.reason,
            "unread": self.unread,
            "facts": [fact.as_json(self.library.catalog) for fact in self.facts],
        }


def inquire(library: Library, subject: Subject, stop_rule: StopRule = enough) -> Inquiry:
    """A rule that returns nothing or raises means stop, and none can go past MAX_ROUNDS."""
    inquiry = Inquiry(library, subject)
    for number in range(1, MAX_ROUNDS + 1):
        query, read = _search(inquiry)
        # No source is read twice, and a text yields each statement once, so no fact repeats.
        facts = weigh(library, [each for text in read for each in subject.findings([text])[:FACTS_A_SOURCE]])
        inquiry.facts.extend(facts)
        unread = frozenset(inquiry.unread) - {text.slug for text in read}
        judgement = _judge(stop_rule, Progress(number, len(inquiry.facts), len(facts), unread))
        if judgement.go_on and number == MAX_ROUNDS:
            judgement = Judgement(False, f"The limit of {MAX_ROUNDS} rounds was reached.")
        inquiry.rounds.append(Round(query, read, len(facts), judgement))
        if not judgement.go_on:
            break
    return inquiry


def _search(inquiry: Inquiry) -> tuple[Query, list[Text]]:
    """The best matches first. After that, the claims' sources that those left out, and then the next best."""
    library, query = inquiry.library, inquiry.subject.query
    if not (inquiry.rounds and inquiry.unread):
        found = library.search(query, SOURCES_A_ROUND, skip=[text.slug for text in inquiry.read])
        if found or not inquiry.unread:
            return query, found
    cited = library.texts(inquiry.unread[:SOURCES_A_ROUND])
    return Query("; ".join(text.source["title"] for text in cited), ()), cited


def _judge(stop_rule: StopRule, progress: Progress) -> Judgement:
    try:
        judgement = stop_rule(progress)
    except Exception:
        logger.exception("The stop rule failed.")
        return Judgement(False, "The stop rule failed.")
    return judgement if isinstance(judgement, Judgement) else Judgement(False, "The stop rule gave no answer.")
