"""The general's fast copy of the rules must do just what the real ones do."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks import arena
from benchmarks.arena_outpost18_positions import RULES, crowded, random_play
from games.bots.outpost18.batch import Batch
from games.bots.outpost18.luck import draw, hand_over, luck_of_turns, redeal
from games.bots.outpost18.moves import discards, successors
from games.bots.outpost18.tables import tables_for
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Attack, Destroy, EndTurn
from games.rules.outpost18.cards import CARDS, CORE
from games.rules.outpost18.events import Drew, Shuffled
from games.rules.outpost18.position import Player
from tests.games.bots.duel_positions import TABLE, position

pytestmark = pytest.mark.once


def columns(batch):
    return sorted(map(tuple, batch.array[Batch.IDENTITY].T.tolist()))


def test_every_action_leads_where_the_rules_say():
    tables, random, attacks = tables_for(RULES), Random(0), set()
    for _ in range(150):
        state = crowded(random)
        if random.random() < 0.5:
            me, rival = state.players
            hand, station = me.hand[: random.randint(0, 3)], (*me.upgrades, *rival.upgrades[1:])
            rival = replace(rival, upgrades=rival.upgrades[:1])
            state = replace(state, players=(replace(me, hand=hand, upgrades=station), rival))
        while actions := [a for a in turn.legal(CARDS, state) if a not in (EndTurn(), Destroy(CORE))]:
            after = [turn.act(CARDS, state, action)[0] for action in actions]
            assert columns(successors(tables, Batch.of(tables, [state]))) == columns(Batch.of(tables, after))
            attacks |= {(a.card, bool(a.target), len(a.discard)) for a in actions if isinstance(a, Attack)}
            state = random.choice(after)
    assert {card for card, _, _ in attacks} == set(CARDS)
    assert {card for card, has_target, _ in attacks if has_target} == {
        "helix",
        "ionblazer",
        "magnet",
        "sparkwraith",
    }
    assert ("dreadnought", False, 3) in attacks


def test_the_end_of_a_turn_leads_where_the_rules_say():
    tables, reshuffles, overfull = tables_for(RULES), 0, 0
    states = [state for seed in "abc" for state in arena.play(RULES, [random_play] * 2, seed).states[:40]]
    for state in (state for state in states if state.phase == "main"):
        step = RULES.play(state, state.active, [EndTurn()], TABLE)
        [drawn] = (event.cards for event in step.events if isinstance(event, Drew))
        order = [*drawn, *(card for card in CARDS if card not in drawn)]
        after = draw(tables, Batch.of(tables, [state]), np.array([[tables.pile([card]) for card in order]]))
        ends = [step.state]
        if step.state.phase == "discard":
            overfull += 1
            choices = turn.legal(CARDS, step.state)
            ends = [RULES.play(step.state, state.active, [choice], TABLE).state for choice in choices]
        if ends[0].phase == "main":
            assert columns(hand_over(discards(tables, after))) == columns(Batch.of(tables, ends))
        for event in step.events:
            if isinstance(event, Shuffled):
                reshuffles += 1
                assert set(tables.cards_in(after.shown[0])) == set(CARDS) - set(event.deck)
    assert min(reshuffles, overfull) > 0


def test_in_one_round_of_deals_the_rival_holds_each_unseen_card_equally_often():
    tables = tables_for(RULES)
    state = position(Player(("lotus",)), Player(("epoch", "helix", "vessel")))
    batch, unseen = Batch.of(tables, [state], shown=["epoch"]), [*state.deck, "helix", "vessel"]
    [luck] = luck_of_turns(tables, batch, Random(0), deals=len(unseen))
    hands = redeal(tables, batch.take([0] * len(unseen)), luck).rival_hand
    held = [card for hand in hands for card in tables.cards_in(hand)]
    assert sorted(held) == sorted(["epoch"] * len(unseen) + unseen * 2)
