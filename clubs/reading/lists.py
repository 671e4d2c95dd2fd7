"""Lists of tournaments. Each takes one query, however many it holds."""

from collections import defaultdict
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from clubs.models import Entrant, Table, Tournament, TournamentInvitation
from clubs.reading import access
from games.reading.values import SeenMatch

Status = Tournament.Status
UNFINISHED = (Status.OPEN, Status.RUNNING)


def for_cards(tournaments: QuerySet[Tournament], reader: User | None) -> QuerySet[Tournament]:
    """Adds what tournaments/_list.html shows: `players`, `is_entered`, `is_invited` and one `winner`."""
    entrants = Entrant.objects.filter(tournament=OuterRef("pk")).order_by()
    taking_part = entrants.filter(left_because="")
    own = Q(user=reader) if reader else Q(pk=None)
    return tournaments.select_related("club").annotate(
        players=_count(taking_part),
        is_entered=Exists(taking_part.filter(own)),
        is_invited=Exists(TournamentInvitation.objects.filter(own, tournament=OuterRef("pk"))),
        winner=Subquery(entrants.filter(place=1).order_by("seed").values("user__username")[:1]),
        winner_count=_count(entrants.filter(place=1)),
    )


def _count(entrants: QuerySet[Entrant]) -> Coalesce:
    return Coalesce(Subquery(entrants.values("tournament").annotate(count=Count("pk")).values("count")), 0)


def own(user: User) -> QuerySet[Tournament]:
    """The unfinished ones that the player is in, organises or is invited to, soonest first."""
    unfinished = access.visible_to(user).filter(status__in=UNFINISHED)
    return for_cards(unfinished.filter(_involves(user)), user).order_by("starts_at", "pk")


def progress_of_own(user_ids: set[int]) -> dict[int, set[tuple[UUID, int]]]:
    """For each player, the ids and versions of the tournaments in `own`."""
    columns = ("user", "tournament", "tournament__version")
    theirs = {"user__in": user_ids, "tournament__status__in": UNFINISHED}
    entered = Entrant.objects.filter(**theirs, left_because="").order_by().values_list(*columns)
    invited = TournamentInvitation.objects.filter(**theirs).order_by().values_list(*columns)
    organised = Tournament.objects.filter(organiser__in=user_ids, status__in=UNFINISHED)
    progress = defaultdict(set)
    for user_id, tournament_id, version in entered.union(
        invited, organised.values_list("organiser", "pk", "version")
    ):
        progress[user_id].add((tournament_id, version))
    return progress


def open_for_entry(reader: User | None) -> QuerySet[Tournament]:
    """Those with a place free that the reader could take and has no part in yet, soonest first."""
    in_reach = Q(club=None)
    tournaments = Tournament.objects.filter(status=Status.OPEN)
    if reader:
        in_reach |= Q(club__in=reader.memberships.values("club"))
        tournaments = tournaments.exclude(_involves(reader)).exclude(organiser__in=reader.blocked.all())
    cards = for_cards(tournaments.filter(in_reach), reader)
    return cards.filter(Q(most_players__gt=F("players"))).order_by("starts_at", "pk")


def with_status(status: str, reader: User | None) -> QuerySet[Tournament]:
    """All that the reader may see: the next to start first, or else the latest first."""
    order = {Status.OPEN: "starts_at", Status.RUNNING: "-starts_at"}.get(Status(status), "-ended_at")
    return for_cards(access.visible_to(reader).filter(status=status), reader).order_by(order, "pk")


def table_of(match: SeenMatch, reader: User | None) -> Table | None:
    """The table at which a match is played, if the reader may see its tournament."""
    tables = Table.objects.filter(match=match.talk_id, tournament__in=access.visible_to(reader))
    return tables.select_related("tournament").first()


def match_at(tournament: Tournament, table_id: int) -> UUID | None:
    return tournament.tables.filter(pk=table_id).values_list("match", flat=True).first()


def _involves(user: User) -> Q:
    entered = user.tournament_entries.filter(left_because="").values("tournament")
    invited = user.tournament_invitations.values("tournament")
    return Q(pk__in=entered) | Q(pk__in=invited) | Q(organiser=user)
