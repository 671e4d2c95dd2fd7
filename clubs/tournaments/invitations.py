"""Inviting players to a tournament, and admitting one late. Nobody is entered without joining themselves."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Lower

from accounts.finding import player_called
from accounts.models import User
from clubs.models import LogEntry, TournamentInvitation
from clubs.tournaments import entries, notices
from clubs.tournaments.holding import Held, as_organiser
from core import limits
from core.refusals import Illegal, NotAllowed, NotNow
from core.sentences import sentence
from core.text import TextKind, clean_text
from notifications import dispatch

MOST_NAMES = 256
LONGEST_LIST = 10_000
NAME_LIST = TextKind(
    sentence("A list of names can have %(limit)s characters, and this has %(length)s."),
    sentence("A list of names cannot hold control characters."),
)
SEPARATORS = re.compile(r"[\s,;@\uff0c\u3001]+")
# A list that was copied from a chat or a spreadsheet may have these around a name.
AROUND_A_NAME = "\"'“”\u2018’()[]<>*•:!?"
LIST_NUMBER = re.compile(r"^[ \t]*\d+[.)][ \t]", re.MULTILINE)


@dataclass(slots=True)
class Invited:
    """What became of each name in a list."""

    invited: list[str] = field(default_factory=list)
    # These are as they were typed.
    unknown: list[str] = field(default_factory=list)
    # They have entered, or were invited before.
    already: list[str] = field(default_factory=list)
    # They are not in the club, or are guests and it is rated, or a block stands between them and the sender.
    refused: list[str] = field(default_factory=list)


def invite(*, tournament_id: UUID, user: User, names: str) -> Invited:
    """`names` are separated by commas, lines, spaces or @. One bad name does not hold up the others."""
    with as_organiser(tournament_id, user) as held:
        held.require_unended()
        entries.require_late_entry_possible(held.tournament)
        found, unknown = _find(split_names(names))
        report = invite_users(held, user, found)
        report.unknown = unknown
    return report


def admit(*, tournament_id: UUID, user: User, name: str) -> None:
    """Let a player join after late entry has closed, or after an organiser withdrew them. They are told."""
    with as_organiser(tournament_id, user) as held:
        held.require_unended()
        player = player_called(name)
        entrant = held.entrant_of(player)
        if entrant and entrant.is_in:
            raise NotNow("%(name)s is already taking part.", code="already_entered", name=player.username)
        if not (entrant and entrant.seed):
            entries.require_late_entry_possible(held.tournament)
        if not _may_be_invited(held, user, [player]):
            raise NotAllowed(
                "%(name)s cannot be invited to this tournament.", code="cannot_invite", name=player.username
            )
        if not held.tournament.invitations.filter(user=player, admits_late=True).exists():
            held.tournament.invitations.filter(user=player).delete()
            _send(held, user, [player], admits_late=True)
            held.log(LogEntry.Act.ADMITTED, actor=user, player=player)


def invite_users(held: Held, sender: User, users: Sequence[User]) -> Invited:
    tournament, report, new = held.tournament, Invited(), []
    asked = {one.user_id for one in held.taking_part} | {
        *tournament.invitations.values_list("user", flat=True)
    }
    allowed = _may_be_invited(held, sender, users)
    for user in users:
        if user.pk in asked:
            report.already.append(user.username)
        elif user in allowed:
            report.invited.append(user.username)
            new.append(user)
        else:
            report.refused.append(user.username)
    if new:
        # Whoever is invited to a tournament that has begun must be able to accept.
        _send(held, sender, new, admits_late=bool(tournament.stage))
        held.log(LogEntry.Act.INVITED, actor=sender, count=len(new))
    return report


def split_names(text: str) -> list[str]:
    """Each name once, as it was first typed."""
    text = clean_text(text.replace("\r", "\n"), kind=NAME_LIST, limit=LONGEST_LIST)
    names: dict[str, str] = {}
    for word in SEPARATORS.split(LIST_NUMBER.sub("", text)):
        if any(character.isalnum() for character in word):
            name = word.strip(AROUND_A_NAME)
            names.setdefault(name.lower(), name)
    if not 1 <= len(names) <= MOST_NAMES:
        raise Illegal("Give from 1 to %(most)s names.", code="wrong_name_count", most=MOST_NAMES)
    return list(names.values())


def _find(names: Sequence[str]) -> tuple[list[User], list[str]]:
    """The players, and the names of none. A name may end in a dot, or be followed by a full stop."""
    spellings = {name: (name.lower(), name.lower().rstrip(".")) for name in names}
    wanted = [spelling for both in spellings.values() for spelling in both]
    active = User.objects.alias(folded=Lower("username")).filter(folded__in=wanted, is_active=True)
    by_name = {user.username.lower(): user for user in active}
    found = {name: by_name.get(exact) or by_name.get(bare) for name, (exact, bare) in spellings.items()}
    users = dict.fromkeys(user for user in found.values() if user)
    return list(users), [name for name, user in found.items() if user is None]


def _may_be_invited(held: Held, sender: User, users: Collection[User]) -> set[User]:
    tournament = held.tournament
    allowed = User.objects.filter(pk__in=[user.pk for user in users], is_active=True)
    allowed = allowed.exclude(Q(blocked=sender) | Q(pk__in=sender.blocked.values("pk")))
    if tournament.club:
        allowed = allowed.filter(memberships__club=tournament.club)
    if tournament.terms.rated:
        allowed = allowed.exclude(kind=User.Kind.GUEST)
    return set(allowed)


def _send(held: Held, sender: User, users: Sequence[User], *, admits_late: bool) -> None:
    limits.TOURNAMENT_INVITATIONS.spend(sender.pk, uses=len(users))
    invitations = TournamentInvitation.objects.bulk_create(
        TournamentInvitation(tournament=held.tournament, user=user, sender=sender, admits_late=admits_late)
        for user in users
    )
    dispatch.notify_each(notices.INVITATION, [(one.user, one) for one in invitations])
