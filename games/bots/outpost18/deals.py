"""Whole positions that fit what a seat has seen."""

from collections.abc import Collection
from random import Random

from games.bots.base import Sight
from games.rules.outpost18.cards import Cards
from games.rules.outpost18.events import Attacked, Destroyed, Discarded, Shuffled
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position, View, size


def imagine(cards: Cards, view: View, random: Random, held: Collection[str] = ()) -> Position:
    """Deals the unseen cards at random, but for those known to be `held` in the hidden hand."""
    seen = set(view.discard)
    for player in view.players:
        seen.update(player.upgrades, (ship.card for ship in player.fleet))
        seen.update(() if isinstance(player.hand, int) else player.hand)
    unseen = [card for card in cards if card not in seen]
    random.shuffle(unseen)
    unseen.sort(key=lambda card: card in held)
    first, second = (
        Player(
            tuple(unseen.pop() for _ in range(p.hand)) if isinstance(p.hand, int) else p.hand,
            p.upgrades,
            p.fleet,
        )
        for p in view.players
    )
    return Position(
        view.turn,
        view.active,
        view.phase,
        view.winner,
        view.plays,
        view.damage,
        view.bonus,
        view.discard,
        tuple(unseen),
        (first, second),
    )


def deal(sight: Sight[Outpost18, View], random: Random, count: int) -> list[Position]:
    held = not_in_deck(sight)
    return [imagine(sight.rules.cards, sight.view, random, held) for _ in range(count)]


def not_in_deck(sight: Sight[Outpost18, View]) -> set[str]:
    """Any of these that the seat cannot see must be in the rival's hand."""
    known: set[str] = set()
    discards: set[str] = set()
    for event in sight.events:
        match event:
            case Destroyed():
                known.add(event.card)
            case Discarded():
                discards.update(event.cards)
            case Attacked():
                discards.update((event.card, *event.discard))
                if event.target:
                    (discards if event.strike == "wreck_ship" else known).add(event.target)
            case Shuffled():
                # A reshuffle means that the old deck was all drawn, so only the discards are in the new one.
                # If our count of them is wrong, the history has gaps and nothing can be concluded.
                complete = len(discards) == size(event.deck)
                known, discards = set(sight.rules.cards) - discards if complete else set(), set()
    return known
