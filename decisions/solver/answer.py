"""What the solver answers. Only `Computed` holds a price to act on, and `Refusal` has no field for one."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, TypeAlias

from decisions.solver.facts import Decision, Fault, Source
from decisions.solver.gate import Verdict
from decisions.solver.wallet.problem import Step

POLICY_VERSION = "1"
"""Changes when the same content and request could get another answer."""


class Reason(StrEnum):
    """Why there is no price, in the order in which reasons are reported."""

    INVALID_CONTENT = "INVALID_CONTENT"
    UNRESOLVED_CONTRADICTION = "UNRESOLVED_CONTRADICTION"
    MISSING_TRAVEL_DATE = "MISSING_TRAVEL_DATE"
    MISSING_VALUATION = "MISSING_VALUATION"
    WORK_LIMIT = "WORK_LIMIT"
    INSUFFICIENT_POINTS = "INSUFFICIENT_POINTS"
    NO_VALID_ROUTING = "NO_VALID_ROUTING"


class Obstacle(StrEnum):
    """Why an option was left out."""

    DEADLINE = "DEADLINE"
    MAXIMUM = "MAXIMUM"
    INSUFFICIENT_POINTS = "INSUFFICIENT_POINTS"
    WORK_LIMIT = "WORK_LIMIT"


class Doubt(StrEnum):
    """Why the chosen option is not proven to be the cheapest."""

    WORK_LIMIT = "WORK_LIMIT"
    NOT_RULED_OUT = "NOT_RULED_OUT"


class WarningCode(StrEnum):
    AGGREGATORS_ONLY = "AGGREGATORS_ONLY"
    STALE_SOURCE = "STALE_SOURCE"
    TERM_BOUNDARY = "TERM_BOUNDARY"
    BAND_EDGE = "BAND_EDGE"
    QUOTE_OUTSIDE_BOUNDS = "QUOTE_OUTSIDE_BOUNDS"
    QUOTE_UNUSED = "QUOTE_UNUSED"
    TRAVEL_BEFORE_BOOKING = "TRAVEL_BEFORE_BOOKING"
    WORK_LIMIT = "WORK_LIMIT"


# The records that a solve makes by the dozen are named tuples: as immutable as frozen dataclasses, and quicker to make.


class Caution(NamedTuple):
    code: WarningCode
    message: str


class Cash(NamedTuple):
    amount: Decimal
    currency: str


class Booking(NamedTuple):
    """Which award is meant. It holds no figure."""

    program: str
    program_name: str
    origin: str
    destination: str
    via: tuple[str, ...]
    carriers: tuple[str, ...]
    """Those that share this price, sorted. Empty means any that has no price of its own."""


class Option(NamedTuple):
    """One way to pay for one award. Figures are the party's totals."""

    booking: Booking
    award_points: int
    points_spent: int
    spent: Mapping[str, int]
    transfers: tuple[Step, ...]
    hours: int | None
    """The time that the slowest chain takes, if known."""
    taxes: Cash | None
    value: Fraction | None
    """In US dollars. Only under the value objective."""
    quoted: bool
    sources: frozenset[str]
    left_over: Mapping[str, int] | None = None
    """With a wallet: what remains of each balance."""
    surplus: Mapping[str, int] | None = None
    """With a wallet: by program, the points that arrive and are not used."""


class OpenPrice(NamedTuple):
    """An award without a fixed price that might be the cheapest. Figures are per passenger, for the whole trip."""

    booking: Booking
    price_kind: str
    points: int | None
    points_max: int | None
    wins_at: int | None
    """None when there is no chosen option, or no valuation, to compare it with."""
    currencies: tuple[str, ...]
    sources: frozenset[str]


class Exclusion(NamedTuple):
    booking: Booking
    currency: str | None
    """None with a wallet."""
    reason: Obstacle


@dataclass(frozen=True, slots=True)
class Dispute:
    """A disputed subject: `verdict.live` are its live claims, all from `collection`."""

    collection: str
    verdict: Verdict[Any]


@dataclass(frozen=True, slots=True)
class Priced:
    """What the two answers that state figures have in common."""

    objective: str
    not_ruled_out: tuple[OpenPrice, ...]
    excluded: tuple[Exclusion, ...]
    warnings: tuple[Caution, ...]
    citations: tuple[Source, ...]
    decisions: tuple[Decision, ...]
    synthetic: bool
    content_version: int


@dataclass(frozen=True, slots=True)
class Computed(Priced):
    status: ClassVar[str] = "COMPUTED"

    chosen: Option
    proof: tuple[Option, ...]
    """Every other option, cheapest first."""
    minimality_reason: Doubt | None

    @property
    def minimality_holds(self) -> bool:
        return self.minimality_reason is None


@dataclass(frozen=True, slots=True)
class Indicative(Priced):
    """No fixed price is within reach, but the awards in `not_ruled_out` may be."""

    status: ClassVar[str] = "INDICATIVE"


@dataclass(frozen=True, slots=True)
class Refusal:
    status: ClassVar[str] = "NOT_COMPUTED"

    reason: Reason
    message: str
    synthetic: bool
    content_version: int
    excluded: tuple[Exclusion, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    """For finding the stored contradictions. Never serialised: the claims state figures."""
    faults: tuple[Fault, ...] = ()


Answer: TypeAlias = Computed | Indicative | Refusal
