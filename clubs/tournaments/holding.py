"""Changing a tournament: lock its row, change it, then tell the open pages.

A tournament is locked after any matches. While it is held, no existing match and no player is waited for.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from clubs.competition import Competition
from clubs.models import Entrant, LogEntry, Stage, Table, Tournament, competition_of
from clubs.refusals import no_such_tournament
from core import live
from core.refusals import NotAllowed, NotNow


class Held:
    """A tournament whose row this transaction holds. Its other rows are saved by whoever changes them."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.now = timezone.now()
        self.is_changed = False

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By their numbers."""
        return {one.number: one for one in self.tournament.entrants.select_related("user")}

    @cached_property
    def tables(self) -> list[Table]:
        return list(self.tournament.tables.all())

    @cached_property
    def stage(self) -> Stage | None:
        """The latest that has begun."""
        return self.tournament.stages.last()

    @property
    def undecided(self) -> list[Table]:
        return [table for table in self.tables if not table.rule]

    @property
    def competition(self) -> Competition:
        return competition_of(self.tournament, self.entrants.values(), self.tables)

    @property
    def taking_part(self) -> list[Entrant]:
        return [one for one in self.entrants.values() if one.is_in]

    def entrant_of(self, user: User) -> Entrant | None:
        return next((one for one in self.entrants.values() if one.user_id == user.pk), None)

    def changed(self) -> None:
        self.is_changed = True

    def wake(self) -> None:
        """Have the job look at once at what follows from a change."""
        self.tournament.due_at = self.now
        self.changed()

    def log(
        self,
        act: LogEntry.Act,
        *,
        actor: User | None = None,
        player: User | None = None,
        text: str = "",
        **values: object,
    ) -> LogEntry:
        self.changed()
        return self.tournament.log.create(
            act=act, at=self.now, actor=actor, player=player, text=text, values=values
        )

    def require_unended(self) -> None:
        if self.tournament.status == Tournament.Status.CANCELLED:
            raise NotNow("This tournament was cancelled.", code="tournament_over")
        if self.tournament.has_ended:
            raise NotNow("This tournament is over.", code="tournament_over")

    def save(self) -> None:
        if self.is_changed:
            self.tournament.version += 1
            live.publish(live.Hint(self.tournament.live_group, "rooms"))
        self.tournament.save()


def may_organise(tournament: Tournament, user: User | None) -> bool:
    """Its creator may, for as long as they are in its club, and so may that club's organisers."""
    if user is None:
        return False
    is_creator, club = tournament.organiser_id == user.pk, tournament.club
    if club is None:
        return is_creator
    return club.has_member(user) if is_creator else club.has_organiser(user)


def require_visible(tournament: Tournament, user: User) -> None:
    club = tournament.club
    if club and club.is_private and not club.has_member(user):
        raise no_such_tournament()


def require_organiser(tournament: Tournament, user: User) -> None:
    require_visible(tournament, user)
    if not may_organise(tournament, user):
        raise NotAllowed("Only an organiser of this tournament can do that.", code="not_tournament_organiser")


@contextmanager
def hold(tournament_id: UUID) -> Iterator[Held]:
    with transaction.atomic():
        # With NO KEY, others can still add rows that refer to the tournament.
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise no_such_tournament()
        held = Held(tournament)
        yield held
        held.save()


@contextmanager
def as_player(tournament_id: UUID, user: User) -> Iterator[Held]:
    with hold(tournament_id) as held:
        require_visible(held.tournament, user)
        yield held


@contextmanager
def as_organiser(tournament_id: UUID, user: User) -> Iterator[Held]:
    with hold(tournament_id) as held:
        require_organiser(held.tournament, user)
        yield held
