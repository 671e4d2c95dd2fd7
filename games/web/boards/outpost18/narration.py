"""A duel's events and actions in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.template.defaultfilters import pluralize

from games.reading.history import SeenMove
from games.reading.seen import SeenSeat
from games.rules.outpost18.actions import Action, Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, name_of
from games.rules.outpost18.events import Attacked, Destroyed, Discarded, Drew, Event, Played, Shuffled
from games.rules.outpost18.position import Pile, size
from games.rules.words import listing

STRUCK = {
    "return_upgrade": "sending {} back to hand",
    "return_ship": "sending {} back to hand",
    "wreck_ship": "wrecking {}",
    "take_ship": "taking over {}",
}


def sentences(events: Sequence[Event], seats: Sequence[SeenSeat]) -> Iterator[str]:
    """The events of one move, which are all one player's."""
    if deeds := [event for event in events if not isinstance(event, Shuffled)]:
        yield f"{seats[deeds[0].seat].label} {', then '.join(map(_deed, deeds))}."
    for event in events:
        if isinstance(event, Shuffled):
            yield f"The discards were shuffled into a new deck of {size(event.deck)}."


def instructions(actions: Sequence[Action]) -> str:
    steps = listing(map(_order, actions))
    return f"{steps[0].upper()}{steps[1:]}."


def headline(rival: SeenSeat, news: Sequence[SeenMove]) -> str:
    """The rival's turn in one line, for the middle of the table."""
    events = [event for move in news for event in move.events]
    deeds: list[str] = []
    for is_attack, run in groupby(events, lambda event: isinstance(event, Attacked)):
        if is_attack:
            deeds.append(f"attacked with {listing(name_of(event.card) for event in run)}")
        else:
            deeds += [_deed(event) for event in run if isinstance(event, Played | Destroyed)]
    return f"{rival.name} {listing(deeds) or 'played nothing'}." if news else ""


def _deed(event: Played | Attacked | Destroyed | Drew | Discarded) -> str:
    match event:
        case Played(role="ship"):
            return f"launched {name_of(event.card)} as a ship"
        case Played():
            return f"built {name_of(event.card)} as an upgrade"
        case Attacked():
            return _attack(event)
        case Destroyed():
            return f"destroyed {_target(event.card)}"
        case Drew():
            return f"drew {_pile(event.cards)}"
        case Discarded():
            return f"discarded {_pile(event.cards)}"


def _order(action: Action) -> str:
    match action:
        case Play():
            return f"{'launch' if action.role == 'ship' else 'build'} {name_of(action.card)}"
        case Attack():
            choices = [f"targeting {name_of(action.target)}"] if action.target else []
            choices += [f"discarding {_pile(action.discard)}"] if action.discard else []
            return f"attack with {name_of(action.card)}" + (f" ({', '.join(choices)})" if choices else "")
        case Destroy():
            return f"destroy {_target(action.card)}"
        case Discard():
            return f"discard {_pile(action.cards)}"
        case EndTurn():
            return "end the turn"


def _attack(event: Attacked) -> str:
    total = f"{' + '.join(map(str, event.power))} = " if len(event.power) > 1 else ""
    extras = [
        f"discarding {_pile(event.discard)}" if event.discard else "",
        STRUCK[event.strike].format(name_of(event.target)) if event.strike and event.target else "",
        f"gaining {event.plays} play{pluralize(event.plays)}" if event.plays else "",
    ]
    said = listing([extra for extra in extras if extra])
    return f"attacked with {name_of(event.card)} for {total}{sum(event.power)}{said and f', {said}'}"


def _pile(cards: Pile) -> str:
    if isinstance(cards, int) or not cards:
        return f"{size(cards)} card{pluralize(size(cards))}"
    return listing([name_of(card) for card in cards])


def _target(card: str) -> str:
    return f"the {name_of(card)}" if card == CORE else name_of(card)
