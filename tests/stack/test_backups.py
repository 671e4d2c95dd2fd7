import gzip
import hashlib
import json
import shutil
import subprocess

import pytest

from tests.support.schedules import WEEKDAYS_AT_SIX
from tests.support.servers import OUTPOST, Redis, clean_environment, wait_for
from tests.support.site import Player, Site, without_clocks

pytestmark = pytest.mark.once

# A guest, friends, tickets, presence, a rated match of bot accounts, a linked provider and a games night.
MAKE_A_COMMUNITY = """
from django.test import Client
from accounts import presence
from accounts.models import Presence, User
from accounts.providers import links
from games.services import lobby, play, starter
from games.terms import Terms
from leaderboards import ledger
from matchmaking import tickets
from matchmaking.pools import Pool
from people import friendships

host, friend = (User.objects.create_user(name) for name in ("Host", "Friend"))
friendships.ask(user=host, other=friend)
friendships.accept(user=friend, other=host)
links.store(host, links.Identity("github", "42", "hostess", "", "", False))
presence.record(presence.visits_of(host.pk) + presence.visits_of(None, places=["a board"], browser="b"))
Presence.objects.update(seen_at="2100-01-01T00:00Z")  # Otherwise a job may clear them away during the test.
night = lobby.create(host=host, terms=Terms(game="outpost", seats=4), games_night=True)
browser = Client(headers={"host": "127.0.0.1"})
browser.post(f"/m/{night.code}/join/", {"name": "Sam"})
tickets.join(user=User.objects.named("Sam"), pool=Pool("outpost18", "daily", 2))
bots = [starter.Player(user=User.objects.create_user(name, kind="bot")) for name in ("Cog", "Gear")]
duel = starter.start_match(terms=Terms(game="outpost", rated=True), players=bots, source="room")
play.resign(match_id=duel.id, user=bots[0].user)
ledger.count_new_results()
print(night.code, browser.session.session_key)
"""
COMMUNITY_TABLES = {
    *("accounts_firstpress", "accounts_presence", "matchmaking_ticket"),
    *("people_friendship", "socialaccount_socialaccount"),
}
BOARDS = [f"/api/v1/leaderboards/outpost?provisional=true&bots={bots}" for bots in ("false", "true")]


def restore(folder, file, **variables):
    environment = clean_environment(OUTPOST_DATA_DIR=str(folder / "data"), **variables)
    return subprocess.run([OUTPOST, "restore", file], env=environment, capture_output=True, text=True)


def rows_in(backup, tables):
    """The rows of these tables, without `due_at`, which the queue's job moves on."""
    rows, table = {}, {}
    for item in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()):
        if isinstance(item, dict):
            table = item
        elif table["table"] in tables:
            row = dict(zip(table["columns"], item, strict=True))
            rows.setdefault(table["table"], []).append(row | {"due_at": None})
    return rows


def wins_in_second_game(player, first):
    second = player.read({"id": wait_for(lambda: player.read(first)["series"]["next"], "the next game")})
    running = player.call("GET", "/matches?mine=true&status=running")["items"]
    assert [match["id"] for match in running if match["series"]] == [second["id"]]
    return second["series"]["wins"][second["seat"]]


@pytest.mark.skipif(not Redis.is_installed(), reason=Redis.missing)
def test_a_club_moves_from_sqlite_to_postgresql_and_back_with_matches_in_progress(
    tmp_path, site_folder, postgres
):
    new, back, database = tmp_path / "new", tmp_path / "back", postgres.new_database()
    new.mkdir()
    with Site(site_folder) as site:
        site.run("demo", "--size=2")
        players = site.players(2)
        schedule = WEEKDAYS_AT_SIX.model_dump()
        duel = site.start_match(players, game="outpost18", schedule=schedule)
        matches = [site.start_match(players, rated=True), duel]
        players[0].allocate(matches[0], 37, 21)
        players[1].allocate(matches[0], 5, draft=True)
        before = [without_clocks(player.read(match)) for player in players for match in matches]
        night, guest_session = site.shell(MAKE_A_COMMUNITY).split()
        boards = [site.http.get(path).json() for path in BOARDS]
        assert [row["name"] for row in boards[1]["items"]] == ["Gear", "Cog"]
        series = site.start_match(players, turn_seconds=300, first_to=2)
        players[0].call("POST", f"/matches/{series['id']}/resign", {})
        site.web.kill()  # It dies between two games, and both it and its backup must go on from there.
        site.run("backup", tmp_path / "club.backup")
        site.web.start()
        assert wins_in_second_game(players[1], series) == 1
    assert "its guests cannot" in restore(new, tmp_path / "club.backup", DATABASE_URL=database).stderr
    shutil.copy(site_folder / "data/secret-key", new / "data")  # A guest's session needs the same key.
    with Site(new, database) as site:
        players = [Player(site, p.name, p.headers["Authorization"].split()[1], p.session) for p in players]
        assert [without_clocks(player.read(match)) for player in players for match in matches] == before
        assert [site.http.get(path).json() for path in BOARDS] == boards
        as_guest = {"Cookie": f"sessionid={guest_session}"}
        assert f"/m/{night}/leave/" in site.http.get(f"/m/{night}/", headers=as_guest).text
        site.run("backup", tmp_path / "moved.backup")
        paired = players[0].call("POST", "/queue", {"game": "outpost18", "pace": "daily", "rated": False})
        seats = players[0].read({"id": paired["match"]})["seats"]
        assert ("Sam", "guest") in [(seat["name"], seat["kind"]) for seat in seats]
        assert players[1].allocate(matches[0], 5)["round"] == 2
        site.start_match(players)
        assert wins_in_second_game(players[1], series) == 1
        [(started,)] = site.query("SELECT count(*) FROM games_match WHERE started_at IS NOT NULL")
        assert started > len(matches)
        assert f"All {started} matches agree" in site.run("refold")
        site.run("backup", tmp_path / "grown.backup")
    community = rows_in(tmp_path / "club.backup", COMMUNITY_TABLES)
    assert set(community) == COMMUNITY_TABLES
    assert rows_in(tmp_path / "moved.backup", COMMUNITY_TABLES) == community
    assert restore(back, tmp_path / "grown.backup").returncode == 0
    assert "already has players" in restore(back, tmp_path / "club.backup").stderr


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-20],
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
        lambda data: gzip.compress(gzip.decompress(data).replace(b"sample-ash", b"sample-ask")),
        lambda data: b"",
    ],
    ids=["cut short", "a flipped bit", "edited", "empty"],
)
def test_a_damaged_backup_is_refused_before_anything_is_written(tmp_path, request, damage):
    (tmp_path / "backup").write_bytes(
        damage((request.path.parents[1] / "fixtures/site-1.0.backup").read_bytes())
    )
    done = restore(tmp_path, tmp_path / "backup")
    assert (done.returncode, len(done.stderr.splitlines()), "backup" in done.stderr) == (1, 1, True)
    assert not list(tmp_path.glob("data/*.sqlite3"))


def test_a_backup_whose_rows_do_not_fit_its_tables_names_the_table(tmp_path, request):
    data = gzip.decompress((request.path.parents[1] / "fixtures/site-1.0.backup").read_bytes())
    data = data[: data.rindex(b"\n") + 1].replace(b'"username"', b'"nickname"')
    checksum = json.dumps({"sha256": hashlib.sha256(data).hexdigest()}).encode()
    (tmp_path / "backup").write_bytes(gzip.compress(data + checksum))
    done = restore(tmp_path, tmp_path / "backup")
    assert (done.returncode, len(done.stderr.splitlines()), "accounts_user" in done.stderr) == (1, 1, True)
