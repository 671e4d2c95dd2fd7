"""The real processes, when PostgreSQL, Redis or the data folder is not the simplest kind, or fails."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import redis

from core.postgresql.base import FIRST_WAIT_SECONDS
from tests.support.network import PgBouncer, TlsRedis
from tests.support.servers import OUTPOST, Beat, Postgres, Redis, Web, Worker, clean_environment, wait_for
from tests.support.site import Site

pytestmark = pytest.mark.once
needs_redis = pytest.mark.skipif(not Redis.is_installed(), reason=Redis.missing)

# Permissions bind root only once it has given up its capabilities. Another user may be unable to read Python.
WITHOUT_PRIVILEGES = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
ONE_CONNECTION_IS_BUSY = """
import threading, time
from django.db import connection
connection.settings_dict["OPTIONS"]["pool"] = {"min_size": 1, "max_size": 1, "timeout": 60}
connection.ensure_connection()
waiter = threading.Thread(target=lambda: print(connection.cursor().execute("SELECT 7").fetchone()))
waiter.start()
time.sleep(%s)
connection.close()
waiter.join()
"""


def run(environment, *arguments):
    return subprocess.run([OUTPOST, *arguments], env=environment, capture_output=True, text=True, timeout=120)


def test_with_the_database_down_everyone_gets_503_and_the_reason_until_it_returns(
    tmp_path, postgres_template
):
    with (
        Postgres() as postgres,
        Site(tmp_path, DATABASE_URL=postgres.new_database(postgres_template)) as site,
    ):
        [ann] = site.players(1)
        cookie = {"Cookie": f"sessionid={ann.session}"}
        postgres.stop()
        for path, headers in [
            ("/play/", {}),
            ("/", cookie),
            ("/admin/", cookie),
            ("/no-such-page/", cookie),
            ("/play/", cookie | {"HX-Request": "true"}),
            ("/api/v1/matches", ann.headers),
            ("/api/v1/matches", cookie),
        ]:
            answer = site.http.get(path, headers=headers)
            assert (answer.status_code, "The database is not answering" in answer.text) == (503, True), path
            assert ("json" in answer.headers["Content-Type"]) == path.startswith("/api/")
            assert "sessionid" not in answer.headers.get("Set-Cookie", "")
            assert "Sign in" not in answer.text
        assert site.http.get("/healthz", headers=cookie).status_code == 503
        # A request that had waited out the pool would have logged its timeout instead.
        causes = [line for line in site.logs().splitlines() if "A request could not use" in line]
        assert {"Connection refused" in cause for cause in causes} == {True}
        postgres.start()
        wait_for(lambda: ann.name in site.http.get("/", headers=cookie).text, "the home page")


def test_a_busy_pool_is_waited_for(tmp_path, production_database):
    environment = clean_environment(OUTPOST_DATA_DIR=str(tmp_path), DATABASE_URL=production_database)
    done = run(environment, "shell", "--no-imports", "-c", ONE_CONNECTION_IS_BUSY % (4 * FIRST_WAIT_SECONDS))
    assert done.stdout == "(7,)\n", done.stderr


@pytest.mark.skipif(not PgBouncer.program, reason=PgBouncer.missing)
def test_behind_pgbouncer_processes_migrate_in_turn_and_leave_no_lock(tmp_path, postgres):
    database = postgres.new_database()
    with PgBouncer(postgres, database) as bouncer, ThreadPoolExecutor() as pool:
        environment = clean_environment(OUTPOST_DATA_DIR=str(tmp_path), DATABASE_URL=bouncer.url)
        done = list(pool.map(lambda name: run(environment, "token", name, "--create"), ("Ann", "Bob", "Cat")))
        done.append(run(environment, "backup", tmp_path / "club.backup"))
        assert [(one.returncode, one.stderr) for one in done] == [(0, "")] * 4
        with psycopg.connect(database) as direct:
            locks = (
                "SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE datname = current_database()"
            )
            assert direct.execute(f"{locks} AND locktype = 'advisory'").fetchall() == []


@needs_redis
def test_redis_over_tls_is_used_only_with_a_certificate_that_is_trusted(tmp_path, production_database):
    with TlsRedis(tmp_path) as server, redis.from_url(server.trusted_url) as client:
        environment = clean_environment(OUTPOST_DATA_DIR=str(tmp_path), DATABASE_URL=production_database)
        with Beat(tmp_path, environment | {"REDIS_URL": server.url}) as beat:
            wait_for(lambda: client.keys() or "certificate verify failed" in beat.log.read_text(), "a try")
            assert client.keys() == []
        assert "?ssl_ca_certs=FILE" in run(environment | {"REDIS_URL": server.url}, "doctor").stdout
        environment["REDIS_URL"] = server.trusted_url
        with Worker(tmp_path, environment, "--beat"), Web(tmp_path, environment):
            wait_for(lambda: run(environment, "doctor").returncode == 0, "a sound site")


@needs_redis
def test_with_no_worker_ticks_do_not_pile_up(tmp_path):
    with Redis(tmp_path) as server, redis.from_url(server.url) as client:
        client.lpush("sweep", *["a tick from before"] * 1000)
        with Beat(tmp_path, clean_environment(OUTPOST_DATA_DIR=str(tmp_path), REDIS_URL=server.url)):
            wait_for(lambda: client.info("commandstats")["cmdstat_lpush"]["calls"] > 40, "many ticks")
        queues = client.scan_iter(_type="list")
        # The scheduler may have been stopped between sending a tick and trimming its queue.
        assert max(map(client.llen, queues)) in (3, 4)


@pytest.mark.parametrize(
    ("command", "read_only", "variables"),
    [
        ("serve", ".", {}),
        ("check", "outpost.sqlite3", {}),
        ("token Ann", "migrate.lock", {}),
        ("serve", ".", {"DATABASE_URL": "postgres://127.0.0.1:1/db"}),
    ],
)
def test_a_data_folder_that_has_become_read_only_gets_one_line(tmp_path, command, read_only, variables):
    for file in ("secret-key", "outpost.sqlite3", "migrate.lock"):
        (tmp_path / file).write_text("kept")
    (tmp_path / read_only).chmod(0o555)
    done = subprocess.run(
        [*WITHOUT_PRIVILEGES, OUTPOST, *command.split()],
        env=clean_environment(OUTPOST_DATA_DIR=str(tmp_path), **variables),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert "cannot be written" in done.stderr
