from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from accounts.zones import find_zone

LONGEST_SLEEP = timedelta(hours=10)


@dataclass(frozen=True, slots=True)
class Sleep:
    """Daily hours by the wall clock of a zone, so a night is longer or shorter when the clocks change."""

    start: time
    end: time
    zone: str

    @property
    def length(self) -> timedelta:
        start, end = (datetime.combine(date.min, at) for at in (self.start, self.end))
        return (end - start) % timedelta(days=1)

    def night_around(self, at: datetime) -> tuple[datetime, datetime] | None:
        """The start and end, in UTC, of the sleep that this instant falls in."""
        zone = find_zone(self.zone) or UTC
        today = at.astimezone(zone).date()
        for day in (today - timedelta(days=1), today):
            bedtime = datetime.combine(day, self.start, zone)
            start, end = bedtime.astimezone(UTC), (bedtime + self.length).astimezone(UTC)
            if start <= at < end:
                return start, end
        return None
