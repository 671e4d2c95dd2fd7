import gzip
import hashlib
import json
import subprocess

import pytest

from tests.support.servers import OUTPOST, Redis, clean_environment, wait_for
from tests.support.site import Player, Site, without_clocks

pytestmark = pytest.mark.once


def restore(folder, file, **variables):
    environment = clean_environment(OUTPOST_DATA_DIR=str(folder / "data"), **variables)
    return subprocess.run([OUTPOST, "restore", file], env=environment, capture_output=True, text=True)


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
        matches = [site.start_match(players, rated=True), site.start_match(players, game="outpost18")]
        players[0].allocate(matches[0], 37, 21)
        players[1].allocate(matches[0], 5, draft=True)
        before = [without_clocks(player.read(match)) for player in players for match in matches]
        board = site.http.get("/api/v1/leaderboards/outpost?provisional=true").json()
        series = site.start_match(players, turn_seconds=300, first_to=2)
        players[0].call("POST", f"/matches/{series['id']}/resign", {})
        site.web.kill()  # It dies between two games, and both it and its backup must go on from there.
        site.run("backup", tmp_path / "club.backup")
        site.web.start()
        assert wins_in_second_game(players[1], series) == 1
    assert restore(new, tmp_path / "club.backup", DATABASE_URL=database).stderr == ""
    with Site(new, database) as site:
        players = [Player(site, p.name, p.headers["Authorization"].split()[1], p.session) for p in players]
        assert [without_clocks(player.read(match)) for player in players for match in matches] == before
        assert site.http.get("/api/v1/leaderboards/outpost?provisional=true").json() == board
        assert players[1].allocate(matches[0], 5)["round"] == 2
        site.start_match(players)
        assert wins_in_second_game(players[1], series) == 1
        assert "All 7 matches agree" in site.run("refold")
        site.run("backup", tmp_path / "grown.backup")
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
