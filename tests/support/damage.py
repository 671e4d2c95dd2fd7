"""Ways to damage a stored match. Each takes a match that is some rounds old."""

from datetime import timedelta

from django.db.models import F

from games.models import Match, Move


def change(**fields):
    return lambda match: Match.objects.filter(pk=match.pk).update(**fields)


def change_seats(**fields):
    return lambda match: match.seats.update(**fields)


def change_waiting_seats(**fields):
    return lambda match: match.seats.exclude(decision="").update(**fields)


def lose_guests_seat(match):
    match.seats.exclude(user=match.host).delete()


def add_a_move(match):
    Move.objects.create(match=match, number=match.steps + 1, round=match.round, entry={}, events=[])


# Reading the match is enough to see these.
PLAIN = {
    "empty state": change(state={}),
    "no state": change(state=None),
    "garbage state": change(state=["?", 1]),
    "unknown game": change(game="chess"),
    "unknown rules": change(rules_version=99),
    "bad options": change(options={"soldiers": "many"}),
    "options that are no object": change(options=[1]),
    "round": change(round=F("round") + 1),
    "ending": change(ending="forfeit"),
    "seat count": change(seat_count=3),
    "no start time": change(started_at=None),
    "a seat missing": lose_guests_seat,
    "every seat missing": lambda match: match.seats.all().delete(),
    "unnumbered seats": change_seats(number=None),
    "places": change_seats(place=2),
}
PLAIN_WHILE_RUNNING = {
    "unknown status": change(status="lost"),
    "open again": change(status="open"),
    "finished early": change(status="finished", ended_at=F("started_at")),
    "end time": change(ended_at=F("started_at")),
    "nobody waited for": change_seats(decision=""),
    "no deadline": change_seats(deadline_at=None),
    "bad draft": change_waiting_seats(draft={"type": "?"}),
    "bad sleep hours": change_waiting_seats(sleep="late"),
    "bad deadline reasons": change_waiting_seats(deadline_reasons=["?"]),
}
# These show only against the log.
DEEP = {
    "bad move": lambda match: match.moves.filter(number=1).update(entry={"kind": "?"}),
    "bad events": lambda match: match.moves.update(events=7),
    "a move missing": lambda match: match.moves.filter(number=1).delete(),
    "a move too many": add_a_move,
    "round of a move": lambda match: match.moves.filter(number=1).update(round=9),
    "decision of a move": lambda match: match.moves.filter(number=1).update(decision=""),
    "bad round events": lambda match: match.rounds.update(events={"?": 1}),
    "bad round scores": lambda match: match.rounds.update(scores=5),
    "rounds missing": lambda match: match.rounds.all().delete(),
    "steps": change(steps=F("steps") - 1),
    "seed": change(seed="0" * 64),
    "format": change(format=9),
    "who is out": change_seats(is_out=True),
    "misses": change_seats(misses=1),
    "moves on time": change_seats(rounds_on_time=50),
}
ONCE_FINISHED = {
    "running again": change(status="running", ended_at=None),
    "abandoned": change(status="abandoned"),
    "later end time": change(ended_at=F("ended_at") + timedelta(days=1)),
}
