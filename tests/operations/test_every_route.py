"""Every route, by every method, as people who have no business with one player's seat."""

import pytest
from django.db import transaction

from games.models import Match, Move, Seat
from games.services import operator, talk
from notifications.models import Preferences
from tests.support.matches import Api, browser_of, draft, duel, fresh, look, open_room, seat
from tests.support.routes import paths

pytestmark = pytest.mark.slow


# The rival gets furthest into each route, so that walk alone is made on both databases.
@pytest.mark.parametrize(
    "who",
    ["rival", *(pytest.param(who, marks=pytest.mark.sqlite) for who in ("stranger", "spectator", "banned"))],
)
def test_nobody_else_breaks_changes_or_learns_anything(ann, bob, cat, dan, who):
    match, player, rival = duel(ann, bob)
    room = open_room(player, dan, seats=2)
    state, own = fresh(match).state, seat(match, player)
    draft(match, player, {"type": "play", "card": look(match, player).view.players[0].hand[0], "as": "ship"})
    talk.save_note(match_id=match.id, user=player, text="my-private-note")
    talk.say(match_id=match.id, user=player, text="table-talk")
    secrets = [match.seed, own.decision, "my-private-note", Preferences.of(player).calendar_key]
    secrets += [] if who == "rival" else ["table-talk"]
    cards = [*state["deck"], *state["players"][0]["hand"]]
    visitor = {"stranger": None, "spectator": cat, "rival": rival, "banned": cat}[who]
    browser, api = browser_of(visitor), Api(visitor)
    if who == "banned":
        operator.ban(user=cat)

    def rows():
        theirs = Seat.objects.filter(user=player).order_by("pk").values()
        return list(theirs), list(Match.objects.filter(pk=room.pk).values()), Move.objects.count()

    before, walked = rows(), 0
    form = {
        "decision": own.decision,
        "type": "end_turn",
        "sure": "yes",
        "seat": own.pk,
        "level": "recruit",
        "name": "Dan",
    }
    move = {"decision": own.decision, "actions": [{"type": "end_turn"}]}
    for path in sorted({*paths(match, player), *paths(room, player)} - {"/accounts/logout/"}):
        with transaction.atomic():
            if path.startswith("/api/v1/"):
                route = path.removeprefix("/api/v1")
                answers = [api.get(route), api.post(route, move), api.put(route, move)]
            else:
                answers = [browser.get(path), browser.post(path, form)]
            is_own_resignation = who == "rival" and path.rstrip("/").endswith("resign")
            if not is_own_resignation:
                assert rows() == before, path
                hidden = secrets + (cards if match.code in path or str(match.id) in path else [])
                texts = [answer.text for answer in answers if answer.get("Content-Type") != "image/png"]
                assert [s for s in hidden for text in texts if s in text.lower() or s in text] == [], path
            assert all(answer.status_code < 500 or path == "/healthz" for answer in answers), path
            if path.startswith("/admin/"):
                assert {answer.status_code for answer in answers} <= {302, 403}, path
            walked += 1
            transaction.set_rollback(True)
    assert walked > 120
