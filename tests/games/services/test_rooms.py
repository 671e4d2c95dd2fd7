import pytest

from core import limits
from core.refusals import Illegal, NotAllowed, NotFound, NotNow
from games.models import Match, Status
from games.reading import access, lists
from games.rules.dice import Dice, hash_seed
from games.services import lobby, play
from games.terms import DAY, Terms
from tests.support.matches import HOUR, browser_of, fresh, look, open_room, start


def names(match):
    return [seat.name for seat in look(match).seats]


@pytest.mark.parametrize(
    "typed",
    [
        "{code}",
        " {lower} ",
        "{spaced}",
        "https://play.example.org/m/{code}/",
        "Join me: http://x/m/{lower}?a=b !",
    ],
)
def test_a_code_is_accepted_as_people_type_or_paste_it(ann, typed):
    match = open_room(ann)
    text = typed.format(
        code=match.code, lower=match.code.lower(), spaced=f"{match.code[:3]} - {match.code[3:]}"
    )
    assert access.find(text) == match.id


@pytest.mark.parametrize(
    ("typed", "cause"), [("ZZZZZZ", "No room has the code ZZZZZZ"), ("\0", "not a room code")]
)
def test_a_wrong_code_is_named(db, typed, cause):
    with pytest.raises(NotFound, match=cause):
        access.find(typed)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"seats": 9}, "2 to 8 seats"),
        ({"game": "outpost18", "seats": 3}, "takes 2 seats"),
        ({"turn_seconds": 4}, "5 seconds to 14 days"),
        ({"turn_seconds": 14 * DAY + 1}, "5 seconds to 14 days"),
        ({"options": {"soldiers": 19}}, "at least 20"),
        ({"options": {"round_limit": 101}}, "at most 100"),
        ({"options": {"soliders": 50}}, "not a known field"),
        ({"rated": True, "options": {"round_limit": None}}, "needs a round limit"),
    ],
)
def test_terms_out_of_range_are_refused(ann, terms, cause):
    with pytest.raises(Illegal, match=cause):
        open_room(ann, **terms)


def test_a_full_room_refuses_a_newcomer_but_joining_twice_is_harmless(ann, bob, cat):
    match = open_room(ann, bob, bob)
    with pytest.raises(NotNow, match="full"):
        lobby.join(match_id=match.id, user=cat)
    assert names(match) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("service", "extra"),
    [
        (lobby.start, {}),
        (lobby.cancel, {}),
        (lobby.add_bot, {"level": "recruit"}),
        (lobby.invite, {"name": "Ann"}),
        (lobby.remove, {"seat_id": 1}),
        (lobby.withdraw_invitation, {"user_id": 1}),
        (lobby.change_terms, {"terms": Terms(game="outpost")}),
    ],
)
def test_only_the_host_runs_the_room_and_only_until_the_start(ann, bob, service, extra):
    with pytest.raises(NotAllowed):
        service(match_id=open_room(ann, bob, seats=3).id, host=bob, **extra)
    with pytest.raises(NotNow, match="already started"):
        service(match_id=start(ann, bob).id, host=ann, **extra)


def test_the_host_changes_the_terms_but_not_to_fewer_seats_than_are_taken(ann, bob, cat):
    match = open_room(ann, bob, cat, seats=4)
    with pytest.raises(Illegal, match="3 seats are taken"):
        lobby.change_terms(match_id=match.id, host=ann, terms=Terms(game="outpost18"))
    lobby.change_terms(match_id=match.id, host=ann, terms=Terms(game="outpost", seats=3, turn_seconds=60))
    assert (fresh(match).game, fresh(match).seat_count, fresh(match).turn_seconds) == ("outpost", 3, 60)


def test_a_removed_player_stays_out(ann, bob):
    match = open_room(ann, bob)
    lobby.remove(match_id=match.id, host=ann, seat_id=match.seats.get(user=bob).pk)
    with pytest.raises(NotAllowed, match="removed you"):
        lobby.join(match_id=match.id, user=bob)


