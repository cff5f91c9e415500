"""Which chart entries are live for a request, what the gate makes of them, and the awards that result."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise, product
from typing import NamedTuple

from decisions.solver.answer import Booking
from decisions.solver.distance import miles_between
from decisions.solver.facts import Catalog, Entry
from decisions.solver.fares import Award, Fare, Part, stated_price, total
from decisions.solver.findings import Findings
from decisions.solver.gate import Verdict, judge, judge_segments, replaces
from decisions.solver.request import Request

_NONE: frozenset[str] = frozenset()


class Direction(NamedTuple):
    origin: str
    destination: str
    miles: int
    segments: tuple[tuple[str, str, int], ...]
    """Empty for a nonstop, where entries of both kinds price the same stretch."""
    day: date | None


class Applying(NamedTuple):
    """The entries that apply to one direction. `segments` is empty unless every segment has one."""

    whole: list[Entry]
    segments: list[list[Entry]]

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in (self.whole, *self.segments) for entry in group] if self.segments else self.whole

    def only(self, kept: Iterable[Entry]) -> "Applying":
        wanted = set(kept)
        whole, *segments = ([each for each in group if each in wanted] for group in (self.whole, *self.segments))
        return Applying(whole, segments if all(segments) else [])


class Judged(NamedTuple):
    """One direction on one carrier."""

    verdicts: Sequence[Verdict[Entry]]
    possible: bool
    """Whether it is offered, supposing that any standing claim might be the true one."""
    parts: tuple[Part, ...]
    """What prices it, if it is offered beyond dispute."""


class ChartReader:
    """Reads one program's entries at a time for a request, and reports to `findings`."""

    def __init__(self, request: Request, catalog: Catalog, findings: Findings) -> None:
        self.request = request
        self.catalog = catalog
        self.findings = findings
        self.trips = _trips(request, catalog)
        self.needs_travel_date = False
        self.synthetic = False

    def read(self, entries: list[Entry], *, reachable: bool) -> tuple[list[Award], bool | None]:
        """Return the awards that are beyond dispute, and whether any award is possible.

        That is None where not even an overruled claim offers one. A program that is not `reachable` can only
        contribute its decisions.
        """
        awards: list[Award] = []
        possible = None
        for trip in self.trips:
            applying = [self._applying(entries, trip[0], reachable)]
            claims = applying[0].entries
            if len(trip) == 2:
                applying.append(self._applying(entries, trip[1], reachable))
                claims = claims + applying[1].entries
            broken = False
            for entry in claims:
                if entry.faults:
                    broken = True
                if entry.source.synthetic and reachable:
                    self.synthetic = True
            if broken:
                possible = True
            elif len(claims) == len(trip) == 1:
                if claims[0].offered:
                    possible = True
                    awards.append(self._lone_award(claims[0], trip[0]))
            elif claims and (found := self._read_trip(trip, applying, reachable, awards)) is not None:
                possible = possible or found
        return awards, possible

    def _applying(self, entries: list[Entry], direction: Direction, reachable: bool) -> Applying:
        origin, destination, miles, segments, day = direction
        found = [each for each in entries if each.scope.covers(origin, destination, miles)]
        applying = Applying(found, [])
        if segments:
            singly = [[each for each in entries if each.per_segment and each.scope.covers(*leg)] for leg in segments]
            applying = Applying([each for each in found if not each.per_segment], singly if all(singly) else [])
            found = applying.entries
        live = []
        for entry in found:
            scope = entry.scope
            if not scope.dated or (day is not None and scope.runs_on(day)):
                live.append(entry)
            elif day is None and reachable:
                self.needs_travel_date = True
            else:
                continue
            if entry.faults and reachable:
                self.findings.add_faults(entry.faults)
        return applying if len(live) == len(found) else applying.only(live)

    def _read_trip(
        self, trip: tuple[Direction, ...], applying: list[Applying], reachable: bool, awards: list[Award]
    ) -> bool | None:
        """Each named carrier is an award of its own, as is any other. Those on the same claims are listed once."""
        named = _NONE.union(*[entry.scope.carriers for each in applying for entry in each.entries])
        if self.request.carrier or not named:
            named = _NONE
            cases = [(self.request.carrier, applying)]
        else:
            cases = [(carrier, [_flown_by(carrier, each) for each in applying]) for carrier in (None, *sorted(named))]
        outcome = None
        priced: dict[tuple[tuple[Part, ...], ...], list[str | None]] = {}
        for carrier, directions in cases:
            judged = [found for each, way in zip(directions, trip, strict=True) if (found := self._judge(each, way))]
            if len(judged) < len(trip):
                continue
            possible = judged[0].possible and judged[-1].possible
            outcome = outcome or possible
            for direction in judged:
                for verdict in direction.verdicts:
                    self.findings.add_verdict(verdict, relevant=possible and reachable)
            if judged[0].parts and judged[-1].parts:
                priced.setdefault(tuple([direction.parts for direction in judged]), []).append(carrier)
        for parts, carriers in priced.items():
            awards.append(self._award(trip, parts, carriers, named))
        return outcome

    def _judge(self, applying: Applying, direction: Direction) -> Judged | None:
        """None if no live claim, standing or not, offers this direction."""
        whole, segments = _unreplaced(applying)
        if not segments:
            if not any(entry.offered for entry in whole):
                return None
            verdict = judge(whole, self.catalog.rulings)
            if verdict.disputed:
                return Judged((verdict,), any(entry.offered for entry in verdict.candidates), ())
            offered = verdict.standing[0].offered
            return Judged((verdict,), offered, (Part(tuple(verdict.standing), direction.miles),) if offered else ())
        verdicts = judge_segments(whole, segments, self.catalog.rulings)
        if not _offered([verdict.live for verdict in verdicts]):
            return None
        possible = _offered([verdict.candidates for verdict in verdicts])
        if not possible or any(verdict.disputed for verdict in verdicts):
            return Judged(verdicts, possible, ())
        if not verdicts[0].standing[0].per_segment:
            return Judged(verdicts, True, (Part(tuple(verdicts[0].standing), direction.miles),))
        legs = zip(verdicts, direction.segments, strict=True)
        return Judged(verdicts, True, tuple(Part(tuple(verdict.standing), miles) for verdict, (_, _, miles) in legs))

    def _lone_award(self, entry: Entry, way: Direction) -> Award:
        """What `_read_trip` makes of a single entry. Most awards have one, and there is nothing to judge."""
        request, program, claims = self.request, entry.program, (entry,)
        carriers = (request.carrier,) if request.carrier else tuple(sorted(entry.scope.carriers))
        booking = Booking(program, self.catalog.programs[program], way.origin, way.destination, request.via, carriers)
        price = stated_price(claims)
        fare = Fare(way.origin, way.destination, (Part(claims, way.miles),), price)
        return Award(booking, (fare,), price, frozenset((entry.source.slug,)), _NONE)

    def _award(
        self,
        trip: tuple[Direction, ...],
        parts: tuple[tuple[Part, ...], ...],
        carriers: list[str | None],
        named: frozenset[str],
    ) -> Award:
        fares = [
            Fare(way.origin, way.destination, its, total([stated_price(part.claims) for part in its]))
            for way, its in zip(trip, parts, strict=True)
        ]
        program = parts[0][0].claims[0].program
        listed = tuple(filter(None, carriers)) if carriers[0] else ()
        booking = Booking(
            program, self.catalog.programs[program], trip[0].origin, trip[0].destination, self.request.via, listed
        )
        sources = frozenset([claim.source.slug for its in parts for part in its for claim in part.claims])
        return Award(booking, tuple(fares), total([fare.price for fare in fares]), sources, named.difference(carriers))


