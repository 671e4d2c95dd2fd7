from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from games import rules
from games.models import Match, Status
from games.reading.export import export
from games.rules import record
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.game import Outpost18
from games.services import operator
from notifications.models import Preferences
from tests.support.matches import browser_of, duel, fresh, look, play_on, start
from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_matches_keep_their_own_rules_when_a_cards_power_changes(ann, bob, monkeypatch):
    finished, running = play_on(duel(ann, bob)[0]), play_on(duel(ann, bob)[0], moves=2)
    stronger = {name: replace(card, power=card.power + 5) for name, card in CARDS.items()}
    monkeypatch.setattr(rules, "VERSIONS", [*rules.VERSIONS, Outpost18(version=2, cards=stronger)])
    newer = duel(ann, bob)[0]
    assert [look(match).rules.cards["lotus"].power for match in (running, newer)] == [0, 5]
    for match in (finished, play_on(running), play_on(newer)):
        record.verify(export(match.id))
    assert call_command("refold") == "All 3 matches agree with their logs."


@pytest.mark.parametrize("damage", [{"state": {"round": "?"}}, {"rules_version": 99}], ids=str)
def test_a_match_that_will_not_load_breaks_no_list_and_can_be_voided(ann, bob, damage, capsys):
    broken, sound = start(ann, bob), start(ann, bob)
    Match.objects.filter(pk=broken.pk).update(**damage)
    browser = browser_of(ann)
    assert (sound.code in browser.get("/").text, browser.get("/inbox/").status_code) == (True, 200)
    assert "cannot be loaded" in browser.get(broken.get_absolute_url()).text
    assert browser.get(f"/calendar/{Preferences.of(ann).calendar_key}.ics").text.count("BEGIN:VEVENT") == 1
    operator.ban(user=bob)
    assert fresh(sound).ending == "forfeit"
    with pytest.raises(CommandError, match="1 of 2 matches differ"):
        call_command("refold")
    assert broken.code in capsys.readouterr().out
    call_command("void", broken.code.lower())
    assert (fresh(broken).status, fresh(broken).due_at) == (Status.CANCELLED, None)
    assert "voided this match" in browser.get(broken.get_absolute_url()).text


@pytest.mark.once
def test_the_demo_fills_an_empty_site_with_labelled_players_and_sound_matches(site_folder):
    with Site(site_folder) as site:
        site.run("demo", "--size", "5")
        # The club's cup has 7 matches, and its league has begun 4.
        assert "All 16 matches agree" in site.run("refold")
        assert "Sample Autumn Cup" in site.http.get("/tournaments/?status=finished").text
        assert "Stage 2 of 5" in site.http.get("/tournaments/?status=running").text
        games = [
            match["series"] for match in site.http.get("/api/v1/matches").json()["items"] if match["series"]
        ]
        assert (games[0]["over"], games[0]["number"]) == (True, len(games))
        names = [
            row["name"]
            for row in site.http.get("/api/v1/leaderboards/outpost?provisional=true").json()["items"]
        ]
        assert "Sample player" in site.http.get(f"/players/{names[0]}/").text
        bots = site.http.get("/api/v1/leaderboards/outpost?provisional=true&bots=true").json()["items"]
        assert {row["name"] for row in bots} == {"sample-cog", "sample-sprocket"}
        with pytest.raises(AssertionError, match="only for an empty site"):
            site.run("demo")
