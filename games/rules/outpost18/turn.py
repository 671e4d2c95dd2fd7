"""The actions within a turn. None of them draws a card, so none needs dice and all can be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from core.json_text import quote
from core.refusals import Illegal
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Action, Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, Cards, Strike, name_of
from games.rules.outpost18.events import Attacked, Destroyed, Discarded, Event, Played
from games.rules.outpost18.figures import HAND_LIMIT, Forecast
from games.rules.outpost18.position import Player, Position, Ship


def act(
    cards: Cards, position: Position, action: Play | Attack | Destroy | Discard
) -> tuple[Position, Event]:
    check_phase(position, action)
    match action:
        case Play():
            return _play(cards, position, action)
        case Attack():
            return _attack(cards, position, action)
        case Destroy():
            return _destroy(cards, position, action)
        case Discard():
            return _discard(cards, position, action)


def check_phase(position: Position, action: Action) -> None:
    if position.phase == "over":
        raise Illegal("The game is over.")
    if position.phase == "discard" and not isinstance(action, Discard):
        raise Illegal(f"The turn has ended: discard down to {HAND_LIMIT} cards.")
    if position.phase == "main" and isinstance(action, Discard):
        raise Illegal(f"You discard only after ending your turn with more than {HAND_LIMIT} cards.")


def legal(cards: Cards, position: Position) -> Iterator[Action]:
    me = position.me
    if position.phase == "discard" and len(me.hand) > HAND_LIMIT:
        yield from map(Discard, combinations(me.hand, len(me.hand) - HAND_LIMIT))
    if position.phase != "main":
        return
    for card in me.hand if position.plays else ():
        yield Play(card, "ship")
        yield Play(card, "upgrade")
    for ship in me.fleet:
        if ship.ready:
            yield from _attacks(cards, position, ship.card)
    for card in figures.exposed(cards, position.rival):
        if figures.shields(cards, card) <= position.damage:
            yield Destroy(card)
    yield EndTurn()


def with_players(position: Position, me: Player, rival: Player, **changes: Any) -> Position:
    return replace(position, players=(rival, me) if position.active else (me, rival), **changes)


def _play(cards: Cards, position: Position, action: Play) -> tuple[Position, Event]:
    me = _from_hand(cards, position.me, [action.card])
    if not position.plays:
        raise Illegal("You have no plays left this turn.")
    if action.role == "ship":
        me = _launch(cards, me, action.card)
    else:
        me = replace(me, upgrades=(*me.upgrades, action.card))
    after = with_players(position, me, position.rival, plays=position.plays - 1)
    return after, Played(position.active, action.card, action.role)


def _attack(cards: Cards, position: Position, action: Attack) -> tuple[Position, Event]:
    me, rival = position.me, position.rival
    if Ship(action.card, ready=False) in me.fleet:
        raise Illegal(f"{name_of(action.card)} is not ready until your next turn.")
    if Ship(action.card, ready=True) not in me.fleet:
        raise Illegal(f"{_name(cards, action.card)} is not in your fleet.")
    outcome = figures.forecast(cards, cards[action.card], me, rival, position.bonus, len(action.discard))
    _check_choices(cards, action, outcome, rival)

    me = _without(_from_hand(cards, me, action.discard), action.card)
    strike, wrecked = None, tuple[str, ...]()
    if outcome.strike and action.target:
        strike = outcome.strike
        me, rival, wrecked = _strike(cards, strike, action.target, me, rival)
    after = with_players(
        position,
        me,
        rival,
        plays=position.plays + outcome.plays,
        damage=position.damage + sum(outcome.power),
        bonus=outcome.bonus,
        discard=(*position.discard, *action.discard, *wrecked, action.card),
    )
    return after, Attacked(
        position.active, action.card, outcome.power, outcome.plays, action.discard, strike, action.target
    )


def _check_choices(cards: Cards, action: Attack, outcome: Forecast, rival: Player) -> None:
    name = name_of(action.card)
    if action.target is not None and action.target not in figures.targets(outcome.strike, rival):
        if outcome.strike:
            raise Illegal(f"{name} cannot target {_name(cards, action.target)}.")
        raise Illegal(f"{name} has no ability that takes a target, or its threshold is not met.")
    if len(action.discard) > outcome.may_discard:
        if outcome.may_discard:
            raise Illegal(f"{name} can discard at most {outcome.may_discard}, not {len(action.discard)}.")
        raise Illegal(f"{name} has no ability that takes a discard, or its threshold is not met.")
    if outcome.strike_costs_a_card and bool(action.discard) != bool(action.target):
        raise Illegal(f"{name} needs both a card to discard and a target, or neither.")


def _attacks(cards: Cards, position: Position, card: str) -> Iterator[Attack]:
    outcome = figures.forecast(cards, cards[card], position.me, position.rival, position.bonus)
    for target in (None, *figures.targets(outcome.strike, position.rival)):
        counts = [int(bool(target))] if outcome.strike_costs_a_card else range(outcome.may_discard + 1)
        for count in counts:
            for discard in combinations(position.me.hand, count):
                yield Attack(card, target, discard)


def _strike(
    cards: Cards, strike: Strike, target: str, me: Player, rival: Player
) -> tuple[Player, Player, tuple[str, ...]]:
    """Both players afterwards, and what goes to the discard pile."""
    rival = _without(rival, target)
    match strike:
        case "return_upgrade" | "return_ship":
            return me, replace(rival, hand=(*rival.hand, target)), ()
        case "wreck_ship":
            return me, rival, (target,)
        case "take_ship":
            return _launch(cards, me, target), rival, ()


def _destroy(cards: Cards, position: Position, action: Destroy) -> tuple[Position, Event]:
    me, rival, card = position.me, position.rival, action.card
    if card != CORE and card not in rival.upgrades:
        raise Illegal(f"{_name(cards, card)} is not in your rival's station.")
    if card not in figures.exposed(cards, rival):
        raise Illegal(f"Defenders fall first: {', '.join(map(name_of, figures.defenders(cards, rival)))}.")
    cost = figures.shields(cards, card)
    if cost > position.damage:
        raise Illegal(f"{name_of(card)} has {cost} shields, and you have {position.damage} damage to spend.")
    position = replace(position, damage=position.damage - cost)
    if card == CORE:
        after = replace(position, phase="over", winner=position.active, ending="core_destroyed")
    else:
        after = with_players(position, replace(me, hand=(*me.hand, card)), _without(rival, card))
    return after, Destroyed(position.active, card)


def _discard(cards: Cards, position: Position, action: Discard) -> tuple[Position, Event]:
    me = _from_hand(cards, position.me, action.cards)
    if len(me.hand) != HAND_LIMIT:
        extra = len(position.me.hand) - HAND_LIMIT
        raise Illegal(f"Discard exactly {extra} to keep {HAND_LIMIT} cards. You chose {len(action.cards)}.")
    after = with_players(position, me, position.rival, discard=position.discard + action.cards)
    return after, Discarded(position.active, action.cards)


def _from_hand(cards: Cards, player: Player, taken: Sequence[str]) -> Player:
    hand = list(player.hand)
    for card in taken:
        if card not in hand:
            problem = "is listed twice" if card in player.hand else "is not in your hand"
            raise Illegal(f"{_name(cards, card)} {problem}.")
        hand.remove(card)
    return Player(tuple(hand), player.upgrades, player.fleet)


def _launch(cards: Cards, player: Player, card: str) -> Player:
    return Player(player.hand, player.upgrades, (*player.fleet, Ship(card, ready=cards[card].hyperdrive)))


def _without(player: Player, card: str) -> Player:
    """The player with this card gone from their station or fleet."""
    upgrades = tuple(upgrade for upgrade in player.upgrades if upgrade != card)
    return Player(player.hand, upgrades, tuple(ship for ship in player.fleet if ship.card != card))


def _name(cards: Cards, card: str) -> str:
    return name_of(card) if card in cards or card == CORE else f"The unknown card {quote(card)}"
