"""A tournament's log, notices and posts in the pseudo-language."""

from datetime import timedelta

import pytest

from clubs import channel
from clubs.models import Club, Entrant, LogEntry, Table
from clubs.tournaments import invitations, organising, wording
from notifications.kinds import KINDS
from tests.support.clubs import new_club
from tests.support.tournaments import begin, play_out, run_at, set_up, told
from tests.translations.pseudo import is_english

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language")]


def test_every_notice_post_and_line_of_the_log(clock, ann, bob, cat):
    club = new_club(bob, ann, cat, name="Стража")
    Club.objects.update(webhook_url="https://discord.com/api/webhooks/1/a")
    league = {"name": "Лига", "club": Club.objects.get(pk=club.pk)}
    invitations.invite(tournament_id=set_up(bob, **league).pk, user=bob, names="Ann")
    play_out(begin(bob, ann, bob, cat, stages=3, **league))
    running = begin(bob, ann, bob, cat, **league)
    organising.announce(tournament_id=running.pk, user=bob, text="Привет")
    organising.withdraw(tournament_id=running.pk, user=bob, number=1, reason="Шум")
    live = set_up(bob, ann, terms={"turn_seconds": 60}, **league)
    run_at(clock, live.starts_at - timedelta(minutes=5), live)

    kinds = [name.removeprefix("tournament_") for name in KINDS if name.startswith("tournament_")]
    notices = [told(ann, kind) for kind in kinds]
    assert all(notices)
    lines = [text for texts in notices for text in texts]
    lines += [
        line for post in club.posts.all() for line in channel.TOPICS[post.topic].word(post.subject).lines
    ]
    values = {"stage": 1, "table": 2, "count": 3, "seconds": 60}
    for because in Entrant.Leaving:
        lines += [
            wording.describe(LogEntry(act=act, values=values | {"because": because})) for act in LogEntry.Act
        ]
    lines += [str(label) for label in (*Table.Rule.labels, *Entrant.Leaving.labels)]
    assert sorted(set(filter(is_english, lines))) == []
