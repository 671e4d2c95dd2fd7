"""The script from which js/duel-playback.js plays recent moves out on the table.

A script has a beat for each event, and a frame for the table before and after each beat. The frames are found
by taking the events back from the reader's own view, so they hold nothing that the reader may not see.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.bots.outpost18.forecasts import Promise
from games.narration.outpost18 import headline, tell_event
from games.reading.history import SeenMove
from games.reading.values import SeenSeat
from games.rules.outpost18 import figures
from games.rules.outpost18.cards import CORE, RESOURCE_NAMES, Cards
from games.rules.outpost18.events import Attacked, Destroyed, Discarded, Drew, Event, Played, Shuffled
from games.rules.outpost18.position import SeenPlayer, Ship, View, size
from games.web.boards.outpost18.faces import Face
from games.web.boards.outpost18.table import Piece, station_order


@dataclass(frozen=True, slots=True)
class Playback:
    script: str
    # The ships and upgrades that the script needs, and that are no longer on the table.
    spares: list[Piece]


def playback(
    cards: Cards, view: View, moves: Sequence[SeenMove], seats: Sequence[SeenSeat]
) -> Playback | None:
    """The moves must be the last ones before the view."""
    happened = [(move, event) for move in moves for event in move.events]
    if not happened:
        return None
    table = _Rewinder(cards, view)
    frames = [table.frame()]
    for _, event in reversed(happened):
        table.take_back(event)
        frames.append(table.frame())
    frames.reverse()

    beats, damage = [], 0
    for (move, event), frame in zip(happened, frames[1:], strict=True):
        damage = _damage_after(cards, event, damage)
        frame["figures"]["damage"] = damage
        beats.append(
            {"move": move.number, "turn": move.round, "text": _caption(move, event, seats), **_cue(event)}
        )
    script = json.dumps({"beats": beats, "frames": frames}, ensure_ascii=False, separators=(",", ":"))
    return Playback(script, table.spares)


def _caption(move: SeenMove, event: Event, seats: Sequence[SeenSeat]) -> str:
    """A phone has room for little, so a card that was struck comes before the attack's sum."""
    if isinstance(event, Attacked) and event.target:
        return headline(seats[event.seat], [replace(move, events=(event,))])
    return tell_event(event, seats)


def _cue(event: Event) -> dict[str, Any]:
    """What js/duel-motion.js needs to know of an event. The types are those of the board's forms."""
    match event:
        case Played():
            return {"type": "play", "seat": event.seat, "card": event.card, "as": event.role}
        case Attacked():
            struck = {"target": event.target, "strike": event.strike}
            return {"type": "attack", "seat": event.seat, "card": event.card, **struck}
        case Destroyed():
            return {"type": "destroy", "seat": event.seat, "card": event.card}
        case Drew():
            return {"type": "end_turn", "seat": event.seat}
        case Discarded():
            return {"type": "discard", "seat": event.seat}
        case Shuffled():
            return {"type": "shuffle"}


def _damage_after(cards: Cards, event: Event, damage: int) -> int:
    match event:
        case Attacked():
            return damage + sum(event.power)
        case Destroyed():
            # A practice match can begin in mid-turn, with damage that no event accounts for.
            return max(0, damage - figures.shields(cards, event.card))
        case Played():
            return damage
    return 0


class _Rewinder:
    """The public part of a table, which can be taken back one event at a time."""

    def __init__(self, cards: Cards, view: View) -> None:
        self.cards = cards
        self.hands = [size(side.hand) for side in view.players]
        self.stations = [set(side.upgrades) for side in view.players]
        self.fleets = [{ship.card for ship in side.fleet} for side in view.players]
        self.deck, self.discards = size(view.deck), len(view.discard)
        self.spares: list[Piece] = []

    def frame(self) -> dict[str, Any]:
        """The keys are the values of `data-lane`, `data-piece` and `data-figure` in the board's templates."""
        lanes: dict[str, list[str]] = {}
        shown = {"deck": self.deck, "discards": self.discards, "damage": 0}
        for seat, hand in enumerate(self.hands):
            fleet, station = sorted(self.fleets[seat]), station_order(self.cards, self.stations[seat])
            side = SeenPlayer(hand, tuple(station), tuple(Ship(card, ready=True) for card in fleet))
            resources = figures.resources(self.cards, side)
            lanes[f"{seat}-fleet"] = [f"ship-{card}" for card in fleet]
            lanes[f"{seat}-station"] = [f"upgrade-{card}" for card in station]
            shown |= {f"{seat}-{kind}": getattr(resources, kind) for kind in RESOURCE_NAMES}
            shown |= {f"{seat}-hand": hand, f"{seat}-beat": figures.damage_to_fall(self.cards, side)}
        return {"lanes": lanes, "figures": shown}

    def take_back(self, event: Event) -> None:
        match event:
            case Played():
                (self.fleets if event.role == "ship" else self.stations)[event.seat].discard(event.card)
                self.hands[event.seat] += 1
            case Attacked():
                self._take_back_strike(event)
                self._restore_ship(event.seat, event.card, damage=sum(event.power))
                self.hands[event.seat] += len(event.discard)
                self.discards -= 1 + len(event.discard)
            case Destroyed() if event.card != CORE:
                self._restore_upgrade(1 - event.seat, event.card)
                self.hands[event.seat] -= 1
            case Drew():
                self.hands[event.seat] -= size(event.cards)
                self.deck += size(event.cards)
            case Shuffled():
                self.deck -= size(event.deck)
                self.discards += size(event.deck)
            case Discarded():
                self.hands[event.seat] += len(event.cards)
                self.discards -= len(event.cards)

    def _take_back_strike(self, attack: Attacked) -> None:
        if not attack.target:
            return
        rival = 1 - attack.seat
        if attack.strike == "return_upgrade":
            self._restore_upgrade(rival, attack.target)
        else:
            self._restore_ship(rival, attack.target, damage=self.cards[attack.target].power)
        if attack.strike == "take_ship":
            self.fleets[attack.seat].discard(attack.target)
        elif attack.strike == "wreck_ship":
            self.discards -= 1
        else:
            self.hands[rival] -= 1

    def _restore_ship(self, seat: int, card: str, damage: int) -> None:
        self.fleets[seat].add(card)
        self.spares.append(Piece(card, "ship", Face(self.cards[card], Promise(damage, 0, works=()))))

    def _restore_upgrade(self, seat: int, card: str) -> None:
        self.stations[seat].add(card)
        self.spares.append(Piece(card, "upgrade", Face(self.cards[card])))
