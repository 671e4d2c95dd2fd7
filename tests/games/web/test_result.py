"""The result screen, and the turning point that it names."""

import html
import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from games.bots import BOTS
from games.bots.base import Sight
from games.narration.stories import story_of
from games.reading import course
from games.reading.course import Course, Departure, Standing
from games.reading.replay import Replay
from games.reading.timelines import Timeline
from games.reading.values import SeenSeat
from games.rules import GAMES, log
from games.rules.base import SPECTATOR, Table, Viewer
from games.rules.dice import Dice
from games.services import play, practice
from tests.support.matches import allocate, allocation, browser_of, finish, fresh, look, play_on, start

pytestmark = [pytest.mark.slow, pytest.mark.once]


def result(match, reader=None):
    page = browser_of(reader).get(match.get_absolute_url()).text
    return re.search(r'<section id="result".*?</section>', page, re.DOTALL)[0]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def turning_point(match):
    step, text = re.search(r'id="turning-point".*?step=(\d+)">(.*?)</a>', result(match)).groups()
    return int(step), words(text).removeprefix("The turning point ")


def told(match, scores, places, left=None, is_cut_short=False):
    """The story of a match with these scores. Round n closes at step 10n, and a seat leaves just before."""
    shown = look(match)
    seats = tuple(
        replace(seat, called=name, place=place)
        for seat, name, place in zip(shown.seats, ("Ann", "Bob", "Cat"), places, strict=False)
    )
    standings = tuple(Standing(number, 10 * number, row) for number, row in enumerate(scores))
    departures = tuple(
        Departure(number, 10 * number - 1, "resignation", (seat,)) for number, seat in (left or {}).items()
    )
    steps = departures[-1].step if is_cut_short else standings[-1].step
    return story_of(replace(shown, seats=seats, steps=steps), Course(standings, departures))


# fmt: off
RACES = [
    ([(100, 100), (128, 77), (150, 60)], (1, 2), {}, 10,
     "In round 1, Ann took the lead, 128 to 77, and never gave it up."),
    ([(100, 100), (120, 90), (80, 103), (1500, 99), (1600, 9)], (1, 2), {}, 30,
     "In round 3, Ann came from 23 behind to lead 1,500 to 99, and stayed ahead."),
    ([(100, 100), (120, 90), (95, 96)], (2, 1), {}, 20,
     "In round 2, the last, Bob came from 30 behind to win 96 to 95."),
    ([(100, 100), (51, 0)], (1, 2), {}, 10, "Round 1 decided it: Ann pulled ahead and won 51 to 0."),
    ([(100, 100), (120, 90), (99, 99), (120, 90), (130, 9)], (1, 2), {}, 30,
     "In round 3, Ann took the lead, 120 to 90, and never gave it up."),
    ([(100, 100), (100, 100), (90, 90)], (1, 1), {}, 20, "No round ever separated Ann and Bob."),
    ([(100, 100, 100), (120, 90, 130), (99, 99, 5)], (1, 1, 3), {}, 20,
     "After round 2, Ann and Bob shared the lead, and that is how it ended."),
    ([(200, 50), (180, 60)], (1, 2), {}, 10,
     "Ann led from the start, and was ahead 180 to 60 after round 1."),
    ([(100, 100)], (1, 2), {1: 1}, 9, "Bob dropped out before a battle was fought."),
    ([(100, 100), (128, 77)], (1, 2), {2: 1}, 10,
     "In round 1, Ann took the lead, 128 to 77, and never gave it up."),
    ([(100, 100), (80, 120)], (1, 2), {2: 1}, 19,
     "Bob dropped out in round 2 while ahead of the winner, 120 to 80."),
    ([(100, 100), (90, 90)], (1, 2), {2: 1}, 19,
     "Bob dropped out in round 2 while level with the winner at 90."),
    ([(100, 100, 100), (90, 80, 200), (95, 70, 0), (99, 9, 0)], (1, 2, 3), {2: 2}, 19,
     "Cat dropped out in round 2 while in the lead, and Ann took it for good."),
]
SIEGES = [
    ([(5, 5), (5, 5), (5, 11), (5, 5), (5, 8), (5, 0)], (1, 2), {}, 21,
     "In turn 3, Ann cut the defences of Bob from 11 to 5, and they never fully recovered."),
    ([(5, 5), (5, 5), (5, 8), (5, 5), (5, 8), (5, 0)], (1, 2), {}, 41,
     "In turn 5, Ann broke through defences of 8 at one go, and destroyed the core."),
    ([(5, 5), (8, 5), (5, 5)], (1, 2), {3: 1}, 29,
     "Bob dropped out in turn 3, with both cores still standing."),
    ([(5, 5), (8, 5), (5, 5)], (1, 1), {}, 11, "In turn 2, Bob cut the defences of Ann from 8 to 5."),
    ([(5, 5), (8, 5), (8, 8)], (1, 1), {}, 20, "Neither station ever lost a defender."),
]
# fmt: on


