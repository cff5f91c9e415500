"""One transfer as it works on one day, and its exact arithmetic."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction


@dataclass(frozen=True, slots=True, eq=False)
class Leg:
    """The agreed terms of one way to send `currency` to `program`."""

    currency: str
    program: str
    rate: Fraction
    """Points received per point sent, any percentage bonus included."""
    minimum: int = 1
    step: int = 1
    maximum: int | None = None
    block_size: int | None = None
    block_bonus: int = 0
    fee_per_point: Decimal = Decimal(0)
    fee_cap: Decimal | None = None
    hours: int | None = None
    requires: str | None = None
    bonus_percent: int = 0
    """For showing only: `rate` includes it."""

    def received(self, sent: int) -> int:
        blocks = sent // self.block_size if self.block_size else 0
        numerator, denominator = self.rate.as_integer_ratio()
        return sent * numerator // denominator + blocks * self.block_bonus

    def least_to_send(self, needed: int) -> int:
        """The least sendable amount that yields `needed`. The caller compares it with `maximum`."""
        low = -(-self.minimum // self.step)
        numerator, denominator = self.rate.as_integer_ratio()
        high = -(-needed * denominator // (numerator * self.step))
        if high <= low:
            return low * self.step
        if not self.block_bonus:
            return high * self.step
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.received(middle * self.step) >= needed else (middle + 1, high)
        return high * self.step

    def fee(self, sent: int) -> Decimal:
        """In US dollars."""
        fee = sent * self.fee_per_point
        return fee if self.fee_cap is None else min(fee, self.fee_cap)
