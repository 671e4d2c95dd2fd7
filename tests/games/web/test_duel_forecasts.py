"""What a duel's board promises is what the rules then do."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from core.refusals import Illegal
from games.bots.outpost18.forecasts import Forecaster
from games.rules import rules_for
from games.rules.base import EVERYTHING, SPECTATOR, Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost18 import turn
from games.rules.outpost18.actions import Attack, Discard, EndTurn, Play
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.position import Player
from games.services import practice
from tests.support.duels import random_position, ready, table_of
from tests.support.matches import browser_of, draft

pytestmark = pytest.mark.once
RULES = rules_for("outpost18")
TABLE = Table(2, Dice("the real deal"))


def wait_for_action(position, seat, action):
    """Both pass until the action is legal. Gives that position, or None, and the seat's turns begun."""
    turns = 0
    while position.phase != "over":
        legal = list(turn.legal(CARDS, position))
        if position.active == seat and action in legal:
            return position, turns
        passing = next(one for one in legal if one == EndTurn() or keeps(one, action.card))
        mover = position.active
        position = RULES.play(position, mover, [passing], TABLE).state
        turns += mover != seat == position.active
    return None, turns


def keeps(action, card):
    return isinstance(action, Discard) and card not in action.cards


def attack_in_fact(position, seat, card):
    """The damage, the turns waited, and the abilities that make a difference, found by really attacking."""
    waited = 0
    if card in position.players[seat].hand:
        position, waited = wait_for_action(position, seat, Play(card, "ship"))
        if position is None:
            return None
        position, _ = turn.act(CARDS, position, Play(card, "ship"))
    position, turns = wait_for_action(position, seat, Attack(card))
    if position is None:
        return None
    after, _ = turn.act(CARDS, position, Attack(card))
    abilities = CARDS[card].abilities
    matter = tuple(
        at
        for at in range(len(abilities))
        if outcomes(position, card, abilities)
        != outcomes(position, card, abilities[:at] + abilities[at + 1 :])
    )
    return after.damage - position.damage, waited + turns, matter


def outcomes(position, card, abilities):
    """All that the card's attack could lead to, if it had these abilities."""
    cards = {**CARDS, card: replace(CARDS[card], abilities=abilities)}
    targets = (None, *position.rival.upgrades[:1], *(ship.card for ship in position.rival.fleet[:1]))
    found = set()
    for attack in (
        Attack(card, target, discard) for target in targets for discard in ((), position.me.hand[:1])
    ):
        with suppress(Illegal):
            found.add(turn.act(cards, position, attack)[0])
    return found


def test_every_forecast_comes_true_in_random_positions():
    random, kinds = Random(18), Counter()
    for _ in range(400):
        position = random_position(random)
        view = RULES.view(position, random.choice((Viewer(0), Viewer(1), SPECTATOR, EVERYTHING)))
        forecaster = Forecaster(RULES, view)
        for seat, side in enumerate(view.players):
            promises = {ship.card: forecaster.attack(seat, ship) for ship in side.fleet}
            if not isinstance(side.hand, int):
                promises |= {card: forecaster.launch(seat, card) for card in side.hand}
            for card, promise in promises.items():
                promised = promise and (promise.damage, promise.turns_away, promise.works)
                assert promised == attack_in_fact(position, seat, card), (card, position)
                kinds[promise and promise.turns_away] += 1
        if position.phase == "main":
            after = RULES.play(position, position.active, [EndTurn()], TABLE).state
            assert forecaster.draws() == len(after.players[position.active].hand) - len(position.me.hand)
    assert min(kinds[turns_away] for turns_away in (0, 1, 2, None)) > 50


def page_of(user, position, *plan):
    origin = RULES.states.dump(position)
    match = practice.start(user=user, rules=RULES, options={}, origin=origin, seat=0, level="recruit")
    draft(match, user, *plan)
    return browser_of(user).get(match.get_absolute_url()).text


def promise_of(page, card):
    return re.search(rf'(?s)form="play-{card}".*?<small>(.*?)</small>', page)[1].strip()


def test_battlestars_bonus_is_promised_only_to_a_ship_that_can_attack_this_turn(ann):
    position = table_of(Player(("centurion", "ionblazer"), ("epoch", "magnet"), ready("battlestar")))
    page = page_of(ann, position, {"type": "attack", "card": "battlestar"})
    assert promise_of(page, "centurion") == "Hits for 2 next turn, as things stand"
    assert promise_of(page, "ionblazer") == "Hits for 3 this turn"


def test_lotus_as_the_last_card_counts_the_card_that_will_be_drawn(ann):
    page = page_of(ann, table_of(Player(hand=("lotus",))))
    assert promise_of(page, "lotus") == "Hits for 0 next turn, as things stand"


def test_with_nothing_left_to_draw_the_main_button_says_so_and_lotus_keeps_its_power(ann):
    others = tuple(card for card in CARDS if card != "lotus")
    page = page_of(ann, table_of(Player(hand=("lotus",)), Player(upgrades=others)))
    assert promise_of(page, "lotus") == "Hits for 1 next turn, as things stand"
    assert "End turn <small>draw 0</small>" in page


def test_a_ship_launched_in_the_last_turn_is_promised_no_attack(ann):
    page = page_of(ann, table_of(Player(hand=("falcon",)), turn=200))
    assert promise_of(page, "falcon") == "The duel ends before it can attack"
