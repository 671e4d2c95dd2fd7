"""How a review grades decisions, given each game's verdicts. The games' own coaches have their own tests."""

import re
from dataclasses import replace

import pytest

from coach import reviews
from coach.models import Review
from games.bots import BRAINS
from games.bots.base import Assessment, Reason
from games.services import play
from tests.support.matches import Api, allocate, browser_of, seat, start

# The scripted coach reads its verdict from the soldiers sent to the last region.
SOUND, GOOD, MISTAKE = 0, 1, 2


@pytest.fixture(autouse=True)
def scripted_coach(monkeypatch):
    def assess(sight, played, random):
        sound = Assessment(0.5, 0.5, played, "", [Reason("sound")])
        return {
            SOUND: sound,
            GOOD: replace(sound, verdict="good", edge=0.12),
            MISTAKE: replace(sound, verdict="mistake", played=0.3),
        }[played[0].soldiers[-1]]

    monkeypatch.setitem(BRAINS, "outpost", replace(BRAINS["outpost"], assess=assess))


def reviewed(ann, bob, *rounds, resigning):
    """Plays these rounds, each a pair of orders. Returns the match and Ann's part of its report."""
    match = start(ann, bob, seed="steady")
    for anns, bobs in rounds:
        allocate(match, ann, *anns)
        allocate(match, bob, *bobs)
    play.resign(match_id=match.id, user=resigning)
    Review.objects.create(match=match)
    reviews.write_due_reviews()
    report = Api(ann).get(f"/matches/{match.id}/review").json()["report"]
    return match, report["seats"][seat(match, ann).number]


def grades(account):
    return [mark["grade"] for mark in account["marks"]]


def test_a_sound_decision_that_loses_ground_is_unlucky_and_costs_nothing(ann, bob):
    match, account = reviewed(ann, bob, ((30, 30, 30, SOUND), (31, 31, 31, SOUND)), resigning=bob)
    [unlucky] = account["highlights"]
    assert (grades(account), account["moments"], account["own_decisions"]) == (["unlucky"], [], 0)
    assert unlucky["swing"] == pytest.approx(0.5, abs=0.05)
    page = browser_of(ann).get(f"{match.get_absolute_url()}review/").text
    assert ("The coach would not change this." in page, "Better:" in page) == (True, False)


def test_the_same_loss_after_a_mistake_is_not_called_unlucky(ann, bob):
    _, account = reviewed(ann, bob, ((30, 30, 30, MISTAKE), (31, 31, 31, SOUND)), resigning=bob)
    assert (grades(account), account["highlights"]) == (["mistake"], [])
    assert account["own_decisions"] == pytest.approx(-0.2)


def test_resigning_is_not_bad_luck(ann, bob):
    _, account = reviewed(ann, bob, ((0, 0, 0, SOUND), (0, 0, 0, SOUND)), resigning=ann)
    assert grades(account) == ["sound"]


def test_the_page_leads_with_praise_and_marks_every_decision(ann, bob):
    rounds = [((0, 0, 0, verdict), (0, 0, 0, verdict)) for verdict in (MISTAKE, SOUND, GOOD)]
    match, account = reviewed(ann, bob, *rounds, resigning=bob)
    page = browser_of(ann).get(f"{match.get_absolute_url()}review/").text
    assert grades(account) == re.findall(r'<a class="grade (\w+)"', page) == ["mistake", "sound", "good"]
    assert re.findall(r'data-grade="(\w+)"', page) == ["good", "mistake"]
    assert "That was worth 12 points of chance more than an ordinary move." in page


def test_a_review_stored_before_there_were_grades_opens(ann, bob):
    match, _ = reviewed(ann, bob, ((0, 0, 0, MISTAKE), (0, 0, 0, MISTAKE)), resigning=bob)
    stored = Review.objects.get().report
    for account in stored["seats"]:
        del account["marks"], account["highlights"]
        del account["moments"][0]["grade"], account["moments"][0]["swing"]
    Review.objects.update(report=stored)
    page = browser_of(ann).get(f"{match.get_absolute_url()}review/").text
    assert (page.count("Better:"), '<a class="grade' in page) == (1, False)
