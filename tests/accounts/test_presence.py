"""Who counts as online."""

import json

from accounts import presence
from accounts.models import Presence
from operations.player_data import delete_account
from tests.support.matches import browser_of


def test_a_player_is_online_until_no_process_has_seen_them_for_a_while(clock, ann, bob):
    presence.record(presence.visits_of(ann.pk) + presence.visits_of(bob.pk))
    clock.advance(seconds=presence.LASTS.seconds - 1)
    presence.record(presence.visits_of(bob.pk) * 2)
    assert presence.is_online(ann)
    clock.advance(seconds=1)
    assert list(presence.online_ids()) == [bob.pk]
    presence.forget_old()
    assert Presence.objects.get().user == bob


def test_a_tab_whose_socket_is_blocked_counts_too(ann):
    report = {"serial": 1, "account": ann.pk, "path": "/", "hidden": False, "regions": []}
    browser_of(ann).post("/live/", {"report": json.dumps(report)})
    assert presence.is_online(ann)


def test_a_socket_that_outlives_its_account_does_not_keep_others_offline(transactional_db, ann, bob):
    visits = presence.visits_of(ann.pk) + presence.visits_of(bob.pk)
    delete_account(ann)
    presence.record(visits)
    assert presence.is_online(bob)
