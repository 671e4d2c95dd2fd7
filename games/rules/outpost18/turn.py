"""The actions within a turn. None of them draws a card, so none needs dice and all can be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from core.json_text import quote
from core.refusals import Illegal
from core.sentences import Sentence, plural_sentence, sentence
from games.rules.base import game_over
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Action, Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, Cards, Strike, name_of, translatable_name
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
        raise game_over()
    if position.phase == "discard" and not isinstance(action, Discard):
        raise Illegal(
            "The turn has ended: discard down to %(limit)s cards.", code="must_discard", limit=HAND_LIMIT
        )
    if position.phase == "main" and isinstance(action, Discard):
        raise Illegal(
            "You discard only after ending your turn with more than %(limit)s cards.",
            code="cannot_discard",
            limit=HAND_LIMIT,
        )


def legal(cards: Cards, position: Position) -> Iterator[Action]:
    me = position.me
    if position.phase == "discard" and len(me.hand) > HAND_LIMIT:
        yield from map(Discard, combinations(me.hand, len(me.hand) - HAND_LIMIT))
    if position.phase != "main":
        return
    if position.plays:
        for card in me.hand:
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
        raise Illegal("You have no plays left this turn.", code="no_plays_left")
    if action.role == "ship":
        me = _launch(cards, me, action.card)
    else:
        me = replace(me, upgrades=(*me.upgrades, action.card))
    after = with_players(position, me, position.rival, plays=position.plays - 1)
    return after, Played(position.active, action.card, action.role)


def _attack(cards: Cards, position: Position, action: Attack) -> tuple[Position, Event]:
    me, rival = position.me, position.rival
    if Ship(action.card, ready=False) in me.fleet:
        raise Illegal(
            "%(card)s is not ready until your next turn.", code="ship_not_ready", card=name_of(action.card)
        )
    if Ship(action.card, ready=True) not in me.fleet:
        raise Illegal("%(card)s is not in your fleet.", code="not_in_fleet", card=_name(cards, action.card))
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
            raise Illegal(
                "%(card)s cannot target %(target)s.",
                code="wrong_target",
                card=name,
                target=_name(cards, action.target),
            )
        raise Illegal(
            "%(card)s has no ability that takes a target, or its threshold is not met.",
            code="wrong_target",
            card=name,
        )
    if len(action.discard) > outcome.may_discard:
        if outcome.may_discard:
            raise Illegal(
                "%(card)s can discard at most %(most)s, not %(given)s.",
                code="wrong_discards",
                card=name,
                most=outcome.may_discard,
                given=str(len(action.discard)),
            )
        raise Illegal(
            "%(card)s has no ability that takes a discard, or its threshold is not met.",
            code="wrong_discards",
            card=name,
        )
    if outcome.strike_costs_a_card and bool(action.discard) != bool(action.target):
        raise Illegal(
            "%(card)s needs both a card to discard and a target, or neither.",
            code="wrong_discards",
            card=name,
        )


def _attacks(cards: Cards, position: Position, card: str) -> Iterator[Attack]:
    outcome = figures.forecast(cards, cards[card], position.me, position.rival, position.bonus)
    for target in (None, *figures.targets(outcome.strike, position.rival)):
        counts: Sequence[int] = range(outcome.may_discard + 1)
        if outcome.strike_costs_a_card:
            counts = [1] if target else [0]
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
        raise Illegal(
            "%(card)s is not in your rival's station.", code="not_in_station", card=_name(cards, card)
        )
    if card not in figures.exposed(cards, rival):
        defenders = ", ".join(map(name_of, figures.defenders(cards, rival)))
        raise Illegal("Defenders fall first: %(cards)s.", code="defenders_first", cards=defenders)
    cost = figures.shields(cards, card)
    if cost > position.damage:
        raise Illegal(
            plural_sentence(
                "%(card)s has %(count)s shield, and you have %(damage)s damage to spend.",
                "%(card)s has %(count)s shields, and you have %(damage)s damage to spend.",
                count=cost,
                card=translatable_name(card),
                damage=position.damage,
            ),
            code="not_enough_damage",
        )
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
        raise Illegal(
            "Discard exactly %(extra)s to keep %(limit)s cards. You chose %(given)s.",
            code="wrong_discards",
            extra=extra,
            limit=HAND_LIMIT,
            given=len(action.cards),
        )
    after = with_players(position, me, position.rival, discard=position.discard + action.cards)
    return after, Discarded(position.active, action.cards)


def _from_hand(cards: Cards, player: Player, taken: Sequence[str]) -> Player:
    hand = list(player.hand)
    for card in taken:
        if card not in player.hand:
            raise Illegal("%(card)s is not in your hand.", code="not_in_hand", card=_name(cards, card))
        if card not in hand:
            raise Illegal("%(card)s is listed twice.", code="card_repeated", card=_name(cards, card))
        hand.remove(card)
    return Player(tuple(hand), player.upgrades, player.fleet)


def _launch(cards: Cards, player: Player, card: str) -> Player:
    return Player(player.hand, player.upgrades, (*player.fleet, Ship(card, ready=cards[card].hyperdrive)))


def _without(player: Player, card: str) -> Player:
    """The player with this card gone from their station or fleet."""
    upgrades = tuple(upgrade for upgrade in player.upgrades if upgrade != card)
    return Player(player.hand, upgrades, tuple(ship for ship in player.fleet if ship.card != card))


def _name(cards: Cards, card: str) -> Sentence | str:
    """What a refusal calls a card that the player named, which may not exist."""
    if card in cards or card == CORE:
        return translatable_name(card)
    # Translators: This takes the place of a card's name, as in 'The unknown card "x" is not in your hand.'
    return sentence("The unknown card %(id)s", id=quote(card))
