import pytest

from accounts.models import User
from core.refusals import Illegal, NotAllowed, TooMany
from games.models import ChatMessage, Match, Status
from games.services import audit, rematches, talk
from games.terms import DAY
from tests.support.matches import (
    HOUR,
    Api,
    allocate,
    browser_of,
    duel,
    finish,
    fresh,
    look,
    open_room,
    page,
    play_on,
    start,
)

pytestmark = pytest.mark.once


def test_next_match_leads_to_the_most_urgent_other_one(ann, bob):
    played, slow, quick = (start(ann, bob, turn_seconds=seconds) for seconds in (60, DAY, HOUR))
    allocate(played, ann, 1)
    assert "Next match · 2 waiting" in page(played, ann)
    for match, following in ((played, quick), (quick, slow)):
        assert browser_of(ann).get("/next/", {"after": match.code}).url == following.get_absolute_url()


@pytest.mark.parametrize(("seconds", "is_on_the_stage"), [(60, False), (DAY, True)])
def test_only_a_long_match_puts_the_way_to_the_next_on_its_stage(ann, bob, seconds, is_on_the_stage):
    played, _other = start(ann, bob, turn_seconds=seconds), start(ann, bob)
    allocate(played, ann, 1)
    stage, _, side = page(played, ann).partition("<aside")
    assert ("Next match" in stage, "Next match" in side) == (is_on_the_stage, not is_on_the_stage)


def test_a_newcomer_is_told_how_to_play_until_their_first_move_and_not_after_a_whole_match(ann, bob):
    User.objects.filter(pk=bob.pk).update(kind=User.Kind.GUEST)
    bob.refresh_from_db()
    match = start(ann, bob, rated=False, turn_seconds=DAY)
    assert "Tap a region and send" in page(match, ann)
    first_board = page(match, bob)
    assert ("Tap a region and send" in first_board, "nothing will remind you" in first_board) == (True, False)
    allocate(match, bob, 1)
    locked_in = page(match, bob)
    assert ("Tap a region and send" in locked_in, "nothing will remind you" in locked_in) == (False, True)
    finish(ann, bob, rated=False)
    assert "Tap a region and send" not in page(start(ann, bob, rated=False), bob)


def test_the_reveal_marks_a_bot_account(ann, bob):
    User.objects.filter(pk=bob.pk).update(kind=User.Kind.BOT)
    bob.refresh_from_db()
    match = start(ann, bob, rated=False)
    allocate(match, ann, 1)
    allocate(match, bob, 5)
    reveal = page(match, ann).partition('class="reveal"')[2].partition("<aside")[0]
    assert f"{bob.username} (bot) takes" in reveal
    assert reveal.count(f"{bob.username} (bot)") == reveal.count(bob.username)


def test_chat_is_text_and_for_the_players_alone(ann, bob, cat):
    match = start(ann, bob)
    browser_of(ann).post(f"{match.get_absolute_url()}say/", {"text": "<i>psst</i>"})
    assert "&lt;i&gt;psst" in page(match, bob)
    assert ("psst" in page(match, cat), fresh(match).version) == (False, match.version)
    assert [Api(user).get(f"/matches/{match.id}/chat").status_code for user in (bob, cat)] == [200, 403]
    with pytest.raises(NotAllowed):
        talk.say(match_id=match.id, user=cat, text="Send 41!")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("x" * 1001, "1,000 characters"), (" ", "empty"), ("a\0", "control"), ("\ud800", "control")],
    ids=ascii,
)
def test_a_bad_message_is_refused(ann, bob, text, cause):
    with pytest.raises(Illegal, match=cause):
        talk.say(match_id=start(ann, bob).id, user=ann, text=text)


def test_chat_is_rate_limited(clock, ann, bob):
    match = start(ann, bob)
    for _ in range(20):
        talk.say(match_id=match.id, user=ann, text="x" * 1000)
    with pytest.raises(TooMany):
        talk.say(match_id=match.id, user=ann, text="more")
    clock.advance(minutes=1)
    talk.say(match_id=match.id, user=ann, text="more")


def test_a_blocked_players_chat_and_mentions_do_not_arrive(ann, bob):
    match = start(ann, bob)
    browser_of(ann).post("/settings/blocked/", {"name": "bob"})
    talk.say(match_id=match.id, user=bob, text="@Ann boo")
    assert (" boo" in page(match, ann), ann.notices.filter(kind="mention").exists()) == (False, False)


def test_notes_are_private(ann, bob):
    match = start(ann, bob)
    browser_of(ann).post(f"{match.get_absolute_url()}note/", {"note": "He favours refunds"})
    assert ["favours refunds" in page(match, user) for user in (ann, bob)] == [True, False]


def test_the_download_has_ones_own_data_and_no_secret(ann, bob):
    match, first, _ = duel(ann, bob)
    talk.say(match_id=match.id, user=first, text="Hello")
    first.emailaddress_set.create(email="new@example.org")
    response = browser_of(first).get("/settings/data/download/")
    data, state = response.json(), fresh(match).state
    assert (data["profile"]["username"], data["chat"][0]["text"]) == (first.username, "Hello")
    assert data["addresses"] == [{"email": "new@example.org", "verified": False}]
    assert data["matches"][0]["view"]["players"][0]["hand"] == state["players"][0]["hand"]
    assert not [
        secret
        for secret in (match.seed, *state["deck"], *state["players"][1]["hand"])
        if secret in response.text
    ]


def test_a_host_deletes_their_account_and_the_others_play_on(ann, bob, cat, dan):
    ann.set_password("plum-orchard-9")
    ann.save()
    earlier, match, room = (
        play_on(start(ann, bob, rated=True)),
        start(ann, bob, cat, dan, rated=True),
        open_room(ann, bob),
    )
    talk.say(match_id=match.id, user=ann, text="@Bob goodbye")
    browser = browser_of(ann)
    assert "not your password" in browser.post("/settings/data/", {"password": "wrong"}).text
    browser.post("/settings/data/", {"password": "plum-orchard-9"})
    assert (User.objects.named("Ann"), ChatMessage.objects.count(), fresh(room).host) == (None, 0, bob)
    match = play_on(match)
    assert (match.status, look(match).standings[-1].name) == (Status.FINISHED, "Former player")
    assert audit.differences(match) == audit.differences(earlier) == []
    assert "Ann" not in page(earlier, bob) + browser_of(bob).get("/inbox/").text


def test_a_damaged_rematch_leaves_the_match_before_it_readable(ann, bob):
    match = finish(ann, bob)
    for user in (ann, bob):
        room = rematches.ask(match_id=match.id, user=user)
    Match.objects.filter(pk=room.pk).update(state={"damaged": True})
    assert "You won" in page(match, ann)
