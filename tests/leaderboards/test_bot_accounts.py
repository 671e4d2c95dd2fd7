"""Bot accounts: marking one, which of their matches are rated, and their own boards."""

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from core.refusals import NotAllowed
from games.models import Source
from games.services import bot_accounts, lobby, operator, play, starter, talk
from games.terms import Terms
from leaderboards import ledger
from leaderboards.models import Change, Habits, Rating
from operations.player_data import all_data, delete_account
from tests.support.matches import Api, browser_of, finish, fresh, look, open_room, page, start
from tests.support.races import together
from tests.support.series import go_on, win

pytestmark = pytest.mark.slow


def mark(*users):
    for user in users:
        bot_accounts.mark(user=user)


def board(query=""):
    rows = Api().get(f"/leaderboards/outpost?provisional=true&{query}").json()["items"]
    return {row["name"]: (row["place"], row["rating"], row["matches"]) for row in rows}


def boards():
    return [board(f"{bots}&{season}") for bots in ("", "bots=true") for season in ("", "season=current")]


def test_the_api_marks_an_account_for_good(ann):
    api = Api(ann)
    assert api.get("/me").json() == {"name": "Ann", "kind": "person"}
    answers = [api.post("/me/bot"), api.post("/me/bot"), api.get("/me")]
    assert [answer.json() for answer in answers] == [{"name": "Ann", "kind": "bot"}] * 3
    assert (Api().get("/me").status_code, Api().post("/me/bot").status_code) == (401, 401)


def test_settings_ask_before_marking(ann):
    browser = browser_of(ann)
    assert "Mark Ann as a bot?" in browser.get("/settings/bot/").text
    assert "Tick this box" in browser.post("/settings/bot/").text
    assert not User.objects.get(pk=ann.pk).is_bot_account
    assert "is a bot account" in browser.post("/settings/bot/", {"sure": "on"}, follow=True).text


def test_the_admin_asks_before_marking(ann):
    admin = browser_of(User.objects.create_superuser("boss"))
    action = {"action": "mark_as_bots", "_selected_action": ann.pk}
    assert "Mark these accounts as bots?" in admin.post("/admin/accounts/user/", action).text
    assert not User.objects.get(pk=ann.pk).is_bot_account
    admin.post("/admin/accounts/user/", {**action, "sure": "yes"})
    assert User.objects.get(pk=ann.pk).is_bot_account


@pytest.mark.django_db(transaction=True)
def test_the_command_marks_new_and_old_accounts_but_no_guest(ann):
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    call_command("token", "cog", "--create", "--bot")
    call_command("token", "ann", "--bot")
    with pytest.raises(CommandError, match="guest"):
        call_command("token", "Visitor", "--bot")
    with pytest.raises(NotAllowed):
        mark(guest)
    assert {user.username for user in User.objects.filter(kind="bot")} == {"cog", "Ann"}


def test_two_bots_alone_get_ranked_on_their_own_board(ann, bob):
    mark(ann, bob)
    for _ in range(4):
        finish(ann, bob)
    assert Api(ann).get("/leaderboards/outpost/me").json()["needs"] == "1 more rated match"
    finish(ann, bob)
    assert {name: row[0] for name, row in board("bots=true").items()} == {"Ann": 1, "Bob": 2}
    assert board() == {}
    pages = [browser_of(None).get(f"/leaderboards/outpost/{query}").text for query in ("", "?bots=true")]
    assert ["/players/Ann/" in text for text in pages] == [False, True]
    assert not Habits.objects.filter(user=None).exists()


def test_a_marked_account_leaves_the_peoples_board_and_takes_no_rating_along(ann, bob, cat, dan):
    for _ in range(5):
        first = finish(ann, bob, cat, dan)
    before, changes = board(), list(Change.objects.order_by("pk").values())
    stale_copy = User.objects.get(pk=ann.pk)
    mark(ann)
    assert board() == {name: (row[0] - 1, *row[1:]) for name, row in before.items() if name != "Ann"}
    assert (board("bots=true"), list(Change.objects.order_by("pk").values())) == ({}, changes)
    assert look(first).is_rated

    cog = User.objects.create_user("cog", kind=User.Kind.BOT)
    change = Change.objects.get(match=finish(ann, cog), competitor__user=ann)
    assert change.points - change.gain == 1500
    settled = boards()
    assert [set(rows) for rows in settled] == [{"Bob", "Cat", "Dan"}] * 2 + [{"Ann", "cog"}] * 2
    assert {rating["ladder"] for rating in all_data(ann)["ratings"]} == {"people", "bots"}

    assert (ledger.rebuild(), boards()) == (0, settled)
    operator.ban(user=stale_copy)
    assert set(board("bots=true")) == {"cog"}
    operator.unban(user=stale_copy)
    assert boards() == settled
    operator.void(match_id=first.id)
    ledger.count_new_results()
    assert (boards()[2:], "Ann" in board(), board()["Bob"][2]) == (settled[2:], False, 4)
    delete_account(ann)
    assert (ledger.rebuild(), set(board("bots=true"))) == (0, {"cog"})


