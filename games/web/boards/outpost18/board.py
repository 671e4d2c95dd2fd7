"""Outpost 18's board. Every form carries the plan so far, and adds one action to it."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any, cast

from django.http import QueryDict

from core.json_text import parse_json
from core.refusals import Illegal, NotNow
from games.reading.seen import SeenMatch, SeenSeat
from games.rules.outpost18.actions import Action, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, CORE_SHIELDS, name_of
from games.rules.outpost18.events import Event
from games.rules.outpost18.figures import HAND_LIMIT
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View, size
from games.web.boards.base import Board, Scene, Share, Shares
from games.web.boards.outpost18 import narration
from games.web.boards.outpost18.faces import Face
from games.web.boards.outpost18.table import show_side


class Outpost18Board(Board):
    game = "outpost18"
    tagline = "An 18-card duel. Every card is a ship or an upgrade: break their core first."
    score_name = "Damage that each station can take"

    def draw(self, scene: Scene) -> dict[str, Any]:
        match, decision = scene.match, scene.match.decision
        rules, view = cast(Outpost18, match.rules), cast(View, match.view)
        draft, planned = (decision.draft, decision.preview.events) if decision else ((), ())
        if decision and view.phase == "main":  # While discarding, the whole hand stays in sight.
            view = decision.preview.view
        if not decision:
            view = replace(view, legal=())
        chosen = [card for action in draft if isinstance(action, Discard) for card in action.cards]
        near = match.viewer.seat or 0
        log = [(move, self.narrate(move, match.seats)) for move in scene.moves]
        unseen = takewhile(lambda move: match.viewer.seat not in move.seats, reversed(scene.moves))
        news = list(unseen)[::-1] if match.you else []
        news_told = " ".join(line for move in news for line in self.narrate(move, match.seats))
        return {
            "view": view,
            "near": show_side(rules.cards, view, match.seats[near]),
            "far": show_side(rules.cards, view, match.seats[1 - near]),
            "deck_size": size(view.deck),
            "deck": () if isinstance(view.deck, int) else view.deck,
            "is_planning": bool(decision) and match.view.phase == "main",  # type: ignore[union-attr]
            "to_discard": _to_discard(match),
            "chosen": scene.typed.getlist("cards") if scene.typed else chosen,
            "plan": json.dumps(rules.actions.dump(draft)),
            "planned": [line for event in planned for line in self.tell([event], match.seats)],
            "news": news_told,
            "headline": narration.headline(match.seats[1 - near], news),
            "turns": [
                (turn, [line for _, lines in told for line in lines])
                for turn, told in groupby(log, key=lambda told: told[0].round)
            ][::-1],
            "unseen": [
                (
                    match.seats[seat].label if seat is not None else "The deck",
                    [place.card for place in places],
                )
                for seat, places in groupby(
                    (place for place in scene.final_cards if place.zone in ("hand", "deck")),
                    key=lambda place: place.seat,
                )
            ],
            "announcement": news_told,
        }

    def teach(self) -> dict[str, Any]:
        cards = cast(Outpost18, self.rules).cards
        return {"faces": {card.id: Face(card) for card in cards.values()}, "core_shields": CORE_SHIELDS}

    def read(self, match: SeenMatch, form: QueryDict, *, as_draft: bool) -> Any:
        plan = parse_json(form.get("plan") or "[]")
        if not isinstance(plan, list):
            raise Illegal("The plan must be a list of actions.")
        if form.get("type") == "discard":
            cards = form.getlist("cards")
            # Half a choice is not an error, but it is no draft either.
            return (
                [] if as_draft and len(cards) != _to_discard(match) else [{"type": "discard", "cards": cards}]
            )
        decision = match.decision
        if (
            decision
            and decision.token == form.get("decision")
            and plan != match.rules.actions.dump(decision.draft)
        ):
            raise NotNow("Your plan was changed in another window. This is how it stands now.")
        if form.get("type") == "undo":
            return plan[:-1]
        action: dict[str, Any] = {key: form[key] for key in ("type", "card", "as", "target") if form.get(key)}
        if discard := [card for card in form.getlist("discard") if card]:
            action["discard"] = discard
        return [*plan, action] if action else plan

    def doubt(self, match: SeenMatch, actions: Sequence[Action]) -> str | None:
        if not match.decision or tuple(actions) != (*match.decision.draft, EndTurn()):
            return None
        legal = match.decision.preview.view.legal
        if Destroy(CORE) in legal:
            return "You have enough damage to destroy their core and win."
        if any(isinstance(action, Play) for action in legal):
            return "You still have a play, and it is lost when the turn ends."
        if any(isinstance(action, Destroy) for action in legal):
            return "You have enough damage to destroy an upgrade, and it is lost when the turn ends."
        return None

    def if_time_runs_out(self, match: SeenMatch) -> str:
        assert match.decision
        draft = match.decision.draft
        if _to_discard(match):
            return "the cards you chose are discarded" if draft else "your newest cards are discarded"
        return (
            "your plan so far is played and your turn ends" if draft else "your turn ends with nothing played"
        )

    def describe_move(self, view: View, actions: Sequence[Action]) -> str:
        return narration.instructions(actions)

    def habits(self, counts: Counter[str]) -> list[Shares]:
        cards = cast(Outpost18, self.rules).cards
        rows = [
            Share(name_of(card), counts[f"used {card} as ship"], counts[f"used {card}"]) for card in cards
        ]
        overall = Share("All cards", sum(row.part for row in rows), sum(row.of for row in rows))
        favourites = [row for row in sorted(rows, key=lambda row: -row.of)[:6] if row.of]
        return [Shares("Played as a ship, not an upgrade", "plays", [overall, *favourites])]

    def statistics(self, counts: Counter[str]) -> list[Shares]:
        def score(label: str, when: str) -> Share:
            won, drawn, lost = (counts[f"{outcome} {when}"] for outcome in ("won", "drawn", "lost"))
            return Share(label, won + drawn / 2, won + drawn + lost)

        def by_card(heading: str, role: str) -> Shares:
            rows = (
                score(name_of(card), f"with used {card}{role}") for card in cast(Outpost18, self.rules).cards
            )
            return Shares(heading, "players", sorted(rows, key=lambda row: -row.percent))

        return [
            by_card("Win rate of those who played a card", ""),
            by_card("…as a ship", " as ship"),
            by_card("…as an upgrade", " as upgrade"),
            Shares(
                "Win rate by seat",
                "duels",
                [score("First player", "from seat 0"), score("Second", "from seat 1")],
            ),
        ]

    def tell(self, events: Sequence[Event], seats: Sequence[SeenSeat]) -> Iterator[str]:
        return narration.sentences(events, seats)


def _to_discard(match: SeenMatch) -> int:
    view = cast(View, match.view)
    return (
        size(view.players[view.active].hand) - HAND_LIMIT if match.decision and view.phase == "discard" else 0
    )
