"""The course of a duel: the deal, the end of each turn, and who may see what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import with_config

from core.json_text import quoted
from core.refusals import Illegal
from core.sentences import sentence
from games.rules.base import (
    ENDINGS_BY_LEAVING,
    CardPlace,
    Leaving,
    Preview,
    Result,
    Rules,
    Step,
    Table,
    Viewer,
    cannot_resume,
    in_english,
)
from games.rules.codec import EXACT, Codec
from games.rules.dice import Dice
from games.rules.outpost18 import figures, turn
from games.rules.outpost18.actions import Action, Discard, EndTurn
from games.rules.outpost18.cards import Cards
from games.rules.outpost18.events import Drew, Event, Played, Shuffled
from games.rules.outpost18.figures import HAND_LIMIT, TURN_LIMIT
from games.rules.outpost18.position import Player, Position, SeenPlayer, Ship, View, size


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Options:
    """The duel has none."""


@dataclass(frozen=True, slots=True)
class Question:
    position: Position
    action: Action


QUESTIONS: Codec[Question] = Codec(Question, "")


class Outpost18(Rules[Options, Position, Action, Event, View]):
    game = "outpost18"
    name = "Outpost 18"
    round_name = "turn"
    seat_counts = range(2, 3)
    has_first_player = True
    ending_sentences = ENDINGS_BY_LEAVING | {
        "core_destroyed": sentence("A Station Core was destroyed."),
        "all_built": sentence("Every card was built as an upgrade, so nobody could attack again."),
        "turn_limit": sentence("Turn %(number)s ended with both cores standing.", number=TURN_LIMIT),
    }
    endings = in_english(ending_sentences)

    options = Codec(Options, "options")
    states = Codec(Position, "position")
    actions = Codec(tuple[Action, ...], "actions")
    events = Codec(tuple[Event, ...], "events")
    views = Codec(View, "view")

    def __init__(self, *, version: int, cards: Cards) -> None:
        super().__init__(version=version)
        self.cards = cards

    def start(self, options: Options, table: Table) -> Step[Position, Event]:
        """Seat 0 goes first. The seating is itself drawn, so that is a random player."""
        deck = tuple(table.dice.roll("deck").shuffled(sorted(self.cards)))
        first, second = deck[:2], deck[2:5]
        position = Position.opening(deck[5:], (Player(first), Player(second)))
        return Step(position, (Shuffled(deck), Drew(0, first), Drew(1, second)))

    def resume(self, state: Position, table: Table) -> Step[Position, Event]:
        is_running = state.phase == "main" or (state.phase == "discard" and len(state.me.hand) > HAND_LIMIT)
        has_each_card = sorted(place.card for place in _places(state)) == sorted(self.cards)
        has_ended = state.ending is not None or state.winner is not None
        if has_ended or not is_running or not has_each_card:
            raise cannot_resume()
        deck = tuple(table.dice.roll("deck").shuffled(sorted(state.deck)))
        return Step(replace(state, deck=deck), (Shuffled(deck),))

    def play(
        self, state: Position, seat: int, actions: Sequence[Action], table: Table
    ) -> Step[Position, Event]:
        # This is checked first. Otherwise the refusal of an action after end_turn could reveal the draw.
        if any(isinstance(action, EndTurn | Discard) for action in actions[:-1]):
            raise Illegal(
                "end_turn or a discard must be the last action of its move.", code="action_after_end"
            )
        events: list[Event] = []
        for action in actions:
            state = self._act(state, action, table.dice, events)
        if not _is_whole(state, actions):
            raise Illegal(
                "A move must end with end_turn, the discard or the winning blow.", code="incomplete_move"
            )
        return Step(state, tuple(events))

    def leave(
        self, state: Position, seats: Sequence[int], how: Leaving, table: Table
    ) -> Step[Position, Event]:
        return Step(replace(state, phase="over", winner=1 - seats[0], ending=how))

    def preview(self, state: Position, seat: int, draft: Sequence[Action]) -> Preview[View, Event]:
        step = self._plan(state, draft)
        return Preview(self.view(step.state, Viewer(seat)), step.events)

    def complete(self, state: Position, seat: int, draft: Sequence[Action]) -> tuple[Action, ...]:
        if _is_whole(self._plan(state, draft).state, draft):
            return tuple(draft)
        if state.phase == "discard":
            return (Discard(state.me.hand[HAND_LIMIT:]),)
        return (*draft, EndTurn())

    def round(self, state: Position) -> int:
        return state.turn

    def waiting(self, state: Position) -> list[int]:
        return [] if state.phase == "over" else [state.active]

    def still_in(self, state: Position) -> list[int]:
        return [0, 1] if state.winner is None else [state.winner]

    def scores(self, state: Position) -> tuple[int, ...]:
        """The damage that each station would take to fall."""
        standing = self.still_in(state)
        return tuple(
            figures.damage_to_fall(self.cards, player) if seat in standing else 0
            for seat, player in enumerate(state.players)
        )

    def result(self, state: Position) -> Result | None:
        if not state.ending:
            return None
        return Result(tuple(1 if state.winner in (seat, None) else 2 for seat in (0, 1)), state.ending)

    def habits(self, event: Event) -> Iterator[tuple[int, str, int]]:
        if isinstance(event, Played):
            yield event.seat, f"used {event.card}", 1
            yield event.seat, f"used {event.card} as {event.role}", 1

    def view(self, state: Position, viewer: Viewer) -> View:
        return View(
            turn=state.turn,
            active=state.active,
            phase=state.phase,
            winner=state.winner,
            plays=state.plays,
            damage=state.damage,
            bonus=state.bonus,
            discard=state.discard,
            deck=state.deck if viewer.sees_all else len(state.deck),
            players=tuple(
                SeenPlayer(
                    player.hand if viewer.sees(seat) else len(player.hand), player.upgrades, player.fleet
                )
                for seat, player in enumerate(state.players)
            ),
            legal=tuple(turn.legal(self.cards, state)) if viewer.seat == state.active else (),
        )

    def view_event(self, event: Event, viewer: Viewer) -> Event:
        if isinstance(event, Drew) and not viewer.sees(event.seat):
            return Drew(event.seat, size(event.cards))
        if isinstance(event, Shuffled) and not viewer.sees_all:
            return Shuffled(size(event.deck))
        return event

    def card_places(self, state: Position) -> list[CardPlace]:
        return list(_places(state))

    def referee(self, question: dict[str, Any]) -> dict[str, Any]:
        asked = QUESTIONS.load(question)
        for card, count in Counter(place.card for place in _places(asked.position)).items():
            if card not in self.cards or count > 1:
                raise Illegal(
                    "The position has an unknown or repeated card: %(card)s.",
                    code="unplayable_position",
                    card=quoted(card),
                )
        position = self.states.dump(self._act(asked.position, asked.action, Dice("referee"), []))
        del position["reshuffles"], position["ending"]  # Our own bookkeeping, not part of the notation.
        return {"position": position}

    def _plan(self, position: Position, draft: Sequence[Action]) -> Step[Position, Event]:
        events = []
        for action in draft:
            if isinstance(action, EndTurn):
                raise Illegal(
                    "A draft cannot end the turn, as that would show the draw. Send it as a move.",
                    code="draft_ends_turn",
                )
            position, event = turn.act(self.cards, position, action)
            events.append(event)
        return Step(position, tuple(events))

    def _act(self, position: Position, action: Action, dice: Dice, events: list[Event]) -> Position:
        if isinstance(action, EndTurn):
            turn.check_phase(position, action)
            position = self._draw(replace(position, plays=0, damage=0, bonus=0), dice, events)
            if len(position.me.hand) > HAND_LIMIT:
                return replace(position, phase="discard")
            return self._pass_turn(position)
        position, event = turn.act(self.cards, position, action)
        events.append(event)
        return self._pass_turn(position) if isinstance(action, Discard) else position

    def _draw(self, position: Position, dice: Dice, events: list[Event]) -> Position:
        count = figures.draws(self.cards, position.me)
        if count > len(position.deck) and position.discard:
            number = position.reshuffles + 1
            fresh = tuple(dice.roll("deck", number).shuffled(sorted(position.discard)))
            position = replace(position, deck=position.deck + fresh, discard=(), reshuffles=number)
            events.append(Shuffled(fresh))
        drawn, deck = position.deck[:count], position.deck[count:]
        events.append(Drew(position.active, drawn))
        me = replace(position.me, hand=position.me.hand + drawn)
        return turn.with_players(position, me, position.rival, deck=deck)

    def _pass_turn(self, position: Position) -> Position:
        if sum(len(player.upgrades) for player in position.players) == len(self.cards):
            return replace(position, phase="over", ending="all_built")
        if position.turn >= TURN_LIMIT:
            return replace(position, phase="over", ending="turn_limit")
        position = replace(
            position, turn=position.turn + 1, active=1 - position.active, phase="main", plays=1
        )
        me = replace(position.me, fleet=tuple(Ship(ship.card, ready=True) for ship in position.me.fleet))
        return turn.with_players(position, me, position.rival)


def _is_whole(after: Position, actions: Sequence[Action]) -> bool:
    return after.phase == "over" or any(isinstance(action, EndTurn | Discard) for action in actions)


def _places(position: Position) -> Iterator[CardPlace]:
    yield from (CardPlace(card, "deck", None, at) for at, card in enumerate(position.deck))
    yield from (CardPlace(card, "discard", None, at) for at, card in enumerate(position.discard))
    for seat, player in enumerate(position.players):
        yield from (CardPlace(card, "hand", seat, at) for at, card in enumerate(player.hand))
        yield from (CardPlace(card, "station", seat, at) for at, card in enumerate(player.upgrades))
        yield from (
            CardPlace(ship.card, "fleet", seat, at, ship.ready) for at, ship in enumerate(player.fleet)
        )
