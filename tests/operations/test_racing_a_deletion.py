"""A stranger invites a player who is deleting their account. Whichever comes second, nobody gets a 500."""

from functools import partial

import pytest
from django.db import connection

from accounts.models import User
from games.services import lobby
from operations.player_data import delete_account
from tests.support.guests import new_guest
from tests.support.matches import Api, browser_of, open_room
from tests.support.races import together

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def just_before(statement, call):
    """The call runs to its end on another connection, when this one first comes to the statement."""
    waiting = [call]

    def step_in(execute, sql, *rest):
        if waiting and sql.startswith(statement):
            together(waiting.pop())
        return execute(sql, *rest)

    return connection.execute_wrapper(step_in)


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_deletion_takes_along_an_invitation_that_came_meanwhile(ann, bob, is_guest):
    room = open_room(ann)
    browser, player = new_guest() if is_guest else (None, bob)
    invite = partial(lobby.invite, match_id=room.id, host=ann, name=player.username)
    with just_before('DELETE FROM "accounts_user"', invite):
        browser.logout() if is_guest else delete_account(player)
    assert not User.objects.filter(pk=player.pk).exists()
    assert not room.invitations.exists()


@pytest.mark.parametrize("way", ["page", "api"])
def test_an_invitation_to_a_player_who_was_deleted_meanwhile_is_refused(ann, bob, way):
    room, browser, api = open_room(ann), browser_of(ann), Api(ann)
    with just_before('INSERT INTO "games_invitation"', partial(delete_account, bob)):
        if way == "page":
            answer = browser.post(f"/m/{room.code}/invite/", {"name": "Bob"})
        else:
            answer = api.post(f"/matches/{room.id}/invitations", {"name": "Bob"})
    assert answer.status_code == 409
    assert "was deleted a moment ago" in answer.text
    assert not room.invitations.exists()
