"""One player's reviews and bots do not hold up another's."""

import pytest

from coach import analysis, reviews
from coach.models import Review
from games.models import Match, Move, Seat
from games.services import bots, lobby, play
from tests.support.matches import look, play_on, start

pytestmark = [pytest.mark.slow, pytest.mark.once]


def ended_after(moves, host, guest):
    match = play_on(start(host, guest, seed="steady"), moves=moves)
    play.resign(match_id=match.id, user=guest)
    return match


def ask(match, user):
    reviews.ask(match=look(match, user), user=user)


def on_each_judgement(monkeypatch, then):
    judge = analysis._judge
    monkeypatch.setattr(analysis, "_judge", lambda *arguments: then() or judge(*arguments))


def written():
    return set(Review.objects.filter(percent=100).values_list("match", flat=True))


def test_a_long_review_in_progress_gives_way_to_another_players(ann, bob, monkeypatch):
    long, short, history = ended_after(8, ann, bob), ended_after(1, bob, ann), []
    ask(long, ann)
    on_each_judgement(monkeypatch, lambda: ask(short, bob) or history.append(written()))
    reviews.write_due_reviews()
    assert (history[-1], written()) == ({short.id}, {short.id, long.id})
    assert not Review.objects.exclude(asked_by=None)


def test_many_reviews_of_one_player_wait_for_each_other_only(ann, bob, monkeypatch):
    many, one, history = [ended_after(2, ann, bob) for _ in range(3)], ended_after(1, bob, ann), []
    for match in many:
        ask(match, ann)
    ask(one, bob)
    on_each_judgement(monkeypatch, lambda: history.append(written()))
    reviews.write_due_reviews()
    assert next(filter(None, history)) == {one.id, many[0].id}
    assert len(written()) == 4


def test_reviews_that_name_no_player_are_written_too(ann, bob):
    for _ in range(2):
        Review.objects.create(match=ended_after(0, ann, bob))
    ask(ended_after(0, ann, bob), ann)
    reviews.write_due_reviews()
    assert len(written()) == 3


def test_the_bots_of_each_host_take_turns(ann, bob, cat):
    for host in (ann, ann, ann, ann, bob, bob):
        lobby.play_a_bot(user=host, game="outpost")
    hostless = lobby.play_a_bot(user=cat, game="outpost")
    Match.objects.filter(pk=hostless.pk).update(host=None)
    bots.play_due_turns()
    order = Move.objects.order_by("pk").values_list("match__host__username", flat=True)
    assert list(order) == ["Ann", "Bob", None, "Ann", "Bob", "Ann", "Ann"]
    assert not Seat.objects.exclude(bot_due_at=None)
