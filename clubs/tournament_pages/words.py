"""A tournament's stages, results and places in words."""

from fractions import Fraction

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs.competition import Separated
from clubs.models import Tournament
from clubs.reading.seen import SeenTournament
from clubs.reading.values import Result, SeenStanding
from core.translation import ordinal, some_of

WHY_PLACED = {
    Separated.POINTS: gettext_lazy("Nobody else has these points, so no tie-break is needed."),
    Separated.RIVALS: gettext_lazy("Others have the same points, so the points of the rivals met decide."),
    Separated.BETWEEN: gettext_lazy(
        "Others have the same points and tie-break, so the results between them decide."
    ),
    Separated.SHARED: gettext_lazy(
        "Neither points, the tie-break nor the results between them tell these players apart, so the place "
        "is shared."
    ),
    Separated.FINAL: gettext_lazy("This place goes by how far the player came in the knockout or the final."),
}


def points(value: Fraction) -> str:
    """To two decimals at most: 3, 2.5, 1.67."""
    if value.denominator == 1:
        return str(value)
    return floatformat(float(value), 1 if (10 * value).denominator == 1 else 2)


def stage_name(tournament: Tournament, number: int) -> str:
    still_to_come = tournament.stage_count - number
    if number > tournament.league_stages and still_to_come < 3:
        return (_("Final"), _("Semi-finals"), _("Quarter-finals"))[still_to_come]
    return _("Stage %(number)s") % {"number": number}


def outcome_label(result: Result) -> str:
    """A few characters for a flag or a cell: a duel's points, or the place at a larger table."""
    if result.table_size == 1:
        return _("Bye")
    if result.place is None or result.points is None:
        return "–" if result.is_over else ""
    if result.table_size == 2:
        return "½" if result.points.denominator == 2 else str(result.points)
    return ordinal(result.place)


def why_placed(standing: SeenStanding) -> str:
    if standing.is_struck:
        return _("This player left before finishing half their games, so those games count for nobody.")
    return str(WHY_PLACED[standing.separated])


def verdict(tournament: SeenTournament) -> str:
    """Who won a finished tournament."""
    winners = tournament.winners
    if not winners:
        return _("No match had a result, so there is no winner.")
    if any(winner.is_you for winner in winners):
        return _("You won") if len(winners) == 1 else _("You share the win")
    names = some_of([winner.name for winner in winners])
    return ngettext("%(names)s wins", "%(names)s share the win", len(winners)) % {"names": names}