def test_a_leaving_host_hands_the_room_on_and_the_last_person_closes_it(ann, bob):
    match = open_room(ann, bob, seats=3)
    lobby.add_bot(match_id=match.id, host=ann, level="recruit")
    lobby.leave(match_id=match.id, user=ann)
    assert fresh(match).host == bob
    lobby.leave(match_id=match.id, user=bob)
    assert fresh(match).status == Status.CANCELLED


def test_a_match_needs_two_but_not_a_full_table(ann, bob):
    match = open_room(ann, seats=5)
    with pytest.raises(NotNow, match="at least 2"):
        lobby.start(match_id=match.id, host=ann)
    lobby.join(match_id=match.id, user=bob)
    lobby.start(match_id=match.id, host=ann)
    assert look(match).view.armies == (100, 100)


def test_a_live_match_waits_for_a_guest_who_came_over_five_minutes_ago(clock, ann, bob):
    match = open_room(ann, bob, turn_seconds=8 * HOUR - 1)
    clock.advance(minutes=5, seconds=1)
    with pytest.raises(NotNow, match="Waiting for Bob to be ready"):
        lobby.start(match_id=match.id, host=ann)
    lobby.join(match_id=match.id, user=bob)
    lobby.start(match_id=match.id, host=ann)
    assert fresh(match).status == Status.RUNNING


def test_a_long_room_starts_by_itself_however_long_it_took_to_fill(clock, ann, bob, cat):
    match = open_room(ann, bob, seats=3, turn_seconds=8 * HOUR, auto_start=True)
    clock.advance(days=1)
    assert lobby.join(match_id=match.id, user=cat).status == Status.RUNNING


def test_a_full_live_room_starts_by_itself_once_its_host_is_back(clock, ann, bob):
    match = open_room(ann, auto_start=True)
    clock.advance(minutes=30)
    assert lobby.join(match_id=match.id, user=bob).status == Status.OPEN
    assert lobby.join(match_id=match.id, user=ann).status == Status.RUNNING


def test_the_seating_follows_from_the_published_seed_and_the_salts(ann, bob, cat, dan):
    match = open_room(ann, seats=4)
    published = look(match).seed_hash
    for user in (bob, cat, dan):
        lobby.join(match_id=match.id, user=user, salt=user.username)
    lobby.start(match_id=match.id, host=ann)
    assert look(match, ann).seed is None
    for user in (ann, bob, cat):
        play.resign(match_id=match.id, user=user)
    seed = look(match).seed
    assert hash_seed(seed) == published
    assert names(match) == [
        ["Ann", "Bob", "Cat", "Dan"][at] for at in Dice(seed, ("", "Bob", "Cat", "Dan")).seating()
    ]


def test_open_rooms_are_the_public_ones_with_a_free_seat(ann, bob):
    listed = open_room(ann)
    open_room(ann, private=True)
    open_room(ann, bob)
    start(ann, bob)
    assert [room.id for room in lists.open_rooms(None)] == [listed.id]


def test_my_matches_puts_the_most_urgent_first(ann, bob):
    slow, quick, middling = (start(ann, bob, turn_seconds=seconds) for seconds in (DAY, 60, HOUR))
    assert [match.id for match in lists.my_matches(ann).your_move] == [quick.id, middling.id, slow.id]


def test_bots_of_one_level_can_be_told_apart(ann):
    assert sorted(names(start(ann, bots=2))) == ["Ann", "Recruit 1 (bot)", "Recruit 2 (bot)"]


@pytest.mark.parametrize(("turn_seconds", "hours"), [(60, 2), (DAY, 7 * 24)])
def test_a_room_expires_after_its_last_change(clock, ann, bob, turn_seconds, hours):
    match = open_room(ann, turn_seconds=turn_seconds)
    clock.sweep_after(hours=hours - 1)
    lobby.join(match_id=match.id, user=bob)
    clock.sweep_after(hours=hours - 1)
    assert fresh(match).status == Status.OPEN
    clock.sweep_after(hours=1)
    assert (fresh(match).status, fresh(match).ending) == (Status.CANCELLED, "expired")


