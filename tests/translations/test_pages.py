"""Walks the site in the pseudo-language. Players type Cyrillic here, which never counts as English."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import AccountMail
from coach import reviews
from core import times
from core.listing import listed
from core.refusals import NotNow
from core.translation import translate
from games.models import Match
from games.rules import GAMES
from games.services import away, bot_accounts, lobby, operator, pauses, play, rematches, talk
from games.terms import DAY, Terms
from leaderboards import ledger
from moderation.models import Report
from notifications.models import Preferences
from tests.support import damage, tournaments
from tests.support.accounts import NEW_PASSWORD, PASSWORD, link_in, new_mail, verified_player
from tests.support.clubs import club_match, club_room, new_club
from tests.support.matches import (
    Api,
    allocate,
    browser_of,
    draft,
    duel,
    finish,
    fresh,
    look,
    move,
    open_room,
    play_on,
    seat,
    sleeps,
    start,
)
from tests.support.nights import end_night, open_night, start_night
from tests.support.providers import come_back, issuer_on_loopback, set_out
from tests.support.queue import ask
from tests.support.routes import paths
from tests.support.schedules import ON_SCHEDULE
from tests.support.series import go_on, win
from tests.translations.pseudo import disguise, english_in

pytestmark = [pytest.mark.slow, pytest.mark.once, pytest.mark.usefixtures("pseudo_language", "clock")]

NOT_FOR_PLAYERS = ("/admin/", "/api/", "/healthz", "/metrics")


class Walk:
    """Opens pages, and keeps each English text with the first address that showed it."""

    def __init__(self):
        self.english = {}

    def read(self, response):
        assert response.status_code < 500
        path = response.request["PATH_INFO"]
        if response.get("Content-Type", "").startswith("text/html") and not path.startswith(NOT_FOR_PLAYERS):
            for text in english_in(response.text):
                self.english.setdefault(text, path)
        return response

    def get(self, user, *addresses):
        browser = browser_of(user)
        for address in addresses:
            self.read(browser.get(address, follow=True))

    def post(self, user, address, **form):
        browser = user if isinstance(user, Client) else browser_of(user)
        return self.read(browser.post(address, form, follow=True))

    def match(self, match, *users):
        for user in users:
            self.get(user, match.get_absolute_url())

    def press(self, match, user, button, **form):
        form = {"decision": seat(match, user).decision, **form}
        return self.post(user, f"{match.get_absolute_url()}{button}/", **form)

    def every_route(self, match, user, *, of_the_match_only=False):
        """Each is opened, then sent a form with nothing useful in it. Whatever that changes is undone."""
        for path in sorted(set(paths(match, match.seats.exclude(user=None).first().user))):
            if path.startswith(NOT_FOR_PLAYERS) or (of_the_match_only and match.code not in path):
                continue
            with transaction.atomic():
                self.get(user, path)
                self.post(user, path, nothing="")
                transaction.set_rollback(True)


@pytest.fixture
def walk():
    return Walk()


def test_the_walk_finds_text_that_is_unmarked_or_missing_from_the_catalogue(walk, monkeypatch, ann):
    walk.get(ann, "/settings/tokens/")
    assert walk.english == {}
    monkeypatch.setattr("accounts.views._", lambda text: text)
    walk.post(ann, "/settings/blocked/", name="Ann")
    monkeypatch.setattr("accounts.views._", lambda text: gettext(text + " Really."))
    walk.post(ann, "/settings/blocked/", name="Ann")
    assert list(walk.english) == ["You cannot block yourself.", "You cannot block yourself. Really."]


def test_hidden_text_and_a_word_dropped_into_a_sentence_are_found():
    sentence = disguise("It is your %(what)s.") % {"what": "turn"}
    page = '<img alt="Map" title="Tip"><input placeholder="Name" aria-label="Code" data-done="Saved.">'
    assert english_in(page + sentence) == ["Tip", "Map", "Code", "Name", "Saved.", sentence]


def test_a_refusals_durations_and_lists_are_english_for_programs_and_translated_for_pages():
    refusal = NotNow("%(start)s, %(next)s", start=times.duration_phrase(7200), next=listed(["1", "2"]))
    assert (str(refusal), translate(refusal)) == ("2 hours, 1 and 2", disguise("2 hours, 1 and 2"))


def test_the_api_stays_in_english(ann, bob):
    match = start(ann, bob, bots=2)
    talk.say(match_id=match.id, user=bob, text="@Ann")
    api = Api(ann)
    answers = [
        api.get("/notifications"),
        api.get(f"/matches/{match.id}"),
        api.post(f"/matches/{match.id}/moves", {"decision": "old", "actions": []}),
        api.post("/matches", {"game": "outpost", "turn_seconds": 1}),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 409, 422]
    for answer in answers:
        assert disguise("e") not in json.dumps(answer.json(), ensure_ascii=False)


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_every_route(walk, ann, bob, is_signed_in):
    walk.every_route(start(ann, bob), ann if is_signed_in else None)
    walk.get(ann if is_signed_in else None, "/nowhere/", "/m/ZZZZZZ/", "/play/code/?code=1", "/players/11/")
    assert walk.english == {}


@pytest.mark.parametrize("status", ["400", "403", "403_csrf", "404", "429", "500", "503"])
def test_error_pages(status):
    assert english_in(render_to_string(f"{status}.html")) == []


def test_signing_up_and_in(walk, settings, smtp, ann):
    for name in ("Ann", "admin", "A_nn", "!"):
        walk.post(None, "/accounts/signup/", username=name, password1="123", email="1")
    walk.post(None, "/accounts/login/", login="Ann", password="1")
    walk.post(None, "/accounts/login/", login="ann@example.org", password="1")
    browser = Client()
    walk.post(browser, "/accounts/signup/", username="Scout", password1=PASSWORD, email="scout@example.org")
    walk.post(browser, "/accounts/email/", email="scout@example.org", action_send="")
    link = link_in(new_mail(smtp)[0])
    for status in AccountMail.Status:
        AccountMail.objects.update(status=status)
        walk.read(browser.get("/accounts/email/"))
    walk.get(ann, link)
    walk.read(browser.get(link))
    walk.post(browser, link)
    walk.post(browser, "/accounts/password/change/", oldpassword="1", password1="2", password2="3")
    walk.post(browser, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    walk.post(browser, "/accounts/password/reset/", email="scout@example.org")
    form = browser.get(link_in(new_mail(smtp)[-1])).url
    walk.read(browser.get(form))
    walk.post(browser, form, **NEW_PASSWORD)
    walk.post(browser, "/accounts/email/", email="scout@example.org", action_remove="")
    settings.SIGNUP = "invitation"
    walk.get(None, "/accounts/signup/")
    assert walk.english == {}


def test_being_a_guest(walk, ann):
    room, rated, browser = open_room(ann, auto_start=True), open_room(ann, rated=True), Client()
    walk.read(browser.get(f"/m/{room.code}/"))
    for name in ("Ann", "!", "Scout"):
        walk.post(browser, f"/m/{room.code}/join/", name=name)
    walk.post(browser, f"/m/{room.code}/resign/")
    pages = ("/", "/play/new/", "/settings/data/", "/settings/tokens/", f"/m/{rated.code}/")
    for path in (*pages, "/accounts/signup/", "/accounts/login/", "/accounts/logout/"):
        walk.read(browser.get(path))
    assert walk.english == {}


def test_settings_and_reports(walk, ann, bob):
    start(ann, bob, turn_seconds=DAY)
    walk.post(ann, "/settings/", username="Ann", time_zone="America/New_York")
    walk.post(ann, "/settings/tokens/", label="бот")
    for form in ({"name": "Bob"}, {"name": "Bob", "unblock": ""}, {"name": "Ann"}):
        walk.post(ann, "/settings/blocked/", **form)
    for end in ("07:00", "23:00", "22:00", "7"):
        walk.post(ann, "/settings/time/", do="sleep", sleep_start="23:00", sleep_end=end)
    for length in (14 * DAY, 14 * DAY, 1):
        walk.post(ann, "/settings/time/", do="away", length=length)
    walk.post(ann, "/settings/time/", do="back")
    for action in ("choices", "webhook", "add_device", "remove_devices", "reset_calendar", "test"):
        walk.post(ann, "/settings/notices/", do=action)
    walk.post(ann, "/settings/notices/", do="webhook", webhook="1")
    for _ in range(12):
        walk.post(ann, "/reports/", player="Bob", text="жалоба")
    Report.objects.update(answer="ответ", player_name="")
    unsubscribe = f"/unsubscribe/{Preferences.of(ann).unsubscribe_key}/"
    walk.get(ann, "/reports/", unsubscribe)
    walk.post(ann, unsubscribe)
    scout = verified_player()
    walk.post(scout, "/settings/tokens/", label="бот")
    walk.post(scout, "/settings/data/", password="1")
    walk.post(scout, "/settings/data/", password=PASSWORD)
    assert walk.english == {}


def test_fixed_deadlines_and_a_pause(walk, ann, bob):
    sleeps(bob, "Asia/Tokyo")
    room, match = open_room(ann, **ON_SCHEDULE), start(ann, bob, **ON_SCHEDULE)
    lobby.invite(match_id=room.id, host=ann, name="Bob")
    pauses.pause(match_id=match.id, until=timezone.now() + timedelta(days=1))
    walk.match(room, ann, bob)
    walk.match(match, ann)
    walk.get(bob, "/inbox/")
    walk.post(ann, "/play/new/", schedule="99", schedule_days="?", schedule_zone="?", other_clock="1")
    walk.post(ann, "/play/new/", schedule_zone="+2")
    assert walk.english == {}


def test_signing_in_through_a_provider(walk, settings):
    browser = Client()
    with issuer_on_loopback() as issuer:
        settings.SIGN_IN_PROVIDERS = [{**issuer.settings, "name": "Клуб"}]
        walk.read(browser.get("/accounts/login/"))
        walk.read(come_back(browser, set_out(browser), action="deny"))
        walk.read(come_back(browser, walk.read(set_out(browser)), sub="1"))
        walk.post(browser, "/accounts/provider/signup/", username="Ann")
        for path in ("/settings/linked/", "/settings/sign-out-everywhere/", "/accounts/password/set/"):
            walk.read(browser.get(path, follow=True))
    assert walk.english == {}


@pytest.mark.parametrize("game", GAMES)
def test_rooms(walk, clock, ann, bob, cat, dan, game):
    challenge = lobby.create(host=ann, terms=Terms(game=game, rated=True, private=True), rivals=["Bob"])
    live = open_room(ann, bob, game=game, turn_seconds=60, reserve_seconds=120)
    empty = open_room(ann, game=game, turn_seconds=DAY)
    for room in (challenge, live, empty):
        walk.match(room, ann, bob, cat, None)
    for user in (ann, bob, cat):
        walk.get(user, "/", "/play/", f"/learn/{game}/", f"/play/new/?game={game}")
    for user in (ann, dan):
        walk.every_route(live, user, of_the_match_only=True)
    for name in ("Ann", "11", "Cat", "Dan"):
        walk.press(empty, ann, "invite", name=name)
    for bad in ({"turn_seconds": "1"}, {"seats": "99"}, {"rivals": "11"}, {"rivals": "Ann"}):
        walk.post(ann, "/play/new/", **{"game": game, "seats": "2", "turn_seconds": "3600", **bad})
    walk.press(empty, ann, "cancel")
    clock.sweep_after(days=30)
    walk.match(challenge, ann, bob)
    assert walk.english == {}


def test_a_games_night(walk, ann, bob, cat, dan):
    over = end_night(ann, bob, cat)
    for match in (open_night(ann), open_night(ann, ann, bob), start_night(ann, bob, cat), over):
        for user in (ann, bob, dan):
            walk.get(user, match.get_absolute_url(), f"{match.get_absolute_url()}screen/")
    again = rematches.ask(match_id=over.id, user=bob)
    for match in (over, again):
        for user in (ann, bob, dan):
            walk.get(user, match.get_absolute_url(), f"{match.get_absolute_url()}screen/")
    assert walk.english == {}


def test_a_match_of_outpost(walk, clock, ann, bob, cat, dan):
    sleeps(ann, "UTC")
    match = start(ann, bob, cat, bots=2, seed="steady", turn_seconds=DAY, reserve_seconds=DAY)
    talk.say(match_id=match.id, user=bob, text="@Ann привет")
    talk.save_note(match_id=match.id, user=ann, text="заметка")
    away.go(user=cat, length=timedelta(days=1))
    walk.match(match, ann, cat, dan, None)
    regions = len(look(match).view.regions)
    for first in ("", "-3", "2.5", "999", "9" * 50):
        walk.press(match, ann, "move", soldiers=[first] + [""] * (regions - 1))
    walk.press(match, ann, "draft", soldiers=["5"] * regions)
    walk.press(match, ann, "say", text="я" * 5000)
    allocate(match, ann, 41, 15, 3)
    walk.match(match, ann, bob)
    allocate(match, bob, 30, 15, 24)
    walk.press(match, ann, "move", soldiers=["1"] * regions)
    play_on(match, moves=9)
    for _ in range(2):
        clock.sweep_after(days=1, hours=12)
        walk.match(match, ann, dan)
    walk.press(match, cat, "resign")
    walk.get(ann, "/", "/play/", f"{match.get_absolute_url()}rounds/1/", f"{match.get_absolute_url()}replay/")
    walk.match(play_on(match), ann, bob, cat, None)
    walk.every_route(match, ann, of_the_match_only=True)
    walk.press(match, ann, "rematch")
    walk.match(match, ann, bob)
    assert walk.english == {}


def test_a_match_of_outpost_18(walk, ann, bob):
    match, first, second = duel(ann, bob, seed="steady")
    plays = [{"type": "play", "card": card, "as": "ship"} for card in look(match, first).view.players[0].hand]
    walk.press(match, first, "move", plan="[]", type="end_turn")
    draft(match, first, plays[0])
    walk.press(match, first, "draft", plan=json.dumps(plays[:1]), **plays[1])
    walk.press(match, first, "move", plan="[]", type="end_turn")
    # Players who play nothing soon hold too many cards.
    while look(match).view.phase != "discard":
        move(match, match.seats.exclude(decision="").get().user, {"type": "end_turn"})
    walk.match(match, first, second, None)
    walk.press(match, match.seats.exclude(decision="").get().user, "move", plan="[]", type="discard")
    while not fresh(match).has_ended:
        walk.match(play_on(match, moves=1), first, second)
    walk.match(match, None)
    assert walk.english == {}


@pytest.mark.parametrize("game", GAMES)
def test_matches_that_end_early(walk, clock, ann, bob, game):
    abandoned, forfeited, voided, damaged = (play_on(start(ann, bob, game=game), moves=2) for _ in range(4))
    operator.void(match_id=voided.id)
    for _ in range(8):
        if seat(forfeited, ann).decision:
            move(forfeited, ann, *_doing_nothing(forfeited, ann))
        clock.sweep_after(hours=1, minutes=1)
        walk.match(forfeited, ann, bob)
    damage.PLAIN["empty state"](damaged)
    for match in (abandoned, forfeited, voided, damaged):
        walk.get(ann, match.get_absolute_url(), f"{match.get_absolute_url()}replay/?step=999")
    bob.delete()
    walk.get(ann, "/", "/inbox/", "/replays/", "/settings/time/", forfeited.get_absolute_url())
    assert walk.english == {}


def _doing_nothing(match, user):
    view = look(match, user).view
    if match.game == "outpost":
        return [{"type": "allocate", "soldiers": [0] * len(view.regions)}]
    if view.phase == "discard":
        return [{"type": "discard", "cards": view.players[seat(match, user).number].hand[3:]}]
    return [{"type": "end_turn"}]


@pytest.mark.parametrize("game", GAMES)
def test_lessons_and_bot_matches(walk, ann, game):
    for address in (f"/learn/{game}/lesson/", f"/play/bot/{game}/"):
        match = Match.objects.get(code=walk.post(ann, address).request["PATH_INFO"].split("/")[2])
        for _ in range(6):
            walk.match(play_on(match, moves=1), ann)
        walk.match(play_on(match), ann)
    assert walk.english == {}


@pytest.mark.parametrize("game", GAMES)
def test_replays_and_reviews(walk, ann, bob, game):
    match = play_on(start(ann, bob, game=game, seed="steady"), moves=12)
    if not match.has_ended:
        play.resign(match_id=match.id, user=bob)
    page = match.get_absolute_url()
    walk.get(ann, *(f"{page}replay/?step={step}" for step in range(14)), f"{page}replay/?step=3&eyes=public")
    walk.get(ann, f"{page}review/", "/replays/", "/replays/?player=Ann", "/replays/?player=11")
    walk.post(ann, f"{page}review/ask/")
    reviews.write_due_reviews()
    walk.get(ann, f"{page}review/", f"{page}review/?seat=all")
    whole = browser_of(ann).get(f"{page}export/").content
    for data in (whole, whole[:200], b"", b"\xff\xfe\x00", b"[]"):
        walk.post(ann, "/replays/upload/", file=SimpleUploadedFile("replay.json", data))
    assert walk.english == {}


def test_the_queue(walk, ann, bob, cat):
    table, unrated, duel = ask(ann, seats=3), ask(bob, seats=3, rated=False), ask(ann)
    walk.get(cat, "/play/")
    walk.get(ann, "/play/", table.get_absolute_url(), duel.get_absolute_url())
    walk.get(bob, unrated.get_absolute_url())
    ask(cat)
    walk.get(ann, table.get_absolute_url(), ask(ann, "outpost18").get_absolute_url())
    assert walk.english == {}


def test_leaderboards_profiles_and_statistics(walk, ann, bob, cat, dan):
    for _ in range(6):
        finish(ann, bob, cat, dan)
    for game in GAMES:
        play_on(start(ann, bob, game=game, rated=True, seed="steady"))
    ledger.count_new_results()
    boards = [f"/leaderboards/{game}/" for game in GAMES]
    for user in (ann, dan, None):
        walk.get(user, *boards, "/players/Ann/", "/players/Dan/", "/statistics/", "/replays/", "/")
    assert walk.english == {}


def test_bot_accounts(walk, ann, bob, cat):
    walk.get(ann, "/settings/bot/", "/leaderboards/outpost/?bots=true")
    room = lobby.create(host=cat, terms=Terms(game="outpost", rated=True), rivals=["Ann"])
    for user in (ann, bob):
        bot_accounts.mark(user=user)
    walk.match(room, cat)
    walk.match(lobby.join(match_id=room.id, user=ann), cat)
    walk.match(finish(ann, cat), cat)
    finish(ann, bob)
    walk.get(ann, "/settings/bot/", "/leaderboards/outpost/?bots=true&season=current", "/players/Bob/", "/")
    assert walk.english == {}


def test_a_series(walk, clock, ann, bob, cat):
    def look_around(game):
        walk.match(game, ann, bob, None)
        walk.get(bob, "/", "/inbox/", "/replays/", f"{game.get_absolute_url()}screen/")

    walk.match(lobby.create(host=ann, terms=Terms(game="outpost", first_to=2), rivals=["Bob"]), bob)
    first = start(ann, bob, cat, first_to=2, rated=True)
    look_around(first)
    play.resign(match_id=first.id, user=cat, series=True)
    look_around(win(first, ann))
    second = go_on(clock, first)
    walk.match(first, bob)
    for _ in range(2):
        allocate(second, ann, 0)
        clock.sweep_after(hours=1)
    look_around(second)
    assert walk.english == {}


def test_clubs(walk, receiver, ann, bob, cat, dan):
    club, listed_club = new_club(ann, bob, cat, private=True, name="Стража"), new_club(dan, name="Порт")
    home = club.get_absolute_url()
    walk.match(club_room(club, ann), ann, bob)
    play.resign(match_id=club_match(club, ann, bob).id, user=bob)
    walk.post(ann, f"{home}leave/")
    for do, name in (("remove", "Cat"), ("add_organiser", "Bob"), ("remove", "Ann"), ("remove", "Dan")):
        walk.post(ann, f"{home}members/", do=do, name=name)
    for do in ("test", "webhook", "test", "code", "describe"):
        walk.post(ann, f"{home}settings/", do=do, webhook=f"{receiver.url}/hook", name="Стража")
    walk.get(ann, home, f"/play/new/?club={club.pk}", f"/reports/?club={listed_club.pk}", "/clubs/?search=я")
    for user in (None, bob, cat, dan):
        walk.get(user, "/clubs/", "/inbox/", home, listed_club.get_absolute_url(), f"/c/{listed_club.code}/")
    walk.post(bob, f"/c/{listed_club.code}/join/")
    walk.post(bob, f"{home}settings/", do="step_down")
    walk.post(bob, f"{home}leave/")
    assert walk.english == {}


def test_friends_limits_and_watching(walk, ann, bob, cat):
    finish(ann, bob)
    pages = ("/friends/", "/play/", "/players/Ann/", "/players/Bob/", "/inbox/", "/watch/")
    for user, do, name in (
        (ann, "ask", "Bob"),
        (bob, "accept", "Ann"),
        (bob, "remove", "Ann"),
        (ann, "ask", "Bob"),
    ):
        walk.post(user, "/friends/", do=do, name=name)
        walk.get(ann, *pages)
        walk.get(bob, *pages)
    walk.post(ann, "/friends/online/", shown="no")
    walk.post(ann, "/play/challenge/", name="Bob")
    walk.match(open_room(ann, min_rating=1600, max_rating=1900, min_reliability=90), ann, cat)
    walk.match(start(ann, bob, turn_seconds=DAY), ann)
    walk.get(cat, "/play/", "/watch/")
    assert walk.english == {}


def test_trophies_and_past_winners(walk, ann, bob):
    club = new_club(ann, bob, private=True, name="Стража")
    for _ in range(4):  # The fourth is folded away.
        cup = tournaments.play_out(tournaments.begin(ann, ann, bob, club=club, name="Кубок", stages=1))
    cup.entrants.update(place=1)
    walk.get(ann, "/players/Ann/", club.get_absolute_url())
    assert walk.english == {}


def test_tournaments(walk, ann, bob, cat):
    def look_around(tournament, *paths):
        for user in (ann, cat, None):
            walk.get(user, *(tournament.get_absolute_url() + path for path in ("", "screen/", *paths)))

    walk.get(ann, "/tournaments/new/")
    walk.post(ann, "/tournaments/new/", name="Лига", stages="0")
    league = tournaments.set_up(ann, ann, bob, name="Лига", stages=2, final=2)
    organise = f"{league.get_absolute_url()}organise/"
    walk.post(ann, organise, do="invite", **{"invite-names": "Cat Bob Никто"})
    look_around(league, "organise/", "withdraw/")
    walk.get(cat, "/", "/play/", "/tournaments/")
    walk.post(ann, organise, do="start")
    walk.post(ann, organise, do="start", sure="yes")
    walk.post(ann, organise, do="announce", **{"announce-text": "Удачи"})
    game = tournaments.game_at(league, ann)
    walk.match(game, ann)
    look_around(league, "organise/", f"tables/{league.tables.get().pk}/correct/")
    look_around(
        tournaments.play_out(tournaments.run(league)),
        "cross-table/",
        "bracket/",
        "log/",
        "players/1/",
        "organise/",
    )
    walk.match(game, ann)
    walk.get(None, "/tournaments/?status=finished")
    assert walk.english == {}
