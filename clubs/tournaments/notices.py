"""The notices about tournaments. The subject of most is the `LogEntry` of what happened."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import CharField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from clubs.models import Entrant, LogEntry, Table, Tournament, TournamentInvitation
from clubs.tournaments import wording
from core import times
from core.direction import isolated
from core.translation import ordinal, some_of
from games.reading.values import SeenMatch
from notifications.kinds import Kind, Wording, register
from notifications.models import Notice

Leaving = Entrant.Leaving
NOT_THE_CALENDAR = ("inbox", "email", "push", "webhook")

Writer = Callable[[LogEntry, Notice], str]


def _gone() -> Wording:
    """The list of what was sent also shows notices whose subject has been deleted."""
    return Wording(_("A tournament"), _("That notice no longer stands."), reverse("home"))


def _about(tournament: Tournament, text: str) -> Wording:
    return Wording(isolated(tournament.name), text, tournament.get_absolute_url())


def _of_the_log(name: str, label: StrOrPromise, write: Writer, **options: Any) -> Kind:
    def word(notice: Notice, match: SeenMatch | None) -> Wording:
        entry = (
            LogEntry.objects.select_related("tournament", "actor", "player").filter(pk=notice.subject).first()
        )
        return _about(entry.tournament, write(entry, notice)) if entry else _gone()

    return register(Kind(name=name, label=label, word=word, transports=NOT_THE_CALENDAR, **options))


def _entrants(entry: LogEntry, *, also: Iterable[str] = ()) -> list[User]:
    """Those who take part, and those who left for one of these reasons. Nobody is told of their own act."""
    entrants = entry.tournament.entrants.filter(left_because__in=["", *also]).select_related("user")
    return [one.user for one in entrants if one.user and one.user != entry.actor]


def _entrants_past_and_present(entry: LogEntry) -> list[User]:
    """An organiser is told too if it could not start. Nobody is told who has left its private club."""
    users = _entrants(entry, also=[Leaving.OWN_WISH, Leaving.NEVER_MOVED, Leaving.ABSENT])
    organiser = entry.tournament.organiser
    if entry.act == LogEntry.Act.TOO_FEW and organiser and organiser not in users:
        users.append(organiser)
    club = entry.tournament.club
    if club and club.is_private and entry.act != LogEntry.Act.CLUB_CLOSED:
        members = set(club.memberships.values_list("user", flat=True))
        return [user for user in users if user.pk in members]
    return users


def _readers_of_news(entry: LogEntry) -> list[User]:
    """As on the page, an announcement does not reach those who have blocked its author."""
    if entry.act != LogEntry.Act.ANNOUNCED:
        return _entrants(entry)
    blockers = set(User.objects.filter(blocked=entry.actor))
    return [user for user in _entrants(entry) if user not in blockers]


def _seated(entry: LogEntry) -> list[User]:
    tables = entry.tournament.tables.filter(stage=entry.values["stage"])
    numbers = {number for players in tables.values_list("players", flat=True) for number in players}
    entrants = entry.tournament.entrants.filter(left_because="", number__in=numbers).select_related("user")
    return [one.user for one in entrants if one.user]


def _invitation(notice: Notice, match: SeenMatch | None) -> Wording:
    invitation = TournamentInvitation.objects.select_related("tournament").filter(pk=notice.subject).first()
    if invitation is None:
        return _gone()
    tournament = invitation.tournament
    if tournament.stage:
        return _about(tournament, _("You are invited to enter this tournament, which has already begun."))
    invited = _("You are invited to this tournament, which starts on %(when)s.")
    return _about(tournament, invited % {"when": times.instant(tournament.starts_at)})


def _check_in(notice: Notice, match: SeenMatch | None) -> Wording:
    tournament = Tournament.objects.filter(pk=notice.subject).first()
    if not (tournament and tournament.check_in_opened_at and tournament.next_stage_at):
        return _gone()
    values = {"stage": tournament.stage + 1, "when": times.instant(tournament.next_stage_at)}
    return _about(tournament, _("Check in by %(when)s to play in stage %(stage)s.") % values)


def _start(entry: LogEntry, notice: Notice) -> str:
    when = times.instant(entry.tournament.ends_by)
    return _("The tournament has begun. It ends by %(when)s.") % {"when": when}


def _pairing(entry: LogEntry, notice: Notice) -> str:
    tournament, stage = entry.tournament, entry.values["stage"]
    own = tournament.entrants.filter(user=notice.user_id).values_list("number", flat=True).first()
    tables = [table for table in tournament.tables.filter(stage=stage) if own in table.players]
    met = {number for table in tables for number in table.players} - {own}
    rivals = tournament.entrants.filter(number__in=met).select_related("user")
    values = {"stage": stage, "names": some_of([one.name for one in rivals] or [""])}
    if not met:
        return _("You have a bye in stage %(stage)s.") % values
    if all(table.rule == Table.Rule.WALKOVER for table in tables):
        paired = _("In stage %(stage)s you were to play %(names)s.") % values
        return f"{paired} {Table.Rule.WALKOVER.label}"
    values["when"] = times.instant(tournament.stages.get(number=stage).ends_at)
    return _("In stage %(stage)s you play %(names)s. The stage ends by %(when)s.") % values


def _withdrawal(entry: LogEntry, notice: Notice) -> str:
    because = entry.values["because"]
    if because == Leaving.NEVER_MOVED:
        told = _("You missed a deadline and made no move in stage %(stage)s, so you were withdrawn.")
    elif because == Leaving.ABSENT:
        told = _("You missed the check-in of stage %(stage)s, so you were withdrawn.")
    else:
        return wording.describe(entry)
    sentences = [told % entry.values]
    if entry.tournament.stage < entry.tournament.league_stages and not entry.tournament.has_ended:
        sentences.append(_("You can come back on the tournament’s page."))
    return " ".join(sentences)


def _result(entry: LogEntry, notice: Notice) -> str:
    sentences, tournament = [wording.describe(entry)], entry.tournament
    if entry.act == LogEntry.Act.FINISHED:
        sentences.append(wording.winners(tournament))
        placed = tournament.entrants.exclude(place=None)
        if place := placed.filter(user=notice.user_id).values_list("place", flat=True).first():
            values = {"place": ordinal(place), "players": placed.count()}
            sentences.append(_("You came %(place)s of %(players)s.") % values)
    return " ".join(sentences)


_its_invitation = TournamentInvitation.objects.alias(key=Cast("pk", CharField())).filter(
    key=OuterRef("subject"), user=OuterRef("user")
)
_has_yet_to_check_in = Entrant.objects.filter(
    user=OuterRef("user"),
    tournament__check_in_opened_at__lte=OuterRef("created_at"),
    here_at__lt=F("tournament__check_in_opened_at"),
)

INVITATION = register(
    Kind(
        name="tournament_invitation",
        label=gettext_lazy("Tournament invitation"),
        word=_invitation,
        audience=lambda invitation: [invitation.user],
        transports=NOT_THE_CALENDAR,
        still_current=Q(Exists(_its_invitation)),
    )
)
CHECK_IN = register(
    Kind(
        name="tournament_check_in",
        label=gettext_lazy("Tournament check-in"),
        word=_check_in,
        transports=NOT_THE_CALENDAR,
        still_current=Q(Exists(_has_yet_to_check_in)),
    )
)
START = _of_the_log("tournament_start", gettext_lazy("Tournament started"), _start, audience=_entrants)
PAIRING = _of_the_log("tournament_pairing", gettext_lazy("Tournament pairing"), _pairing, audience=_seated)
WITHDRAWAL = _of_the_log(
    "tournament_withdrawal",
    gettext_lazy("Withdrawn from a tournament"),
    _withdrawal,
    audience=lambda entry: [entry.player],
)
NEWS = _of_the_log(
    "tournament_news",
    gettext_lazy("Tournament announcement"),
    lambda entry, notice: wording.describe(entry),
    audience=_readers_of_news,
)
RESULT = _of_the_log(
    "tournament_result", gettext_lazy("Tournament over"), _result, audience=_entrants_past_and_present
)


def about(user: User, tournaments: QuerySet[Tournament]) -> QuerySet[Notice]:
    """A player's notices about these tournaments, except for invitations."""
    entries = LogEntry.objects.filter(tournament__in=tournaments).values_list(Cast("pk", CharField()))
    of_the_log = Q(kind__in=[kind.name for kind in (START, PAIRING, WITHDRAWAL, NEWS, RESULT)])
    ids = [str(one) for one in tournaments.values_list("pk", flat=True)]
    return user.notices.filter(Q(of_the_log, subject__in=entries) | Q(kind=CHECK_IN.name, subject__in=ids))
