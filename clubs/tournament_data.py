"""What tournaments hold on one player, for the download of their data."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Q

from accounts.models import User
from clubs.models import LogEntry, Table


def of(user: User) -> dict[str, list[Any]]:
    """It covers private clubs that the player has left, so it names no other player."""
    name = F("tournament__name")
    log = LogEntry.objects.filter(Q(actor=user) | Q(player=user))
    return {
        "tournaments": _entries(user),
        "tournaments_organised": list(
            user.organised_tournaments.order_by("created_at").values("id", "name", "status", "created_at")
        ),
        "tournament_invitations": list(user.tournament_invitations.values("tournament", name=name)),
        "tournament_log": [
            {
                "tournament": entry.tournament_id,
                "at": entry.at,
                "act": entry.act,
                "by_you": entry.actor_id == user.pk,
                "text": entry.text,
            }
            for entry in log
        ],
    }


def _entries(user: User) -> list[dict[str, Any]]:
    entrants = {one.tournament_id: one for one in user.tournament_entries.select_related("tournament")}
    results = defaultdict(list)
    for table in Table.objects.filter(tournament__in=list(entrants)).iterator():
        number = entrants[table.tournament_id].number
        if number in table.players:
            place = table.value.place(number)
            results[table.tournament_id].append(
                {"stage": table.stage, "match": table.match_id, "rule": table.rule, "place": place}
            )
    return [
        {
            "id": tournament_id,
            "name": one.tournament.name,
            "joined_at": one.joined_at,
            "last_checked_in_at": one.here_at,
            "seed": one.seed,
            "left_because": one.left_because,
            "place": one.place,
            "results": results[tournament_id],
        }
        for tournament_id, one in entrants.items()
    ]
