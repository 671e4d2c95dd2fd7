"""Whoever does what Outpost's lesson says is not marked down by the coach."""

import re
from dataclasses import replace
from random import Random

import pytest

from coach.lessons.outpost import LESSON, LOCK_IN, advice_for
from games.bots.base import Sight
from games.bots.outpost import assess
from games.rules.base import Viewer
from games.rules.outpost.values import allocate
from games.services import bots, practice
from tests.support import matches

pytestmark = [pytest.mark.slow, pytest.mark.once]
OPENING = LESSON.rules.view(LESSON.position, Viewer(0))
MIXED = ("times0_8_plus20", "plus20", "refund", "plus20")


def follow(view, draft, random):
    """Does each task, with any number that it allows, until the lesson points at the button."""
    for _ in range(20):
        advice = advice_for(replace(view, orders=(tuple(draft), None)))
        if advice.control == LOCK_IN:
            return draft
        region = int(advice.control[-1]) if advice.control else random.randrange(4)
        if hint := re.match(r"Try (\d+|sending nobody)", advice.task):
            draft[region] = int(hint[1]) if hint[1].isdigit() else 0
            assert sum(draft) <= view.armies[0]
            continue
        least = 40 if "40 or more" in advice.task else 1
        while view.armies[0] - sum(draft) + draft[region] < least:
            draft[draft.index(max(draft))] -= 1
        draft[region] = random.randint(least, view.armies[0] - sum(draft) + draft[region])
    raise AssertionError(f"The advice goes round in circles at {draft}.")


@pytest.mark.parametrize(
    "view",
    [
        OPENING,
        replace(OPENING, round=2, armies=(120, 105), regions=MIXED),
        replace(OPENING, round=2, armies=(70, 80)),
        replace(OPENING, round=3, armies=(130, 100)),
        replace(OPENING, round=3, armies=(61, 66), regions=MIXED),
    ],
)
def test_every_way_of_following_the_advice_ends_in_a_plan_that_costs_nothing(view):
    for seed in range(40):
        random = Random(seed)
        draft = [random.randint(0, view.armies[0] // 4) * (seed % 2) for _ in range(4)]
        played = [allocate(tuple(follow(view, draft, random)))]
        assert assess(Sight(LESSON.rules, 0, view), played, random).verdict != "mistake"


def test_the_least_that_the_first_steps_ask_for_gets_a_hint_and_not_the_button():
    advice = advice_for(replace(OPENING, orders=((40, 1, 1, 1), None)))
    assert re.fullmatch(r"Try \d+ soldiers in the .* region\.", advice.task)


def test_the_first_two_steps_win_their_regions_and_the_lead(ann):
    origin = LESSON.rules.states.dump(LESSON.position)
    start = {"rules": LESSON.rules, "options": LESSON.options, "origin": origin, "seat": 0}
    for seed in range(10):
        match = practice.start(user=ann, level=LESSON.rival, is_lesson=True, **start)
        bots.play_for(match.seats.get(bot=LESSON.rival), LESSON.rival, Random(seed))
        matches.allocate(match, ann, 40, 1, 1, 1)
        yours, theirs = LESSON.rules.states.load(matches.fresh(match).state).armies
        assert yours > max(theirs, 100)
