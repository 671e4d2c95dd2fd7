"""Tournaments as a program runs them, and what they leave behind: a file, trophies, and a player's data."""

import csv
from datetime import datetime, timedelta

import pytest

from accounts.models import User
from clubs import membership
from clubs.models import LogEntry, Tournament
from clubs.spreadsheet import as_text
from clubs.tournaments import job
from operations.player_data import all_data, delete_account
from tests.support.clubs import new_club
from tests.support.matches import Api, browser_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock"), pytest.mark.once]

SWISS = {"name": "Winter League", "format": "swiss", "match": {"game": "outpost"}, "stages": 1}


def ok(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def create(organiser, *players, **body):
    """The new tournament's path."""
    path = f"/tournaments/{ok(Api(organiser).post('/tournaments', SWISS | body))['id']}"
    for player in players:
        ok(Api(player).post(f"{path}/join"))
    return path


def started(organiser, *players, **body):
    path = create(organiser, *players, **body)
    ok(Api(organiser).post(f"{path}/start"))
    return path


def resign(path, *players):
    for player in players:
        [match] = ok(Api(player).get(f"{path}/matches?mine=true&status=running"))["items"]
        ok(Api(player).post(f"/matches/{match['id']}/resign"))
    job.move_due_tournaments()


def table(tournament):
    return [(row["name"], row["place"], row["points"], row["tiebreak"]) for row in tournament["standings"]]


def test_a_program_runs_a_tournament_from_creation_to_its_standings(ann, bob, cat, dan):
    made = ok(Api(ann).post("/tournaments", SWISS | {"stages": 2, "stage_seconds": 86400}))
    assert (made["status"], made["stage"], made["standings"], made["entered"]) == ("open", 0, [], False)
    times = [datetime.fromisoformat(made[name]) for name in ("starts_at", "ends_by")]
    assert times[1] - times[0] == timedelta(days=2)
    path = f"/tournaments/{made['id']}"
    assert refusal(Api(ann).post(f"{path}/start")) == (409, "too_few_entrants")
    for player in (ann, bob, cat, dan):
        assert ok(Api(player).post(f"{path}/join"))["entered"]
    assert not ok(Api(ann).post(f"{path}/withdraw"))["entered"]

    running = ok(Api(ann).post(f"{path}/start"))
    assert (running["status"], running["stage"]) == ("running", 1)
    [match] = ok(Api().get(f"{path}/matches"))["items"]
    assert (match["tournament"], match["seed"]) == (made["id"], None)
    resign(path, cat)
    resign(path, dan)

    over = ok(Api().get(path))
    assert (over["status"], over["stage"]) == ("finished", 2)
    assert table(over) == [("Bob", 1, 2, 2), ("Cat", 2, 1, 2), ("Dan", 2, 1, 2)]
    assert [rival["name"] for rival in over["standings"][0]["rivals"]] == ["Cat", "Dan"]
    tables = ok(Api().get(f"{path}/tables?stage=1"))["items"]
    assert [(one["rule"], [seat["points"] for seat in one["players"]]) for one in tables] == [
        ("resignation", [1, 0]),
        ("bye", [1]),
    ]


def test_every_term_of_a_match_reaches_the_tournaments_matches(ann, bob):
    schedule = {"time": "18:00", "zone": "Europe/Paris", "days": ["mon", "thu"]}
    terms = {"game": "outpost18", "first_to": 2, "rated": True, "schedule": schedule}
    path = started(ann, ann, bob, format="knockout", match=terms | {"salt": "mine", "auto_start": True})
    [match] = ok(Api().get(f"{path}/matches"))["items"]
    assert {name: match[name] for name in terms} == terms
    assert Api(ann).post("/matches", ok(Api().get(path))["match"]).status_code == 200


def test_a_live_stage_starts_once_all_have_checked_in(clock, ann, bob):
    path = create(ann, ann, bob, match={"game": "outpost", "turn_seconds": 30})
    clock.advance(minutes=30)
    waiting = ok(Api(ann).post(f"{path}/start"))
    assert (waiting["stage"], waiting["check_in_open"]) == (0, True)
    for player in (ann, bob):
        ok(Api(player).post(f"{path}/check-in"))
    job.move_due_tournaments()
    assert ok(Api().get(path))["stage"] == 1


@pytest.mark.parametrize(
    ("finishes_first", "status", "points"), [(False, "struck", 1), (True, "withdrawn", 3)]
)
def test_a_leaver_is_struck_by_the_games_finished_when_they_left(
    ann, bob, cat, dan, finishes_first, status, points
):
    path = started(ann, ann, bob, cat, dan, format="round_robin", stages=None)
    resign(path, cat, dan)
    [second] = ok(Api(ann).get(f"{path}/matches?mine=true&status=running"))["items"]
    steps = [f"{path}/withdraw", f"/matches/{second['id']}/resign"]
    for step in reversed(steps) if finishes_first else steps:
        ok(Api(ann).post(step))
    job.move_due_tournaments()
    rows = {row["name"]: row for row in ok(Api().get(path))["standings"]}
    assert rows["Ann"]["status"] == status
    assert sum(row["points"] for row in rows.values()) == points


ACTS = {
    "start": {},
    "invitations": {"names": "Dan"},
    "admit": {"name": "Dan"},
    "remove": {"name": "Cat"},
    "extend": {"seconds": 60},
    "pause": {"seconds": 60},
    "resume": {},
    "announce": {"text": "Hello"},
    "cancel": {},
    "again": {},
}


def test_an_organiser_acts_through_the_api_and_each_act_is_logged(ann, bob, cat, dan):
    path, api = create(ann, bob, cat, stages=3), Api(ann)
    report = ok(api.post(f"{path}/invitations", {"names": "@dan, Bob\nNobody"}))
    assert report == {"invited": ["Dan"], "unknown": ["Nobody"], "already": ["Bob"], "refused": []}
    end = datetime.fromisoformat(ok(api.post(f"{path}/start"))["stage_ends_at"])
    extended = ok(api.post(f"{path}/extend", {"seconds": 3600}))
    assert datetime.fromisoformat(extended["stage_ends_at"]) == end + timedelta(hours=1)
    assert ok(api.post(f"{path}/pause", {"seconds": 600}))["paused_until"]
    assert ok(api.post(f"{path}/resume"))["paused_until"] is None
    ok(api.post(f"{path}/admit", {"name": "Dan"}))
    ok(api.post(f"{path}/announce", {"text": "Good luck"}))

    [duel] = ok(api.get(f"{path}/tables"))["items"]
    corrected = ok(api.put(f"{path}/tables/{duel['id']}", {"places": [2, 1], "reason": "Agreed"}))
    assert table(corrected) == [("Cat", 1, 1, 0), ("Bob", 2, 0, 1)]
    assert refusal(api.post(f"{path}/remove", {"name": "Dan"})) == (404, "no_such_entrant")
    removed = ok(api.post(f"{path}/remove", {"name": " @bob"}))
    assert [row["status"] for row in removed["standings"]] == ["in", "withdrawn"]
    assert ok(api.post(f"{path}/cancel"))["status"] == "cancelled"
    again = ok(api.post(f"{path}/again"))
    assert (again["status"], again["stages"], again["id"] in path) == ("open", 3, False)

    log = ok(Api(bob).get(f"{path}/log"))["items"]
    acts = "created invited started_early stage_began extended paused resumed admitted announced corrected"
    assert [entry["act"] for entry in log] == [*acts.split(), "withdrew", "cancelled", "run_again"]
    assert log[-3]["text"] == "Ann withdrew Bob."


def test_only_organisers_act_and_a_private_clubs_tournament_is_hidden_from_strangers(ann, bob, cat, dan):
    club = new_club(ann, bob, cat, private=True)
    path = started(ann, bob, cat, club=str(club.pk))
    [duel] = ok(Api(bob).get(f"{path}/tables"))["items"]
    version = Tournament.objects.get().version
    for user, expected in ((bob, (403, "not_tournament_organiser")), (dan, (404, "no_such_tournament"))):
        api = Api(user)
        answers = [api.post(f"{path}/{act}", body) for act, body in ACTS.items()]
        answers.append(api.put(f"{path}/tables/{duel['id']}", {"places": [1, 2]}))
        assert set(map(refusal, answers)) == {expected}
    for act in ("join", "withdraw", "check-in"):
        assert refusal(Api(dan).post(f"{path}/{act}")) == (404, "no_such_tournament")
    assert Tournament.objects.get().version == version

    for part in ("", "/matches", "/tables", "/log", "/standings.csv"):
        assert [Api(user).get(path + part).status_code for user in (bob, dan, None)] == [200, 404, 404]
    assert len(ok(Api(ann).get(f"{path}/matches"))["items"]) == 1
    assert [len(ok(Api(user).get("/tournaments"))["items"]) for user in (bob, dan, None)] == [1, 0, 0]
    assert refusal(Api(dan).post("/tournaments", SWISS | {"club": str(club.pk)})) == (404, "no_such_club")


def test_the_log_is_closed_to_onlookers_as_its_page_is(ann, bob, cat):
    path = create(ann, bob)
    assert [Api(user).get(f"{path}/log").status_code for user in (ann, bob)] == [200, 200]
    assert {refusal(Api(user).get(f"{path}/log")) for user in (cat, None)} == {(403, "entrants_only")}


def test_the_list_has_filters(clock, ann, bob, cat):
    club = new_club(ann)
    started(ann, ann, bob, name="Running")
    clock.advance(seconds=1)
    path = create(ann, name="In the club", match={"game": "outpost", "club": str(club.pk)})
    membership.join(club=club, user=cat)
    ok(Api(ann).post(f"{path}/invitations", {"names": "Cat"}))

    def names(user, query=""):
        return [one["name"] for one in ok(Api(user).get(f"/tournaments?{query}"))["items"]]

    assert names(None) == names(ann, "mine=true") == ["In the club", "Running"]
    assert names(None, "status=running") == names(bob, "mine=true") == ["Running"]
    assert names(None, f"club={club.pk}") == names(cat, "mine=true") == ["In the club"]
    assert Api().get("/tournaments?mine=true").status_code == 401


def test_bad_settings_are_refused_with_their_cause(ann):
    elsewhere = {"club": str(new_club(ann).pk), "match": {"game": "outpost", "club": str(new_club(ann).pk)}}
    api = Api(ann)
    for change, code in [
        ({"name": " "}, "tournament_needs_name"),
        ({"name": "a\0b"}, "text_unprintable"),
        ({"format": "ladder"}, "unknown_tournament_format"),
        ({"format": "knockout", "match": {"game": "outpost", "seats": 4}}, "duels_only"),
        ({"match": {"game": "chess"}}, "unknown_game"),
        ({"match": {"game": "outpost", "colour": "red"}}, "malformed"),
        ({"stages": 10**30}, "wrong_stages"),
        ({"stages": "3"}, "malformed"),
        ({"final": 1}, "wrong_final"),
        ({"stage_seconds": 10**30}, "wrong_stage_length"),
        ({"starts_at": "2027-02-01T18:00:00"}, "wrong_start"),
        ({"starts_at": "9999-12-31T23:59:59-23:00"}, "wrong_start"),
        ({"starts_at": "soon"}, "malformed"),
        (elsewhere, "malformed"),
    ]:
        assert refusal(api.post("/tournaments", SWISS | change)) == (422, code), change
    assert not Tournament.objects.exists()
    assert refusal(api.post(f"{create(ann)}/extend", {"seconds": 10**30})) == (422, "malformed")


def test_the_csv_has_numbers_as_decimals_and_names_as_text(ann):
    bond, power, dash = (User.objects.create_user(name) for name in ("007", "1e5", "1-2"))
    path = started(ann, ann, bond, power, dash, name='=Été "27"', match={"game": "outpost", "seats": 4})
    resign(path, dash, power, bond)
    answer = Api().get(f"{path}/standings.csv")
    assert answer["Content-Type"] == "text/csv; charset=utf-8"
    assert answer["Content-Disposition"] == 'attachment; filename="ete-27-standings.csv"'
    assert list(csv.reader(answer.text.splitlines())) == [
        ["place", "name", "points", "tiebreak", "played", "status"],
        ["1", "Ann", "1", "1", "1", "in"],
        ["2", "'007", "0.6667", "1.3333", "1", "in"],
        ["3", "'1e5", "0.3333", "1.6667", "1", "in"],
        ["4", "'1-2", "0", "2", "1", "in"],
    ]


def test_only_what_a_spreadsheet_would_misread_gets_an_apostrophe():
    for cell in ("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "1.5", "2pm", "TRUE", "false", "Mar-5", "sept2027"):
        assert as_text(cell) == f"'{cell}"
    for cell in ("Ann", "player1", "Mary5", "May", "truest", "Former player"):
        assert as_text(cell) == cell


def has_trophy(player, reader):
    return "Winter League" in browser_of(reader).get(f"/players/{player.username}/").text


def test_a_trophy_is_on_the_winners_profile_and_follows_a_correction(ann, bob, cat):
    path = started(ann, bob, cat)
    assert not has_trophy(bob, None)
    resign(path, cat)
    assert (has_trophy(bob, None), has_trophy(cat, None)) == (True, False)
    assert "First of 2 players" in browser_of(None).get("/players/Bob/").text

    [duel] = ok(Api().get(f"{path}/tables"))["items"]
    ok(Api(ann).put(f"{path}/tables/{duel['id']}", {"places": [2, 1]}))
    assert (has_trophy(bob, None), has_trophy(cat, None)) == (False, True)
    ok(Api(ann).put(f"{path}/tables/{duel['id']}", {"places": [1, 1]}))
    assert "Joint first of 2 players" in browser_of(None).get("/players/Bob/").text


def test_a_private_clubs_trophy_shows_only_to_its_members(ann, bob, cat, dan):
    club = new_club(ann, bob, cat, private=True)
    resign(started(ann, bob, cat, club=str(club.pk)), cat)
    assert [has_trophy(bob, reader) for reader in (ann, bob, dan, None)] == [True, True, False, False]
    membership.leave(club=club, user=cat)
    assert not has_trophy(bob, cat)


def test_a_clubs_past_winners_outlive_a_winners_account_but_not_by_name(ann, bob, cat):
    club = new_club(ann, bob, cat)
    path = started(ann, bob, cat, club=str(club.pk))
    resign(path, cat)

    def past_winners():
        page = browser_of(None).get(club.get_absolute_url()).text
        return page.partition("Past winners")[2].partition("</section>")[0]

    assert 'href="/players/Bob/"' in past_winners()
    delete_account(bob)
    assert "Former player" in past_winners()
    assert "Bob" not in past_winners() + Api().get(path).text + Api().get(f"{path}/standings.csv").text


def test_a_players_data_has_their_part_in_tournaments(ann, bob, cat, dan):
    path = started(ann, bob, cat)
    ok(Api(ann).post(f"{path}/announce", {"text": "Good luck"}))
    resign(path, cat)
    ok(Api(ann).post(f"{create(ann, name='Spring')}/invitations", {"names": "Bob"}))

    winner = browser_of(bob).get("/settings/data/download/").json()
    [entry] = winner["tournaments"]
    assert (entry["name"], entry["place"], entry["results"][0]["place"]) == ("Winter League", 1, 1)
    assert [one["name"] for one in winner["tournament_invitations"]] == ["Spring"]
    assert len(all_data(ann)["tournaments_organised"]) == 2
    assert "Good luck" in [one["text"] for one in all_data(ann)["tournament_log"]]
    assert all_data(dan)["tournaments"] == all_data(dan)["tournament_log"] == []


def test_an_operator_renames_erases_and_cancels_in_the_admin(ann, bob, cat):
    path = started(ann, bob, cat)
    ok(Api(ann).post(f"{path}/announce", {"text": "Rude words"}))
    admin = browser_of(User.objects.create_superuser("Olive"))
    row, entry = Tournament.objects.get(), LogEntry.objects.get(act="announced")
    assert "Winter League" in admin.get("/admin/clubs/tournament/?q=bob").text
    assert "Bob, Cat" in admin.get(f"/admin/clubs/tournament/{row.pk}/change/").text
    assert "Rude words" in admin.get("/admin/clubs/logentry/?q=rude").text

    admin.post(f"/admin/clubs/tournament/{row.pk}/change/", {"name": "Renamed"})
    admin.post("/admin/clubs/logentry/", {"action": "erase_text", "_selected_action": entry.pk, "sure": "1"})
    cancel = {"action": "cancel", "_selected_action": row.pk}
    admin.post("/admin/clubs/tournament/", cancel)
    assert ok(Api().get(path))["status"] == "running"
    admin.post("/admin/clubs/tournament/", cancel | {"sure": "1"})

    after = ok(Api().get(path))
    assert (after["name"], after["status"]) == ("Renamed", "cancelled")
    assert "Rude words" not in Api(bob).get(f"{path}/log").text + Api(bob).get("/notifications").text
