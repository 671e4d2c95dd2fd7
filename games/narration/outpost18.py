"""A duel's events and actions in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.translation import listing
from games.narration.base import Narrator
from games.reading.history import SeenMove
from games.reading.values import SeenSeat
from games.rules.outpost18.actions import Action, Attack, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, Strike, name_of
from games.rules.outpost18.events import Attacked, Destroyed, Discarded, Drew, Event, Played, Shuffled
from games.rules.outpost18.position import View, size


class Outpost18Narrator(Narrator):
    @property
    def score_name(self) -> str:
        return _("Damage that each station can take")

    def tell(self, events: Sequence[Event], seats: Sequence[SeenSeat]) -> Iterator[str]:
        return (tell_event(event, seats) for event in events)

    def describe_move(self, view: View, actions: Sequence[Action]) -> str:
        return " ".join(map(_instruction, actions))


def tell_event(event: Event, seats: Sequence[SeenSeat]) -> str:
    match event:
        case Played():
            return _played(event, seats[event.seat])
        case Attacked():
            return " ".join(_attacked(event, seats[event.seat]))
        case Destroyed():
            return _destroyed(event, seats[event.seat])
        case Drew():
            return _drew(event, seats[event.seat])
        case Discarded():
            return _discarded(event.cards, seats[event.seat])
        case Shuffled():
            count = size(event.deck)
            return ngettext(
                "The discards were shuffled into a new deck of %(count)s card.",
                "The discards were shuffled into a new deck of %(count)s cards.",
                count,
            ) % {"count": count}


def headline(seat: SeenSeat, moves: Sequence[SeenMove]) -> str:
    """One seat's turn in brief, for the middle of the table.

    A card taken over, wrecked or sent back comes first, since the line may be cut short. The rest is in
    its own order, and attacks in a row share a sentence.
    """
    events = [event for move in moves for event in move.events]
    told = [
        _struck_by(seat, event.strike) % {"name": seat.name, "target": name_of(event.target)}
        for event in events
        if isinstance(event, Attacked) and event.strike and event.target
    ]
    for is_attack, run in groupby(events, lambda event: isinstance(event, Attacked)):
        if is_attack:
            ships = _names(event.card for event in run if isinstance(event, Attacked))
            text = (
                _("You attacked with %(cards)s.") if seat.is_you else _("%(name)s attacked with %(cards)s.")
            )
            told.append(text % {"name": seat.name, "cards": ships})
            continue
        for event in run:
            if isinstance(event, Played):
                told.append(_played(event, seat))
            elif isinstance(event, Destroyed):
                told.append(_destroyed(event, seat))
    if told:
        return " ".join(told)
    return _("You played nothing.") if seat.is_you else _("%(name)s played nothing.") % {"name": seat.name}


def _struck_by(seat: SeenSeat, strike: Strike) -> str:
    match strike:
        case "return_upgrade" | "return_ship" if seat.is_you:
            return _("You sent %(target)s back to hand.")
        case "return_upgrade" | "return_ship":
            return _("%(name)s sent %(target)s back to hand.")
        case "wreck_ship":
            return _("You wrecked %(target)s.") if seat.is_you else _("%(name)s wrecked %(target)s.")
        case "take_ship":
            return _("You took over %(target)s.") if seat.is_you else _("%(name)s took over %(target)s.")


def _played(event: Played, seat: SeenSeat) -> str:
    if event.role == "ship" and seat.is_you:
        text = _("You launched %(card)s as a ship.")
    elif event.role == "ship":
        text = _("%(name)s launched %(card)s as a ship.")
    elif seat.is_you:
        text = _("You built %(card)s as an upgrade.")
    else:
        text = _("%(name)s built %(card)s as an upgrade.")
    return text % {"name": seat.name, "card": name_of(event.card)}


def _attacked(event: Attacked, seat: SeenSeat) -> Iterator[str]:
    card, damage = name_of(event.card), str(sum(event.power))
    if len(event.power) > 1:
        damage = f"{' + '.join(map(str, event.power))} = {damage}"
    if seat.is_you:
        # Translators: the damage is a number, or a sum such as "1 + 2 = 3".
        text = _("You attacked with %(card)s for %(damage)s.")
    else:
        text = _("%(name)s attacked with %(card)s for %(damage)s.")
    yield text % {"name": seat.name, "card": card, "damage": damage}
    if event.discard:
        yield _discarded(event.discard, seat)
    if event.strike and event.target:
        yield _struck(event.strike) % {"card": card, "target": name_of(event.target)}
    if event.plays:
        yield ngettext(
            "%(card)s gave %(count)s more play.", "%(card)s gave %(count)s more plays.", event.plays
        ) % {"card": card, "count": event.plays}


def _struck(strike: Strike) -> str:
    match strike:
        case "return_upgrade" | "return_ship":
            return _("%(card)s sent %(target)s back to hand.")
        case "wreck_ship":
            return _("%(card)s wrecked %(target)s.")
        case "take_ship":
            return _("%(card)s took over %(target)s.")


def _destroyed(event: Destroyed, seat: SeenSeat) -> str:
    if event.card == CORE and seat.is_you:
        text = _("You destroyed the Station Core.")
    elif event.card == CORE:
        text = _("%(name)s destroyed the Station Core.")
    elif seat.is_you:
        text = _("You destroyed %(card)s.")
    else:
        text = _("%(name)s destroyed %(card)s.")
    return text % {"name": seat.name, "card": name_of(event.card)}


def _drew(event: Drew, seat: SeenSeat) -> str:
    if event.cards and not isinstance(event.cards, int):
        text = _("You drew %(cards)s.") if seat.is_you else _("%(name)s drew %(cards)s.")
        return text % {"name": seat.name, "cards": _names(event.cards)}
    count = size(event.cards)
    if seat.is_you:
        text = ngettext("You drew %(count)s card.", "You drew %(count)s cards.", count)
    else:
        text = ngettext("%(name)s drew %(count)s card.", "%(name)s drew %(count)s cards.", count)
    return text % {"name": seat.name, "count": count}


def _discarded(cards: Sequence[str], seat: SeenSeat) -> str:
    text = _("You discarded %(cards)s.") if seat.is_you else _("%(name)s discarded %(cards)s.")
    return text % {"name": seat.name, "cards": _names(cards)}


def _instruction(action: Action) -> str:
    match action:
        case Play(card, "ship"):
            return _("Launch %(card)s.") % {"card": name_of(card)}
        case Play(card):
            return _("Build %(card)s.") % {"card": name_of(card)}
        case Attack():
            return _instruction_to_attack(action)
        case Destroy(card) if card == CORE:
            return _("Destroy the Station Core.")
        case Destroy(card):
            return _("Destroy %(card)s.") % {"card": name_of(card)}
        case Discard(cards):
            return _("Discard %(cards)s.") % {"cards": _names(cards)}
        case EndTurn():
            return _("End the turn.")


def _instruction_to_attack(attack: Attack) -> str:
    if attack.target and attack.discard:
        text = _("Attack with %(card)s, targeting %(target)s and discarding %(cards)s.")
    elif attack.target:
        text = _("Attack with %(card)s, targeting %(target)s.")
    elif attack.discard:
        text = _("Attack with %(card)s, discarding %(cards)s.")
    else:
        text = _("Attack with %(card)s.")
    return text % {
        "card": name_of(attack.card),
        "target": name_of(attack.target or ""),
        "cards": _names(attack.discard),
    }


def _names(cards: Iterable[str]) -> str:
    return listing(map(name_of, cards))
