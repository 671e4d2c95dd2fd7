"""Asking the queue for a match, and letting time pass in it."""

from django.utils import timezone

from accounts import presence
from leaderboards.models import Competitor, Rating
from matchmaking import job, tickets
from matchmaking.models import Ticket
from matchmaking.pools import Pool


def ask(user, game="outpost", pace="quick", seats=2, **wishes):
    return tickets.join(user=user, pool=Pool(game, pace, seats), **wishes)


def latest(ticket):
    return Ticket.objects.get(pk=ticket.pk)


def rate(user, points, game="outpost"):
    competitor = Competitor.objects.create(user=user, game=game)
    Rating.objects.create(
        competitor=competitor, user=user, game=game, points=points, played_at=timezone.now()
    )


def wait(clock, *with_a_tab_open, **length):
    """Time passes, and then the job has its turn."""
    clock.advance(**length)
    presence.record([visit for user in with_a_tab_open for visit in presence.visits_of(user.pk)])
    job.pair_due_tickets()


def players_of(ticket):
    return {seat.user for seat in latest(ticket).match.seats.all()}
