"""How a series stands, in words. Pages and notices both use them."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.translation import some_of
from games.reading.values import SeenMatch, SeenSeat


def tally(match: SeenMatch) -> str:
    """The wins as "2–1". The reader's come first, and the rest are in the order of the seats."""
    assert match.series
    seats = sorted(match.seats, key=lambda seat: not seat.is_you)
    return "–".join(str(match.series.wins[seat.number]) for seat in seats)


def standing(match: SeenMatch) -> str:
    """One sentence that says who leads the series, or who has won it."""
    series = match.series
    assert series
    if series.is_over:
        return _outcome(match)
    leader, second, *_others = _by_wins(match)
    wins = series.wins[leader.number]
    if wins == series.wins[second.number]:
        return _("The series is level.") if len(match.seats) == 2 else _("Nobody leads the series alone.")
    if leader.is_you:
        yours = ngettext(
            "You lead the series with %(count)s win.", "You lead the series with %(count)s wins.", wins
        )
        return yours % {"count": wins}
    theirs = ngettext(
        "%(name)s leads the series with %(count)s win.",
        "%(name)s leads the series with %(count)s wins.",
        wins,
    )
    return theirs % {"name": leader.name, "count": wins}


def _by_wins(match: SeenMatch) -> list[SeenSeat]:
    """The leader comes first, and those who have left the series come last."""
    series = match.series
    assert series
    return sorted(match.seats, key=lambda seat: (seat.number in series.leavers, -series.wins[seat.number]))


def _outcome(match: SeenMatch) -> str:
    winners = match.series_winners
    is_yours = any(seat.is_you for seat in winners)
    if not winners:
        return _("The series has ended with no result.")
    if len(winners) == 1:
        return (
            _("You won the series!")
            if is_yours
            else _("%(name)s won the series.") % {"name": winners[0].name}
        )
    if is_yours:
        return _("You share the series.")
    return _("%(names)s share the series.") % {"names": some_of([seat.name for seat in winners])}
