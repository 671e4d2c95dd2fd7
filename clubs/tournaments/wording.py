"""A tournament's log and tables in words, in the current language and time zone."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from clubs.models import Entrant, LogEntry, Table, Tournament
from core import times
from core.direction import isolated
from core.translation import listing, some_of

Act, Leaving = LogEntry.Act, Entrant.Leaving

SENTENCES = {
    Act.CREATED: gettext_lazy("%(actor)s created the tournament."),
    Act.ADMITTED: gettext_lazy("%(actor)s allowed %(player)s to enter late."),
    Act.JOINED_LATE: gettext_lazy("%(player)s entered late."),
    Act.CAME_BACK: gettext_lazy("%(player)s came back."),
    Act.STARTED_EARLY: gettext_lazy("%(actor)s started the tournament."),
    Act.STAGE_BEGAN: gettext_lazy("Stage %(stage)s began."),
    Act.EXTENDED: gettext_lazy("%(actor)s extended stage %(stage)s by %(time)s."),
    Act.PAUSED: gettext_lazy("%(actor)s paused stage %(stage)s for %(time)s."),
    Act.RESUMED: gettext_lazy("%(actor)s ended the pause of stage %(stage)s."),
    Act.POSTPONED: gettext_lazy("%(actor)s put off stage %(stage)s by %(time)s."),
    Act.OUTAGE: gettext_lazy("The site was down, so the tournament may end up to %(time)s later."),
    Act.CORRECTED: gettext_lazy("%(actor)s corrected the result at table %(table)s of stage %(stage)s."),
    Act.VOIDED: gettext_lazy(
        "A match at table %(table)s of stage %(stage)s was voided by whoever runs this site."
    ),
    Act.ANNOUNCED: gettext_lazy("%(actor)s wrote: “%(text)s”"),
    Act.FINISHED: gettext_lazy("The tournament is over."),
    Act.CANCELLED: gettext_lazy("%(actor)s cancelled the tournament."),
    Act.TOO_FEW: gettext_lazy("The tournament was cancelled, because fewer than two players were there."),
    Act.CLUB_CLOSED: gettext_lazy("The tournament was cancelled, because its club has closed."),
    Act.RUN_AGAIN: gettext_lazy("%(actor)s set the tournament up to run again."),
}
WITHDRAWALS = {
    Leaving.OWN_WISH: gettext_lazy("%(player)s withdrew."),
    Leaving.ORGANISER: gettext_lazy("%(actor)s withdrew %(player)s."),
    Leaving.NEVER_MOVED: gettext_lazy(
        "%(player)s was withdrawn for missing a deadline and making no move in stage %(stage)s."
    ),
    Leaving.ABSENT: gettext_lazy("%(player)s was withdrawn for missing the check-in of stage %(stage)s."),
    Leaving.LEFT_CLUB: gettext_lazy("%(player)s was withdrawn on leaving the club."),
    Leaving.GONE: gettext_lazy("%(player)s no longer plays on this site, and was withdrawn."),
}


def describe(entry: LogEntry) -> str:
    """One or two whole sentences. Select the entry's `actor` and `player` with it."""
    values = {
        **entry.values,
        "actor": _name(entry.actor),
        "player": _name(entry.player),
        "time": times.span(entry.values.get("seconds", 0)),
        "text": isolated(entry.text),
    }
    if entry.act == Act.INVITED:
        count = entry.values["count"]
        return (
            ngettext("%(actor)s invited %(count)s player.", "%(actor)s invited %(count)s players.", count)
            % values
        )
    is_withdrawal = entry.act == Act.WITHDREW
    said = (WITHDRAWALS[entry.values["because"]] if is_withdrawal else SENTENCES[Act(entry.act)]) % values
    if entry.text and entry.act != Act.ANNOUNCED:
        reason = _("The reason given was: “%(text)s”") % values
        return f"{said} {reason}"
    return said


def winners(tournament: Tournament) -> str:
    names = [one.name for one in tournament.entrants.filter(place=1).select_related("user")]
    if not names:
        return _("No match had a result, so there is no winner.")
    won = ngettext("The winner is %(names)s.", "The winners are %(names)s.", len(names))
    return won % {"names": some_of(names)}


def table_line(table: Table, names: Mapping[int, str]) -> str:
    """Who sits at the table, or who won there once it has its result."""
    players = [names[number] for number in table.players]
    values = {"table": table.number, "names": listing(players)}
    if table.rule == Table.Rule.BYE:
        return _("%(names)s has a bye.") % values
    seated = _("Table %(table)s: %(names)s.") % values
    if not table.rule:
        return seated
    sentences = [seated]
    if table.places:
        first = [name for name, place in zip(players, table.places, strict=True) if place == 1]
        won = ngettext("%(names)s won.", "%(names)s shared first place.", len(first))
        sentences.append(won % {"names": listing(first)})
    if table.rule != Table.Rule.PLAYED:
        sentences.append(str(Table.Rule(table.rule).label))
    return " ".join(sentences)


def names_in(tournament: Tournament) -> dict[int, str]:
    return {one.number: one.name for one in tournament.entrants.select_related("user")}


def _name(user: User | None) -> str:
    return user.username if user else _("Former player")
