"""Tables of Outpost 18 that no short match would reach."""

from dataclasses import replace
from itertools import islice

from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.position import Player, Position, Ship


def ready(*cards):
    return tuple(Ship(card, ready=True) for card in cards)


def table_of(near, far=Player(), **changes):  # noqa: B008
    """Every card that neither player has is in the deck."""
    used = [
        card for side in (near, far) for card in (*side.hand, *side.upgrades, *(s.card for s in side.fleet))
    ]
    deck = tuple(card for card in CARDS if card not in used)
    return replace(Position.opening(deck, (near, far)), **changes)


def dealt(near, far, cards=CARDS, **changes):
    """Each side is given as how many cards it has in hand, as upgrades and as ready ships."""
    pile = iter(cards)
    sides = [
        Player(tuple(islice(pile, hand)), tuple(islice(pile, upgrades)), ready(*islice(pile, ships)))
        for hand, upgrades, ships in (near, far)
    ]
    return table_of(*sides, **changes)


def random_position(random):
    """The piles have very uneven sizes, so that empty hands, an empty deck and the last turns all come up."""
    piles = [[] for _ in range(8)]
    weights = [random.choice((0, 1, 1, 3)) + 0.01 for _ in piles]
    for card in random.sample(sorted(CARDS), len(CARDS)):
        random.choices(piles, weights)[0].append(card)
    deck, discard, *held = map(tuple, piles)
    players = tuple(
        Player(hand, upgrades, tuple(Ship(card, random.random() < 0.7) for card in fleet))
        for hand, upgrades, fleet in (held[:3], held[3:])
    )
    position = replace(
        Position.opening(deck, players),
        turn=random.choice((1, 2, 7, 30, 31, 197, 198, 199, 200)),
        active=random.randrange(2),
        discard=discard,
    )
    if len(position.me.hand) > 3 and random.random() < 0.3:
        return replace(position, phase="discard", plays=0)
    return replace(position, plays=random.randrange(3), damage=random.randrange(5), bonus=random.randrange(2))
