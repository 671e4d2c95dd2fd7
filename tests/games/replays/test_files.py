import json
import subprocess
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core.refusals import Illegal
from games.models import Match
from games.rules import GAMES, record
from leaderboards.models import Entry
from tests.support.matches import Api, browser_of, look, play_on, start
from tests.support.servers import OUTPOST, clean_environment

pytestmark = [pytest.mark.slow, pytest.mark.once]

FIXTURES = Path(__file__).parents[2] / "fixtures"


def recorded(game):
    return (FIXTURES / f"{game}-format-1.json").read_bytes()


def verify(tmp_path, data):
    (tmp_path / "match.json").write_bytes(data)
    environment = clean_environment(DATABASE_URL="nonsense")
    return subprocess.run(
        [OUTPOST, "verify", tmp_path / "match.json"], capture_output=True, text=True, env=environment
    )


def upload(user, data):
    return browser_of(user).post(
        "/replays/upload/", {"file": SimpleUploadedFile("match.json", data)}, follow=True
    )


@pytest.mark.parametrize("game", GAMES)
def test_an_export_verifies_with_no_database_and_prints_the_rooms_hash(tmp_path, client, ann, bob, game):
    match = start(ann, bob, game=game)
    assert Api(ann).get(f"/matches/{match.id}/replay").status_code == 409
    assert client.get(f"{match.get_absolute_url()}export/").status_code == 409
    play_on(match)
    download = client.get(f"{match.get_absolute_url()}export/")
    assert download.json() == Api().get(f"/matches/{match.id}/replay").json()
    done = verify(tmp_path, download.content)
    assert (done.returncode, f"Seed hash: {look(match).seed_hash}" in done.stdout) == (0, True)


def test_an_abandoned_match_exports_too(clock, client, ann, bob):
    match = start(ann, bob)
    clock.sweep_after(hours=1)
    clock.sweep_after(hours=1)
    assert record.read(client.get(f"{match.get_absolute_url()}export/").content).result is None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_is_the_same_however_it_is_saved(game, encoding):
    text = json.dumps(json.loads(recorded(game)), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert record.read(text.encode(encoding)) == record.read(recorded(game))


@pytest.mark.parametrize(
    ("game", "damage", "where"),
    [
        ("outpost", lambda m: m.update(seed="0" * 64), "seed: it does not have the hash"),
        ("outpost", lambda m: m["seats"].reverse(), "seats: this is not the order"),
        ("outpost", lambda m: m["opening"][0]["regions"].reverse(), r"opening\[0\].regions\[\d\]"),
        (
            "outpost",
            lambda m: m["moves"][1]["entry"]["actions"][0]["soldiers"].insert(0, 1),
            r"moves\[1\]: Give one",
        ),
        (
            "outpost",
            lambda m: m["moves"][2]["events"][-1]["regions"].pop(),
            r"moves\[2\].events\[2\].regions",
        ),
        ("outpost", lambda m: m["moves"].pop(), "not over after the last"),
        ("outpost", lambda m: m["moves"].append(m["moves"][-1]), "The game is over"),
        ("outpost", lambda m: m["result"].update(places=[1, 1, 1]), r"result.places\[\d\]"),
        ("outpost", lambda m: m.update(result=None), "result: the file has null"),
        ("outpost", lambda m: m.update(format=3), "has format 3"),
        ("outpost", lambda m: m.update(rules_version=9), "version 9 of the rules"),
        ("outpost", lambda m: m.pop("moves"), "moves is missing"),
        ("outpost18", lambda m: m["opening"][0]["deck"].reverse(), r"opening\[0\].deck\[0\]"),
        ("outpost18", lambda m: m["moves"][0]["entry"].update(seat=1), r"moves\[0\]: Seat 1 has nothing"),
        ("outpost18", lambda m: m["moves"][0]["events"][0].update(seat=False), "has false"),
        ("outpost18", lambda m: m["seats"][0].update(name="a\0b"), r"seats\[0\].name"),
    ],
)
def test_an_inconsistent_file_is_told_where_and_why(game, damage, where):
    match = json.loads(recorded(game))
    damage(match)
    with pytest.raises(Illegal, match=where):
        record.read(json.dumps(match).encode())


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b" ", "is empty"),
        (b'{"format": 1,\n"seed": ', "line 2 column 9"),
        (b'{"format": 1, "format": 1}', "appears twice"),
        (b"[" * 21 + b"]" * 21, "nested too deeply"),
        (b" " * 5_000_001, "over 5 MB"),
        (b"[]", "not an exported match"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_refused_by_the_command_and_the_site(tmp_path, ann, data, why):
    done = verify(tmp_path, data)
    assert (done.returncode, why in done.stderr, len(done.stderr.splitlines())) == (1, True, 1)
    assert (why in upload(ann, data).text, ann.uploads.count()) == (True, 0)


@pytest.mark.parametrize("game", GAMES)
def test_an_uploaded_file_is_watched_and_counts_for_nothing(ann, client, game):
    match = json.loads(recorded(game))
    match["seats"][0]["name"] = "<i>Eve</i>"
    path = upload(ann, json.dumps(match).encode()).redirect_chain[-1][0]
    page = client.get(path, {"step": 9999}).text
    assert ("Won by" in page, "<i>Eve" in page, "&lt;i&gt;Eve" in page) == (True, False, True)
    assert (Match.objects.count(), Entry.objects.count()) == (0, 0)
