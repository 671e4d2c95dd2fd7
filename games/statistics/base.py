"""The tables of figures that each game must be able to make."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Share:
    """`part` out of a sample of size `of`."""

    label: str
    part: float
    of: int

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.of) if self.of else 0


@dataclass(frozen=True, slots=True)
class Shares:
    """One table."""

    heading: str
    # The heading of the column that gives each sample's size, such as "Rounds".
    unit: str
    rows: Sequence[Share]


class Statistics(ABC):
    @abstractmethod
    def habits(self, counts: Counter[str]) -> list[Shares]:
        """One player's counts, for their profile."""

    def site_wide(self, counts: Counter[str]) -> list[Shares]:
        """Everyone's counts, for the page of statistics."""
        return self.habits(counts)


def largest_first(rows: Iterable[Share]) -> list[Share]:
    return sorted(rows, key=lambda row: -row.percent)
