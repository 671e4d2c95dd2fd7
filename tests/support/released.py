"""Checks of the site in tests/fixtures/released, once it has been upgraded.

They run in a process of their own, on the upgraded database, at the moment when the fixture was made.
The date is fixed because rooms, sessions and notices all expire.
"""

import gzip
import json
from datetime import datetime
from pathlib import Path

import time_machine
from django.core.management import call_command
from django.test import Client
from django.test.utils import setup_test_environment
from django.urls import reverse

from accounts.models import User
from games.models import Match, Status
from games.services import bots, deadlines, lobby
from leaderboards import ledger
from moderation.models import Report
from notifications import kinds
from notifications.models import Preferences
from notifications.transports import push
from tests.support import matches

FOLDER = Path(__file__).parents[1] / "fixtures/released"
FACTS = json.loads(gzip.decompress((FOLDER / "facts.json.gz").read_bytes()))


def check_everything():
    setup_test_environment()
    with time_machine.travel(datetime.fromisoformat(FACTS["made_at"]), tick=False):
        the_api_gives_the_same_answers()
        derived_rows_agree(match_count=9)
        the_api_gives_the_same_answers()
        accounts_still_open()
        matches_know_their_source()
        settings_are_kept()
        pages_open()
        matches_go_on()
        derived_rows_agree(match_count=10)


def the_api_gives_the_same_answers():
    for name, player in FACTS["players"].items():
        for path, before in player["answers"].items():
            answer = Client().get(f"/api/v1{path}", headers={"Authorization": f"Bearer {player['token']}"})
            assert answer.status_code == 200, f"{name} gets {answer.status_code} from {path}"
            if path.startswith("/leaderboards/"):
                before = before | {"items": [_still_shown(row, reader=name) for row in before["items"]]}
            expect_kept(before, answer.json(), f"{name}: {path}")


def _still_shown(row, reader):
    """The released leaderboard counted other players' private matches in these fields."""
    changed = () if row["name"] == reader else ("matches", "movement", "needs")
    return {field: value for field, value in row.items() if field not in changed}


def expect_kept(before, now, where):
    """An answer may gain fields, and a notice may be worded anew."""
    if isinstance(before, dict):
        for key, value in before.items():
            if not (key == "text" and "/notifications" in where):
                expect_kept(value, now[key], f"{where}.{key}")
    elif isinstance(before, list):
        assert len(before) == len(now), f"{where} had {len(before)} items and has {len(now)}"
        for at, pair in enumerate(zip(before, now, strict=True)):
            expect_kept(*pair, f"{where}[{at}]")
    else:
        assert before == now, f"{where} was {before!r} and is {now!r}"


def matches_know_their_source():
    sources = {name: Match.objects.get(pk=match["id"]).source for name, match in FACTS["matches"].items()}
    assert sources.pop("bot") == "bot"
    assert set(sources.values()) == {"room"}, sources


def accounts_still_open():
    for name in FACTS["players"]:
        _page(name, "/inbox/")
    for login in ("Tobias", "admin"):
        answer = Client().post(reverse("account_login"), {"login": login, "password": FACTS["password"]})
        assert answer.status_code == 302, f"{login} cannot sign in"
    addresses = [user.verified_address for user in _players()]
    assert addresses == ["marlow@example.org", "imogen@example.org", None, None], addresses


def settings_are_kept():
    marlow, imogen, _, wren = _players()
    assert marlow.has_blocked(wren)
    assert (marlow.time_zone, marlow.sleep_start.hour, marlow.sleep_end.hour) == ("Europe/Paris", 23, 7)
    assert (marlow.devices.count(), push.public_key()) == (1, FACTS["push_key"])
    assert [kind for kind in kinds.KINDS if not Preferences.of(marlow).wants("email", kind)] == ["mention"]
    # Imogen pressed Unsubscribe, which covers every kind that has been added since.
    assert not [kind for kind in kinds.KINDS if Preferences.of(imogen).wants("email", kind)]
    report = Report.objects.get()
    assert (report.reporter, report.player, report.quoted) == (marlow, wren, "Wren: boo")


def pages_open():
    code = {name: match["code"] for name, match in FACTS["matches"].items()}
    for one in code.values():
        _page("Imogen", f"/m/{one}/")
    for name in ("outpost finished", "outpost18 finished", "abandoned", "outpost running"):
        _page("Marlow", f"/m/{code[name]}/replay/?step=2")
    _page("Marlow", "/")
    _page("Marlow", f"/m/{code['outpost finished']}/review/")
    _page("Marlow", f"/replays/{FACTS['upload']}/?step=3")
    assert "She always goes left." in _page("Marlow", f"/m/{code['outpost running']}/")
    assert "Rude in the lobby." in _page("Marlow", "/reports/")
    assert "BEGIN:VEVENT" in _page("Marlow", f"/calendar/{FACTS['players']['Marlow']['calendar_key']}.ics")


def derived_rows_agree(match_count):
    assert Match.objects.count() == match_count
    assert "matches agree" in (said := call_command("refold")), said
    assert " 0 ratings came out different" in (said := call_command("rebuild_ratings")), said


def matches_go_on():
    marlow, imogen, _, wren = _players()
    match = {name: Match.objects.get(pk=stored["id"]) for name, stored in FACTS["matches"].items()}
    deadlines.sweep()
    bots.play_due_turns()
    assert matches.fresh(match["bot"]).steps == match["bot"].steps + 1, "The bot did not take its turn"
    lobby.join(match_id=match["room"].id, user=wren)
    lobby.start(match_id=match["room"].id, host=imogen)
    for name in ("outpost running", "outpost18 running"):
        drafted = match[name].seats.exclude(draft=[]).get()
        rules, state = match[name].rules, match[name].rules.states.load(match[name].state)
        whole = rules.complete(state, drafted.number, rules.actions.load(drafted.draft))
        assert matches.move(match[name], drafted.user, *rules.actions.dump(whole))
        assert matches.play_on(match[name]).status == Status.FINISHED
    assert matches.play_on(match["room"], moves=2).round == 2
    ledger.count_new_results()
    matches.finish(marlow, imogen)


def _players():
    return [User.objects.get(username=name) for name in FACTS["players"]]


def _page(name, path):
    """The page as the browser that was signed in before the upgrade gets it."""
    browser = Client()
    browser.cookies["sessionid"] = FACTS["players"][name]["session"]
    answer = browser.get(path)
    assert answer.status_code == 200, f"{name} gets {answer.status_code} from {path}"
    return answer.content.decode()