@pytest.mark.parametrize(("game", "cases"), [("outpost", RACES), ("outpost18", SIEGES)])
def test_each_way_for_a_match_to_go_has_its_turning_point(ann, bob, cat, game, cases):
    match = start(ann, bob, cat) if game == "outpost" else start(ann, bob, game=game)
    for scores, places, left, step, text in cases:
        point = told(match, scores, places, left, is_cut_short=len(scores) in left).turning_point
        assert (point.step, point.text) == (step, text)


def test_the_winner_leads_from_the_turning_point_on_and_not_just_before(ann, bob):
    match = start(ann, bob)
    for gaps in product((-5, 0, 5), repeat=4):
        scores = [(100, 100), *((100 + gap, 100) for gap in gaps), (200, 100)]
        number = told(match, scores, (1, 2)).turning_point.round
        leads = [mine > theirs for mine, theirs in scores]
        assert (leads[number - 1], all(leads[number:])) == (False, True)


def played_at_random(shown, number):
    """A whole match by the real rules, with passes, ties, bots and departures, as a replay."""
    random, rules = Random(number), shown.rules
    count = random.choice(rules.seat_counts)
    table = Table(count, Dice(str(number)), bots=frozenset(range(1, count)))
    options = shown.terms.options and {"round_limit": random.choice([3, 6, None])}
    timeline = Timeline.opening(rules, options, table)
    state, entries = timeline.state_at(0), []
    while not rules.result(state):
        seat = random.choice(rules.waiting(state))
        if random.random() < 0.04:
            entries.append(log.Left(random.choice(["resignation", "forfeit"]), (seat,)))
        else:
            sight = Sight(rules, seat, rules.view(state, Viewer(seat)))
            passes = random.random() < number % 3 / 2
            actions = (
                rules.complete(state, seat, ()) if passes else BOTS[rules.game]["recruit"](sight, random)
            )
            entries.append(log.Decided("move", seat, rules.actions.dump(tuple(actions))))
        state = log.apply(rules, state, entries[-1], table).state
    seats = tuple(SeenSeat(seat, f"P{seat}", is_you=False) for seat in range(count))
    return Replay(replace(shown, seats=seats), len(entries), timeline.extended(entries))


@pytest.mark.parametrize("game", GAMES)
def test_any_match_has_a_turning_point_in_the_round_that_its_link_shows(ann, bob, game):
    shown = look(finish(ann, bob, game=game))
    for number in range(60):
        replay = played_at_random(shown, number)
        story = story_of(replay.at(replay.length, SPECTATOR), replay.course())
        assert story.turning_point in story.turning_points
        assert all(story.finish_of(seat.number) for seat in replay.match.seats)
        for point in story.turning_points:
            assert replay.at(point.step - 1, SPECTATOR).round == point.round
            assert re.findall(r"(?:[Rr]ound|turn) (\d+)", point.text) in ([], [str(point.round)])


def test_a_long_match_keeps_its_decisive_moment_among_a_dozen_marks(ann, bob):
    swings = [(101, 100), (100, 101)] * 20
    story = told(start(ann, bob), [(100, 100), *swings, (100, 150)], (2, 1))
    assert [point.round for point in story.turning_points] == list(range(29, 41))
    assert story.turning_point in story.turning_points


