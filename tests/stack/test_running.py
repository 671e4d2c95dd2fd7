"""The real processes: starting, being killed, and enforcing deadlines."""

import re
import shutil
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest
from django.core.management import get_commands

from tests.support.servers import OUTPOST, clean_environment, free_port, wait_for
from tests.support.site import Site, hear, without_clocks

pytestmark = pytest.mark.once
# The sweep ends each idle tick with this question.
KEPT_CONNECTION = """
SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
AND query LIKE 'SELECT 1 AS "a" FROM "games_match"%' AND query_start > backend_start + '3 s'
"""
WITH_OLD_SOCKETS = """
import daphne.server, daphne.ws_protocol
from outpost_site import cli
def two_days(socket):
    print("A socket's age was checked", flush=True)
    return 2 * 24 * 3600
daphne.ws_protocol.WebSocketProtocol.duration = two_days
cli.main()
"""


def test_a_celery_worker_and_beat_enforce_a_deadline_and_a_socket_hears_of_it(tmp_path, production_database):
    with Site(tmp_path, production_database) as site:
        ann, bob = site.players(2)
        site.worker.kill()
        match = site.start_match([ann, bob], turn_seconds=5)
        ann.allocate(match, 10, draft=True)
        with bob.socket(match) as listener:
            site.worker.start()
            heard = hear(listener, lambda message: message["match"]["round"] == 2)["match"]
        assert heard["view"]["armies"][heard["seat"]] == 100
        assert ann.read(match)["draft"] == []
        wait_for(lambda: site.query(KEPT_CONNECTION), "a tick on a connection from an earlier one")
    # Under systemd and in the image, the working directory is read-only.
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".log"] == ["data"]


def test_one_process_on_sqlite_loses_nothing_when_killed_and_enforces_deadlines_unwatched(site_folder):
    with Site(site_folder) as site:
        ann, bob = site.players(2)
        match, hurried = site.start_match([ann, bob]), site.start_match([ann, bob], turn_seconds=5)
        before = [without_clocks(ann.allocate(match, 37, 21)), bob.allocate(match, 5, draft=True)["draft"]]
        site.web.kill()
        site.web.start()
        assert [without_clocks(ann.read(match)), bob.read(match)["draft"]] == before
        assert bob.name in site.http.get("/", headers={"Cookie": f"sessionid={ann.session}"}).text
        wait_for(lambda: ann.read(hurried)["round"] > 1, "the deadline")
        assert f"Outpost is at {site.url}/" in site.logs()
        assert "friends on the same network" in site.logs()


def outpost(tmp_path, *arguments, **variables):
    environment = clean_environment(OUTPOST_DATA_DIR=str(tmp_path), **variables)
    return subprocess.run([OUTPOST, *arguments], env=environment, capture_output=True, text=True, timeout=60)


def test_the_token_command_prints_a_working_token_and_nothing_else(site, tmp_path, sqlite_template):
    shutil.copy(sqlite_template, tmp_path)
    token = site.run("token", "Newcomer", "--create")
    assert len(token.split()) == 1
    for printed in (token, site.run("token", "NEWCOMER")):
        headers = {"Authorization": f"Bearer {printed.strip()}"}
        answer = site.http.post("/api/v1/matches", json={"game": "outpost"}, headers=headers)
        assert answer.json()["seats"][0]["name"] == "Newcomer"
    assert "Add --create" in outpost(tmp_path, "token", "nobody").stderr
    outpost(tmp_path, "shell", "-c", "User.objects.create_user('Banned', is_active=False)")
    assert "is banned" in outpost(tmp_path, "token", "Banned").stderr


@pytest.mark.parametrize(
    ("command", "variables", "cause"),
    [
        ("worker", {}, "needs REDIS_URL"),
        ("refold", {}, "run `outpost migrate` first"),
        ("serve", {"DATABASE_URL": "mysql://localhost/db"}, "DATABASE_URL must start with postgres://"),
        ("serve", {"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{port}/db"}, "database cannot be opened"),
        ("serve", {"SITE_URL": "play.example.org"}, "SITE_URL must start with https://"),
        ("refold", {"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{port}/db"}, "Connection refused"),
        ("serve", {"EMAIL_FROM": "Our Club, games@example.org"}, "EMAIL_FROM must be like"),
        ("check", {"EMAIL_URL": "smtp://me:hunter2#3@host:25"}, "write # as %23"),
        ("shell", {"SITE_URL": "https://play.example.org # ours"}, "looks like a comment"),
        ("migrate", {"OUTPOST_DATABASE_POOL": "many"}, "must be a whole number"),
        ("serve", {"DEBUG": "perhaps"}, "DEBUG must be on or off"),
    ],
)
def test_a_wrong_setting_gives_a_one_line_cause(tmp_path, command, variables, cause):
    variables = {name: value.format(port=free_port()) for name, value in variables.items()}
    done = outpost(tmp_path, command, *([f"--port={free_port()}"] if command == "serve" else []), **variables)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert cause in done.stderr
    assert "hunter2" not in done.stderr


def test_a_socket_outlives_a_day(site_folder):
    with Site(site_folder) as site:
        ann, bob = site.players(2)
        match = site.start_match([ann, bob])
        site.web.kill()
        site.web.command[:1] = [sys.executable, "-c", WITH_OLD_SOCKETS]
        site.web.start()
        with ann.socket(match) as listener:
            wait_for(lambda: site.logs().count("A socket's age was checked") > 1, "Daphne's check")
            bob.allocate(match, 10)
            assert hear(listener, lambda message: message["match"]["version"] > match["version"])


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert f"Port {port} is taken" in outpost(tmp_path, "serve", f"--port={port}").stderr


def test_a_backup_replaces_an_older_one_and_no_other_file(tmp_path, sqlite_template):
    shutil.copy(sqlite_template, tmp_path)
    outpost(tmp_path, "token", "Ann", "--create")
    assert "exists and is no backup" in outpost(tmp_path, "backup", tmp_path / "outpost.sqlite3").stderr
    (link := tmp_path / "latest").symlink_to("club.backup")
    assert [outpost(tmp_path, "backup", link).returncode for _ in range(2)] == [0, 0]
    assert (link.is_symlink(), link.is_file()) == (True, True)


def test_the_version_is_ours(tmp_path):
    assert outpost(tmp_path, "--version").stdout.strip() == version("outpost")


def test_help_names_every_command_of_ours(tmp_path):
    ours = [name for name, app in get_commands().items() if app in ("outpost_site", "operations")]
    assert set(re.findall(r"\w+", outpost(tmp_path).stdout)) >= {*ours, "verify", "referee"}
