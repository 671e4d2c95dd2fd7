"""What users stored with version 2.0 must open in every later one. Never remake these fixtures."""

import subprocess

import pytest

from games.rules import record
from tests.support.servers import OUTPOST, clean_environment
from tests.support.version_2 import FACTS, FOLDER

pytestmark = pytest.mark.once
CHECK = "from tests.support.version_2 import check_everything; check_everything()"


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_its_backup_restores_whole_and_plays_on(tmp_path, request, database):
    environment = clean_environment(
        OUTPOST_DATA_DIR=str(tmp_path), SECRET_KEY=FACTS["secret_key"], PYTHONPATH=str(FOLDER.parents[2])
    )
    if database == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    for arguments in (["restore", FOLDER / "site.backup"], ["shell", "--no-imports", "-c", CHECK]):
        done = subprocess.run([OUTPOST, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def verified(name):
    """Reading a file checks its deal, every move and its result."""
    return record.read((FOLDER / f"{name}.json").read_bytes())


def test_the_exports_of_a_series_verify_and_follow_from_each_other():
    first, second = verified("series-game-1"), verified("series-game-2")
    assert second.seed_hash == first.seed
    assert (first.format, second.format) == (1, 2)
    assert [seat.name for seat in second.seats] == [seat.name for seat in reversed(first.seats)]


def test_the_export_of_a_tournaments_match_verifies():
    final = verified("tournament-final")
    assert {seat.name for seat in final.seats} == {"Marlow", "Imogen"}
    assert sorted(final.result.places) == [1, 2]
