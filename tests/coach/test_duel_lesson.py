"""Someone who follows the advice of Outpost 18's lesson is never marked down for it, whatever they draw."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from coach.lessons.outpost18 import LESSON, RULES
from games.bots import BRAINS
from games.bots.base import Sight
from games.rules.base import Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18.actions import Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CARDS, CORE

pytestmark = pytest.mark.once

TABLE = Table(2, Dice("lesson"))
PLAYER = Viewer(0)
TASKS = {"End your turn.": EndTurn(), "Destroy the core.": Destroy(CORE)}
for card in CARDS.values():
    TASKS[f"Choose {card.name} and build it as an upgrade."] = Play(card.id, "upgrade")
    TASKS[f"Launch {card.name} as a ship."] = Play(card.id, "ship")
    TASKS[f"Attack with {card.name}."] = Attack(card.id)
    TASKS[f"Destroy {card.name}."] = Destroy(card.id)


def advice(state, draft):
    decision = SimpleNamespace(preview=RULES.preview(state, 0, draft))
    return LESSON.advise(SimpleNamespace(view=RULES.view(state, PLAYER), decision=decision))


def advised_decisions(state):
    """The advised turn, or every discard that keeps the cards that the advice names."""
    if state.phase == "discard":
        why = advice(state, []).why
        return [[Discard((card,))] for card in state.me.hand if CARDS[card].name not in why]
    draft = []
    while not {EndTurn(), Destroy(CORE)} & set(draft):
        draft.append(TASKS[advice(state, draft).task])
    return [draft]


def assessments(state, events=(), step=0):
    """What the coach says of each decision, on every way through the lesson that the advice allows."""
    if state.phase == "over":
        assert (state.winner, state.turn) == (0, 5)
        return
    for decision in [RULES.complete(state, 1, ())] if state.active else advised_decisions(state):
        if not state.active:
            sight = Sight(RULES, 0, RULES.view(state, PLAYER), events)
            yield state, decision, BRAINS["outpost18"].assess(sight, decision, Random(step))
        after = RULES.play(state, state.active, decision, TABLE)
        yield from assessments(after.state, (*events, *RULES.view_events(after.events, PLAYER)), step + 1)


@pytest.mark.parametrize("first", range(len(LESSON.position.deck)), ids=LESSON.position.deck)
def test_following_the_advice_wins_with_no_mistake(first):
    deck = LESSON.position.deck
    judged = list(assessments(replace(LESSON.position, deck=deck[first:] + deck[:first])))
    assert len(judged) >= 3
    assert [(decision, found.reason) for _, decision, found in judged if found.verdict == "mistake"] == []
