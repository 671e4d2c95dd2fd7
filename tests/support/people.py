"""Friends, and being online."""

from accounts import presence
from people import friendships


def befriend(one, other):
    friendships.ask(user=one, other=other)
    friendships.accept(user=other, other=one)


def come_online(user):
    presence.record(presence.visits_of(user.pk))
