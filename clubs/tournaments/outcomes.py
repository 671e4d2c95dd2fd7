"""What a table's match comes to, read from its rows. This takes no lock and writes nothing.

A series is one result, and is read from its latest game.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from clubs.models import Table
from core.refusals import Illegal
from games.models import Match, Move, Seat, Status, sql
from games.models.sql import MatchWithSeats
from games.reading import soundness
from games.services import heartbeats, timekeeping
from games.services.timekeeping import Pause

Rule = Table.Rule
BY_ENDING = {"resignation": Rule.RESIGNATION, "forfeit": Rule.FORFEIT}
AS_IT_STOOD = (Rule.ARMIES, Rule.CLOCK, Rule.WINS, Rule.LEVEL)


@dataclass(frozen=True, slots=True)
class Outcome:
    """The fields of a `Table` that has its result."""

    rule: Table.Rule
    places: list[int] | None = None
    figures: dict[str, list[int]] = field(default_factory=dict)


def games_of(tables: Collection[Table]) -> QuerySet[Match]:
    """The matches of these tables, with the later games of each series."""
    ids = [table.match_id for table in tables if table.match_id]
    return Match.objects.filter(Q(pk__in=ids) | Q(series_id__in=ids))


def latest_games(tables: Collection[Table], *, only_ended: bool) -> dict[UUID | None, MatchWithSeats]:
    """By the id that the table has for its match."""
    latest = games_of(tables).filter(next_game=None)
    if only_ended:
        latest = latest.exclude(status=Status.RUNNING)
    found = sql.read_with_seats(latest.values_list("pk", flat=True))
    return {match.series_id or match.pk: (match, seats) for match, seats in found}


def when_over(match: Match, seats: Sequence[Seat]) -> Outcome | None:
    """None until the match or its series is over, and for as long as it is damaged."""
    if match.status == Status.CANCELLED and not match.next_game_id:
        return Outcome(Rule.VOIDED)
    try:
        state, score = soundness.sound_state(match, seats), match.score
    except Illegal:
        return None
    if score is None and match.status == Status.FINISHED:
        result = match.rules.result(state)
        assert result
        places = [result.places[seat.index] for seat in sorted(seats, key=lambda seat: seat.joined)]
        return Outcome(BY_ENDING.get(match.ending, Rule.PLAYED), places)
    if not (score.is_over if score else match.has_ended):
        return None
    if score is None or score.places is None:
        # A finished game stops its series only when an earlier game that decided it is voided.
        was_voided = score is not None and score.is_stopped and match.status == Status.FINISHED
        return Outcome(Rule.VOIDED if was_voided else Rule.ABANDONED)
    wins = [score.wins(player) for player in score.players]
    was_given_up = len(score.still_in) < 2
    return Outcome(Rule.LEFT_SERIES if was_given_up else Rule.PLAYED, list(score.places), {"wins": wins})


def as_it_stands(match: Match, seats: Sequence[Seat], now: datetime) -> Outcome:
    """By games won in a series, then by armies where the game has them, then by who has used less time.

    The rule is the last of these that told any two players apart.
    """
    try:
        state, score = soundness.sound_state(match, seats), match.score
    except Illegal:
        return Outcome(Rule.DAMAGED)
    players = score.players if score else range(len(seats))
    seat_of = {seat.joined: seat.index for seat in seats}

    def by_player(by_seat: Sequence[int], *, if_gone: int = 0) -> list[int]:
        return [by_seat[seat_of[player]] if player in seat_of else if_gone for player in players]

    measures: dict[Table.Rule, Sequence[Any]] = {}
    figures: dict[str, list[int]] = {}
    if score:
        measures[Rule.WINS] = [score.merit(player) for player in players]
        figures["wins"] = [score.wins(player) for player in players]
    if match.status == Status.RUNNING:
        if standing := match.rules.standing(state):
            measures[Rule.ARMIES] = by_player(standing, if_gone=min(standing) - 1)
            figures["armies"] = by_player(match.rules.scores(state))
        figures["seconds"] = by_player(seconds_used(match, seats, now))
        # Those who went out together stay level, however quickly they had played.
        used = by_player([0 if seat.is_out else figures["seconds"][seat.joined] for seat in seats])
        measures[Rule.CLOCK] = [-seconds for seconds in used]
    rule, places = _rank(measures, len(players))
    return Outcome(rule, places, figures)


def seconds_used(match: Match, seats: Sequence[Seat], now: datetime) -> list[int]:
    """By seat: from the start of each round to its last move there, or to now if it is still waited for.

    Outages and an organiser's pauses are left out. Time away and sleep hours count as used.
    """
    assert match.started_at
    began = {1: match.started_at}
    done: dict[int, dict[int, datetime]] = defaultdict(dict)
    moves = Move.objects.filter(match=match, number__lte=match.steps)
    for in_round, at, entry in moves.values_list("round", "made_at", "entry"):
        began[in_round + 1] = at
        if "seat" in entry:
            done[entry["seat"]][in_round] = at
    for seat in seats:
        if seat.decision:
            done[seat.index][match.round] = now
    pauses = [Pause(start, end, "pause") for start, end in match.pause_times]
    pauses += heartbeats.outages_since(match.started_at)
    used = []
    for seat in seats:
        rounds = (timekeeping.time_used(began[number], at, pauses) for number, at in done[seat.index].items())
        used.append(int(sum(rounds, timedelta()).total_seconds()))
    return used


def places_by(merits: Sequence[Any]) -> list[int]:
    """More is better, and equals share a place as in sport (1, 1, 3)."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def _rank(measures: Mapping[Table.Rule, Sequence[Any]], players: int) -> tuple[Table.Rule, list[int]]:
    rule, places = Rule.LEVEL, [1] * players
    for name, values in measures.items():
        refined = places_by([(-place, value) for place, value in zip(places, values, strict=True)])
        if refined != places:
            rule, places = name, refined
    return rule, places
