"""A whole site made by the released code must come through every later upgrade."""

import gzip
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest

from tests.support.released import FACTS, FOLDER
from tests.support.servers import OUTPOST, clean_environment

pytestmark = [pytest.mark.slow, pytest.mark.once]
CHECK = "from tests.support.released import check_everything; check_everything()"


def dump(name):
    return gzip.decompress((FOLDER / f"{name}.sql.gz").read_bytes()).decode()


@pytest.mark.parametrize("way", ["restore", "migrate"])
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_released_site_upgrades_whole_and_plays_on(tmp_path, request, database, way):
    environment = clean_environment(
        OUTPOST_DATA_DIR=str(tmp_path), SECRET_KEY=FACTS["secret_key"], PYTHONPATH=str(FOLDER.parents[2])
    )
    if database == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()

    def run(*arguments):
        done = subprocess.run([OUTPOST, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    if way == "restore":
        run("restore", FOLDER / "site.backup")
    elif database == "sqlite":
        with closing(sqlite3.connect(tmp_path / "outpost.sqlite3")) as connection:
            connection.executescript(dump(database))
        run("migrate")
    else:
        with psycopg.connect(environment["DATABASE_URL"]) as connection:
            connection.execute(dump(database))
        run("migrate")
    run("shell", "--no-imports", "-c", CHECK)
