"""What a tab is sent for what it reports. The socket and the fallback give the same answers."""

import json
import re

import pytest

from games.services import lobby, operator, talk
from operations.player_data import delete_account
from tests.support.matches import (
    allocate,
    allocation,
    browser_of,
    draft,
    duel,
    finish,
    fresh,
    open_room,
    start,
)


class Tab:
    def __init__(self, user, path):
        self.client, self.path, self.account = browser_of(user), path, user and user.pk
        self.stamps = {}
        self._note(self.client.get(path).text)

    def _note(self, html):
        for ticket, stamp, rest in re.findall(r'data-live="([^"]+)" data-stamp="([^"]+)"([^>]*)', html):
            if "data-same" not in rest or ticket not in self.stamps:  # A stub leaves what the tab has.
                self.stamps[ticket] = stamp

    def ask(self):
        regions = [{"ticket": ticket, "stamp": stamp, "parts": []} for ticket, stamp in self.stamps.items()]
        report = {
            "serial": 1,
            "account": self.account,
            "path": self.path,
            "hidden": False,
            "regions": regions,
        }
        return self.client.post("/live/", {"report": json.dumps(report)})

    def news(self):
        drawn = self.ask().json()["regions"]
        self._note("".join(drawn))
        return {re.search(r'id="(\w+)"', html)[1]: html for html in drawn}


def test_a_finished_match_is_drawn_again_when_a_player_is_renamed_or_deleted(ann, bob):
    tab = Tab(ann, finish(ann, bob).get_absolute_url())
    browser_of(bob).post("/settings/", {"username": "Robert", "time_zone": "UTC"})
    assert "Robert" in tab.news()["match"]
    delete_account(bob)
    assert "Robert" not in tab.news()["match"]


def test_the_chat_is_drawn_again_when_an_author_is_renamed(ann, bob):
    match = start(ann, bob)
    talk.say(match_id=match.id, user=bob, text="Hello")
    tab = Tab(ann, match.get_absolute_url())
    browser_of(bob).post("/settings/", {"username": "Robert", "time_zone": "UTC"})
    assert "Robert" in tab.news()["talk"]


def test_a_tab_is_sent_only_the_regions_that_changed_for_its_viewer(ann, bob, cat):
    match = start(ann, bob)
    own, rivals, spectators = (Tab(user, match.get_absolute_url()) for user in (ann, bob, cat))
    for tab in (spectators, own, rivals, spectators):  # The first report makes its tab a watcher.
        tab.news()
    draft(match, ann, *allocation(match, 37))
    talk.save_note(match_id=match.id, user=ann, text="Mine")
    assert [set(tab.news()) for tab in (own, rivals, spectators)] == [{"match", "talk"}, set(), set()]
    talk.say(match_id=match.id, user=ann, text="Hello")
    assert [set(tab.news()) for tab in (own, rivals, spectators)] == [{"talk"}, {"talk"}, set()]
    operator.remove_message(message=match.chat.get())
    assert ["Hello" in tab.news()["talk"] for tab in (own, rivals)] == [False, False]
    allocate(match, ann, 37)
    assert [set(tab.news()) for tab in (own, rivals, spectators)] == [
        {"match", "counters"},
        {"match"},
        {"match"},
    ]


def test_another_players_tickets_show_none_of_their_secrets(ann, bob, cat):
    match, first, second = duel(ann, bob)
    talk.save_note(match_id=match.id, user=first, text="my-private-note")
    stolen = dict.fromkeys(Tab(first, match.get_absolute_url()).stamps, "old")
    rival, stranger = Tab(second, "/learn/"), Tab(cat, "/learn/")
    rival.stamps, stranger.stamps = dict(stolen), dict(stolen)
    drawn = "".join(rival.news().values()).lower()
    hand = fresh(match).state["players"][0]["hand"]
    assert ("chat" in drawn, [secret for secret in (*hand, "my-private-note") if secret in drawn]) == (
        True,
        [],
    )
    assert stranger.ask().json()["code"] == "page_expired"


def test_a_ticket_cannot_be_made_up_for_a_private_match(ann, bob, cat):
    public, private = start(ann, bob), start(ann, bob, private=True)
    tab = Tab(cat, public.get_absolute_url())
    tab.stamps = {ticket.replace(str(public.id), str(private.id)): "old" for ticket in tab.stamps}
    assert tab.ask().json()["code"] == "page_expired"


def test_a_page_drawn_for_another_account_has_expired(ann, bob):
    tab = Tab(ann, "/")
    tab.client.force_login(bob)
    assert tab.ask().status_code == 409


def test_a_page_drawn_before_an_upgrade_of_the_static_files_has_expired(ann, monkeypatch):
    tab = Tab(ann, "/")
    assert tab.ask().status_code == 200
    monkeypatch.setattr("operations.assets.current_digest", lambda: "0" * 12)
    assert tab.ask().json()["code"] == "page_expired"


def test_a_tab_of_version_1_is_told_to_reload_and_one_of_today_is_not(ann, bob):
    path, script = start(ann, bob).get_absolute_url(), {"HX-Request": "true"}
    assert "HX-Refresh" not in browser_of(ann).get(path, headers=script)
    for asked in (path, "/counters/"):
        assert browser_of(ann).get(asked, headers=script | {"HX-Current-URL": path})["HX-Refresh"] == "true"


@pytest.mark.parametrize("report", ["", "[]", '{"serial": 1}', '{"regions": [{}, {}]}'])
def test_a_malformed_report_is_refused(client, db, report):
    assert client.post("/live/", {"report": report}).status_code == 422


def test_readiness_that_runs_out_redraws_a_live_room(clock, ann, bob):
    tab = Tab(ann, open_room(ann, bob).get_absolute_url())
    clock.advance(minutes=6)
    assert "Not confirmed" in tab.news()["match"]


def test_the_lists_follow_an_invitation(ann, bob):
    home, inbox, play = (Tab(bob, path) for path in ("/", "/inbox/", "/play/"))
    lobby.invite(match_id=open_room(ann, seats=3).id, host=ann, name="Bob")
    assert [set(tab.news()) - {"counters"} for tab in (home, inbox, play)] == [{"mine"}, {"inbox"}, {"rooms"}]
    assert bob.notices.get().is_read is False


def test_next_match_reaches_every_match_that_is_due(ann, bob):
    codes = [start(ann, bob).code for _ in range(3)]
    browser, visited = browser_of(ann), [codes[0]]
    for _ in range(3):
        visited.append(browser.get("/next/", {"after": visited[-1]}).url.split("/")[2])
    assert visited == [*codes, codes[0]]


def test_no_page_is_stored_for_back_to_show(ann):
    browser = browser_of(ann)
    paths = ("/", "/settings/", "/settings/blocked/", "/accounts/email/", "/leaderboards/outpost/")
    assert all("no-store" in browser.get(path)["Cache-Control"] for path in paths)