def test_a_match_of_people_and_bot_accounts_is_unrated_and_says_why(ann, bob):
    mark(bob)
    room = lobby.create(host=ann, terms=Terms(game="outpost", rated=True), rivals=["Bob"])
    assert "will be unrated" in page(room, ann)
    assert "rated match" not in Api(bob).get("/notifications").json()["items"][0]["text"]
    lobby.join(match_id=room.id, user=bob)
    assert "unrated while people and bot accounts" in page(room, ann)
    lobby.start(match_id=room.id, host=ann)
    answer = Api(bob).post(f"/matches/{room.id}/resign").json()
    assert (answer["rated"], answer["unrated_reason"]) == (False, "people_and_bots")
    assert {(seat["kind"], seat["bot"]) for seat in answer["seats"]} == {("person", None), ("bot", None)}
    delete_account(bob)
    ledger.count_new_results()
    assert "people and bot accounts played each other" in page(room, ann)
    assert not Rating.objects.exists()


def test_a_match_with_a_guest_is_unrated_however_it_was_started(ann):
    guest = User.objects.create_user("Visitor", kind=User.Kind.GUEST)
    players = [starter.Player(user=ann), starter.Player(user=guest)]
    match = starter.start_match(terms=Terms(game="outpost", rated=True), players=players, source=Source.ROOM)
    play.resign(match_id=match.id, user=guest)
    ledger.count_new_results()
    assert "a guest played" in page(match, ann)
    assert not Rating.objects.exists()


def test_a_running_game_counts_as_it_began_and_the_next_of_its_series_is_unrated(clock, ann, bob):
    first = start(ann, bob, rated=True, first_to=2)
    mark(bob)
    second = win(go_on(clock, win(first, ann)), ann)
    ledger.count_new_results()
    assert (look(first).is_rated, look(second).unrated_reason) == (True, "people_and_bots")
    assert ({name: row[2] for name, row in board().items()}, board("bots=true")) == ({"Ann": 1}, {})


def test_a_room_follows_a_seated_player_who_is_marked(ann, bob):
    finish(ann, bob)
    room = open_room(ann, bob, rated=True)
    mark(bob)
    assert (fresh(room).version > room.version, look(room).is_rated) == (True, False)
    assert [seat.rating is None for seat in look(room).seats] == [False, True]
    mark(ann)
    lobby.start(match_id=room.id, host=ann)
    win(room, bob)
    ledger.count_new_results()
    assert (board(), list(board("bots=true"))) == ({}, ["Bob", "Ann"])


def test_a_bot_account_is_labelled_in_lists_chat_and_its_profile(ann, bob):
    mark(bob)
    match, browser, label = start(ann, bob), browser_of(ann), '<small class="kind">Bot</small>'
    talk.say(match_id=match.id, user=bob, text="Beep")
    assert f"<b>Bob</b> {label}" in page(match, ann)
    assert Api(ann).get(f"/matches/{match.id}/chat").json()["items"][0]["kind"] == "bot"
    assert "Bob (bot)" in browser.get("/").text
    assert label in browser.get("/players/Bob/").text
    win(match, ann)
    assert "Bob (bot)" in browser.get("/replays/").text


def test_watch_lists_people_before_bot_accounts(ann, bob, cat, dan):
    mark(cat, dan)
    matches = [start(ann, bob, turn_seconds=86400), start(cat, dan, turn_seconds=60)]
    listed = Api().get("/matches/watch").json()["items"]
    assert [match["code"] for match in listed] == [match.code for match in matches]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_marking_while_a_result_is_counted_leaves_nobody_on_the_wrong_board(ann):
    for number in range(5):
        player = User.objects.create_user(f"player{number}")
        running = start(ann, player, rated=True)
        win(start(ann, player, rated=True), player)
        together(ledger.count_new_results, lambda: mark(player), lambda: win(running, ann))  # noqa: B023
    ledger.count_new_results()
    assert ({name: row[2] for name, row in board().items()}, board("bots=true")) == ({"Ann": 10}, {})