def _trips(request: Request, catalog: Catalog) -> list[tuple[Direction, ...]]:
    """One for each pair of airports: the way out and, with `return_on`, the same way back."""
    origins, destinations = (
        sorted(catalog.places.airports(end) or ()) for end in (request.origin, request.destination)
    )
    trips: list[tuple[Direction, ...]] = []
    for origin, destination in product(origins, destinations):
        stops = (origin, *request.via, destination)
        if origin != destination and origin != stops[1] and destination != stops[-2]:
            out = _direction(stops, request.travel_on)
            trips.append((out, _direction(stops[::-1], request.return_on)) if request.return_on else (out,))
    return trips


def _direction(stops: tuple[str, ...], day: date | None) -> Direction:
    if len(stops) == 2:
        return Direction(stops[0], stops[1], miles_between(*stops), (), day)
    segments = tuple((here, there, miles_between(here, there)) for here, there in pairwise(stops))
    return Direction(stops[0], stops[-1], sum(miles for _, _, miles in segments), segments, day)


def _flown_by(carrier: str | None, applying: Applying) -> Applying:
    return applying.only(each for each in applying.entries if not each.scope.carriers or carrier in each.scope.carriers)


def _unreplaced(applying: Applying) -> Applying:
    """Drop each entry that an exception from its own source replaces."""
    whole, segments = applying
    if len(whole) > 1:
        whole = _without_exceptions(whole, whole)
    elif not segments:
        return applying
    segments = [_without_exceptions(segment, segment + whole) for segment in segments]
    if not segments or not all(segments):
        return Applying(whole, [])
    return Applying(_without_exceptions(whole, [entry for segment in segments for entry in segment]), segments)


def _without_exceptions(rules: list[Entry], others: list[Entry]) -> list[Entry]:
    return [rule for rule in rules if not any(other is not rule and replaces(other, rule) for other in others)]


def _offered(segments: list[Sequence[Entry]]) -> bool:
    """Whether these claims, listed by segment, could price the whole trip or else every segment."""
    kinds = [{entry.per_segment for entry in segment if entry.offered} for segment in segments]
    return any(False in found for found in kinds) or all(True in found for found in kinds)