def test_a_challenge_by_name_holds_a_seat_until_it_is_declined(ann, bob, cat):
    match = lobby.create(host=ann, terms=Terms(game="outpost"), rivals=[" @bOB "])
    with pytest.raises(NotNow, match="held"):
        lobby.join(match_id=match.id, user=cat)
    lobby.leave(match_id=match.id, user=bob)
    lobby.join(match_id=match.id, user=cat)
    assert names(match) == ["Ann", "Cat"]


def test_a_challenge_to_nobody_opens_no_room(ann):
    with pytest.raises(NotFound, match='No player is called "Zed"'):
        lobby.create(host=ann, terms=Terms(game="outpost"), rivals=["Zed"])
    assert not ann.seats.exists()


def test_a_blocked_player_can_neither_invite_nor_join_nor_be_listed(ann, bob):
    ann.blocked.add(bob)
    with pytest.raises(NotAllowed, match="not taking invitations"):
        lobby.invite(match_id=open_room(bob).id, host=bob, name="Ann")
    assert lists.open_rooms(ann) == []
    with pytest.raises(NotAllowed, match="not playing with you"):
        lobby.join(match_id=open_room(ann).id, user=bob)


def test_no_invitation_stands_to_a_room_that_a_blocked_player_hosts(ann, bob, cat):
    direct, handed_on = open_room(bob), open_room(cat, bob, seats=3)
    for room in (direct, handed_on):
        lobby.invite(match_id=room.id, host=room.host, name="Ann")
    ann.blocked.add(bob)
    assert [room.id for room in lists.my_matches(ann).invitations] == [handed_on.id]
    lobby.leave(match_id=handed_on.id, user=cat)
    assert (lists.my_matches(ann).invitations, ann.notices.current().count()) == ([], 0)


def test_new_terms_bring_no_invitation_from_a_blocked_host(ann, bob):
    room = open_room(ann, bob)
    bob.blocked.add(ann)
    lobby.change_terms(match_id=room.id, host=ann, terms=Terms(game="outpost18"))
    assert (names(room), bob.invitations.count()) == (["Ann"], 0)


@pytest.mark.parametrize(
    ("change", "asks_again"),
    [
        ({"turn_seconds": 30}, True),
        ({"rated": True}, True),
        ({"game": "outpost18"}, True),
        ({"allow_away": False}, True),
        ({"reserve_seconds": 0}, True),
        ({"options": {"round_limit": 3}}, True),
        ({"options": {"round_limit": 12}}, False),
        ({"turn_seconds": 2 * DAY, "private": True}, False),
    ],
)
def test_no_guest_is_started_on_harder_terms_than_they_joined_on(ann, bob, change, asks_again):
    match = open_room(ann, bob, turn_seconds=DAY)
    terms = Terms(**{"game": "outpost", "auto_start": True, **change})
    lobby.change_terms(match_id=match.id, host=ann, terms=terms)
    assert fresh(match).status == (Status.OPEN if asks_again else Status.RUNNING)
    assert bob.notices.filter(kind="invitation").exists() == asks_again
    assert lobby.join(match_id=match.id, user=bob).status == Status.RUNNING


def test_a_full_hand_of_open_rooms_stops_nothing_that_starts_at_once(ann):
    old = lobby.play_a_bot(user=ann, game="outpost")
    play.resign(match_id=old.id, user=ann)
    for _ in range(limits.OPEN_ROOMS.most):
        open_room(ann)
    browser, played = browser_of(ann), old.get_absolute_url()
    for path in (
        "/learn/outpost/lesson/",
        "/play/bot/outpost18/",
        f"{played}replay/play-on/",
        f"{played}rematch/",
    ):
        assert browser.post(path).status_code == 302, path
    assert Match.objects.filter(status=Status.RUNNING).count() == 4
