import pytest
from django.test import Client

from accounts.models import User
from games.services import lobby, mentions, operator
from notifications import telling
from notifications.transports import inbox
from tests.support.accounts import PASSWORD
from tests.support.matches import look, open_room, seat


def news(user):
    return [told.text for told in telling.tell(list(inbox.unread(user)), user)]


@pytest.fixture
def room(clock, ann, bob, cat):
    """Ann is its host, Bob has a seat and Cat an invitation."""
    match = open_room(ann, bob, seats=3, private=True)
    lobby.invite(match_id=match.id, host=ann, name="Cat")
    return match


def test_a_host_hears_who_declined(room, ann, cat):
    lobby.leave(match_id=room.id, user=cat)
    assert (news(ann), news(cat)) == (["Cat declined your challenge."], [])
    cat.delete()
    assert news(ann) == ["A player whom you challenged has left the site."]


def test_a_block_withdraws_an_invitation_without_a_word(room, ann, cat):
    cat.blocked.add(ann)
    assert (news(ann), news(cat)) == ([], [])


def test_those_who_lose_a_seat_or_an_invitation_are_told(room, ann, bob, cat):
    lobby.remove(match_id=room.id, host=ann, seat_id=seat(room, bob).pk)
    lobby.withdraw_invitation(match_id=room.id, host=ann, user_id=cat.pk)
    assert news(bob) == news(cat) == ["The host has removed you from the room."]


def test_everyone_but_the_host_hears_of_a_cancellation(room, ann, bob, cat):
    lobby.cancel(match_id=room.id, host=ann)
    assert (news(ann), news(bob), news(cat)) == (
        [],
        *[["The room was cancelled before its match began."]] * 2,
    )


def test_everyone_hears_that_a_room_expired(clock, room, ann, bob, cat):
    clock.sweep_after(hours=3)
    assert news(ann) == news(bob) == news(cat) == ["The room expired before its match began."]


def test_a_voided_room_is_told_once(room, bob, cat):
    operator.void(match_id=room.id)
    assert (len(news(bob)), len(news(cat))) == (1, 1)


def test_a_challenges_link_offers_to_sign_in_and_accept(room, cat):
    cat.set_password(PASSWORD)
    cat.save()
    client, link = Client(), room.get_absolute_url()
    page = client.get(link).text
    assert ("Sign in and accept" in page, "This room is full" in page) == (True, False)
    form = client.post(f"{link}join/", {"sign_in": "yes"}).url
    client.post(form, {"login": "Cat", "password": PASSWORD}, follow=True)
    assert look(room, cat).you


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *(
            (text, {"marlow"})
            for text in (
                "@marlowさん",
                "ねえ@Marlow、",
                "\N{FULLWIDTH COMMERCIAL AT}marlow",
                "@marlow's",
                "_@marlow_",
            )
        ),
        *(
            (text, {"marlow"})
            for text in ("@marlow-san", "@marlow.Your move", "(@MARLOW)", "@marlow😀", "@@marlow")
        ),
        *(
            (text, set())
            for text in ("ann@marlow.org", "josé@marlow.org", "a_@marlow.org", "root@marlow", "@marlowe")
        ),
        ("@marlow-2, hello", {"marlow-2"}),
        ("@marlow@j.r.", {"marlow", "j.r."}),
    ],
)
def test_a_mention_ends_where_the_name_ends(db, text, names):
    User.objects.bulk_create(User(username=name) for name in ("Marlow", "marlow-2", "j.r."))
    assert mentions.names_in(text) == names