def test_a_result_has_the_winner_a_chart_the_turning_point_ratings_and_one_main_button(ann, bob):
    match = start(ann, bob, rated=True, options={"round_limit": 3}, seed="steady")
    for mine, theirs in (((10,), (20,)), ((10, 10, 10, 10), ()), ((), ())):
        allocate(match, ann, *mine)
        allocate(match, bob, *theirs)
    armies = {seat.name: look(match).view.armies[seat.number] for seat in look(match).seats}
    step, text = turning_point(match)
    assert "The new ratings are being worked out." in result(match)
    assert (step, text.endswith(f"{armies['Ann']} to {armies['Bob']}, and stayed ahead.")) == (4, True)
    assert text in words(browser_of(None).get(f"{match.get_absolute_url()}replay/", {"step": step}).text)
    finish(ann, bob)  # This has the ledger count both matches.
    for reader, verdict in ((ann, "You won"), (bob, "Ann won"), (None, "Ann won")):
        page = result(match, reader)
        assert words(page).startswith(verdict)
        assert re.search(rf"1st Ann .*{armies['Ann']} soldiers Rating 1\d+ \+\d+ 2nd Bob", words(page))
        assert [len(line.split()) for line in re.findall('polyline points="(.*?)"', page)] == [4, 4]
        assert page.count("primary") == 1


@pytest.mark.parametrize(("game", "name"), [("outpost", "Round"), ("outpost18", "Turn")])
def test_a_round_that_a_resignation_cut_short_is_not_charted(ann, bob, game, name):
    assert "<polyline" not in result(finish(ann, bob, game=game))
    match = start(ann, bob, game=game, seed="steady")
    while (match := play_on(match, moves=1)).round < 3:
        pass
    play.resign(match_id=match.id, user=bob)
    assert f">{name} 2</text>" in result(match)
    assert f"Resigned in {name.lower()} 3" in result(match)


@pytest.mark.parametrize("how", ["resigns", "falls"])
def test_an_endless_match_that_is_left_to_bots_counts_only_the_rounds_that_were_fought(ann, how):
    match = start(ann, bots=2, seed="0" * 64, options={"round_limit": None})

    def bots_send(*soldiers):
        for bot, sent in zip(match.seats.exclude(bot=""), soldiers, strict=True):
            play.lock_in(
                match_id=match.id, player=bot, decision=bot.decision, actions=allocation(match, sent)
            )

    bots_send(100, 0)
    allocate(match, ann, 10)
    bots_send(91, 0)
    if how == "falls":
        allocate(match, ann, 90)
    else:
        play.resign(match_id=match.id, user=ann)
    seen, fought = look(match), 2 if how == "falls" else 1
    assert seen.result.reason == "only_bots_left"
    assert (seen.rounds_played_out, course.read(seen).standings[-1].round) == (fought, fought)


def test_an_abandoned_match_has_no_winner_and_no_turning_point(ann, bob):
    match = play_on(start(ann, bob, seed="steady"), moves=2)
    type(ann).objects.filter(pk__in=[ann.pk, bob.pk]).update(is_active=False)
    play.resign(match_id=match.id, user=bob)
    page = result(match)
    assert words(page).startswith("Abandoned")
    assert ("<polyline" in page, "turning-point" in page, "#crown" in page) == (True, False, False)


def test_a_match_played_on_is_told_from_its_own_start(ann, bob, cat):
    played = start(ann, bob, cat, options={"round_limit": 3})
    play.resign(match_id=played.id, user=cat)
    for _ in range(2):
        allocate(played, ann, 1)
        allocate(played, bob, 0)
    played = fresh(played)
    seat = played.seats.get(user=ann).number
    match = practice.start(
        user=ann, rules=played.rules, options={}, origin=played.state, seat=seat, level="recruit"
    )
    page = result(play_on(match))
    assert [len(line.split()) for line in re.findall('polyline points="(.*?)"', page)] == [2, 2, 2]
    assert (">Round 3</text>" in page, "Wiped out in round 2" in page) == (True, False)


@pytest.mark.parametrize("game", GAMES)
def test_the_result_and_the_replay_agree_and_the_result_folds_nothing(
    ann, bob, game, monkeypatch, django_assert_num_queries
):
    played_out = play_on(start(ann, bob, game=game, seed="steady"))
    resigned = play_on(start(ann, bob, game=game, seed="steady"), moves=5)
    play.resign(match_id=resigned.id, user=ann)
    folded = [(look(match), Replay.of_match(match.id, None).course()) for match in (played_out, resigned)]
    monkeypatch.delattr(log, "apply")
    for shown, expected in folded:
        with django_assert_num_queries(3):
            assert course.read(shown) == expected
