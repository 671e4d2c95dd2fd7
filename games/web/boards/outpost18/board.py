"""Outpost 18's board. Every form carries the plan so far, and adds one action to it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any, cast

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.json_text import parse_json
from core.refusals import Illegal, NotNow
from core.translation import listing
from games.narration import NARRATORS
from games.narration.outpost18 import headline, tell_event
from games.reading.history import SeenMove
from games.reading.seen import SeenMatch
from games.rules.outpost18.actions import Action, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, name_of
from games.rules.outpost18.figures import HAND_LIMIT
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View, size
from games.web.boards.base import Board, Scene
from games.web.boards.outpost18.table import show_side


class Outpost18Board(Board):
    game = "outpost18"
    tagline = gettext_lazy("An 18-card duel. Every card is a ship or an upgrade: break their core first.")

    def draw(self, scene: Scene) -> dict[str, Any]:
        match, decision = scene.match, scene.match.decision
        rules, view = cast(Outpost18, match.rules), cast(View, match.view)
        draft, planned = (decision.draft, decision.preview.events) if decision else ((), ())
        is_planning = decision is not None and view.phase == "main"
        if not decision:
            view = replace(view, legal=())
        elif is_planning:  # A drafted discard is not previewed, so that the whole hand stays in sight.
            view = decision.preview.view
        chosen = [card for action in draft if isinstance(action, Discard) for card in action.cards]
        near_number = match.viewer.seat or 0
        near, far = match.seats[near_number], match.seats[1 - near_number]
        told = {move.number: NARRATORS[self.game].narrate(move, match.seats) for move in scene.moves}
        news = _moves_since_yours(scene)
        news_told = " ".join(line for move in news for line in told[move.number])
        return {
            "view": view,
            "near": show_side(rules.cards, view, near),
            "far": show_side(rules.cards, view, far),
            "deck_size": size(view.deck),
            "deck": () if isinstance(view.deck, int) else view.deck,
            "is_planning": is_planning,
            "to_discard": _to_discard(match),
            "chosen": scene.typed.getlist("cards") if scene.typed else chosen,
            "plan": json.dumps(rules.actions.dump(draft)),
            "planned": [tell_event(event, match.seats) for event in planned],
            "news": news_told,
            "headline": headline(far, news),
            "turns": [
                (turn, " ".join(line for move in moves for line in told[move.number]))
                for turn, moves in groupby(scene.moves, key=lambda move: move.round)
            ][::-1],
            "last_held": _last_held(scene),
            "announcement": news_told,
        }

    def read(self, match: SeenMatch, form: QueryDict, *, as_draft: bool) -> Any:
        plan = parse_json(form.get("plan") or "[]")
        if not isinstance(plan, list):
            raise Illegal("The plan must be a list of actions.", code="malformed")
        if form.get("type") == "discard":
            cards = form.getlist("cards")
            if as_draft and len(cards) != _to_discard(match):
                return []  # The player is still choosing, so there is nothing to save or to refuse.
            return [{"type": "discard", "cards": cards}]
        if _was_plan_changed_elsewhere(match, form, plan):
            raise NotNow(
                "Your plan was changed in another window. This is how it stands now.", code="plan_changed"
            )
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
            return _("You have enough damage to destroy their core and win.")
        if any(isinstance(action, Play) for action in legal):
            return _("You still have a play, and it is lost when the turn ends.")
        if any(isinstance(action, Destroy) for action in legal):
            return _("You have enough damage to destroy an upgrade, and it is lost when the turn ends.")
        return None


def _moves_since_yours(scene: Scene) -> list[SeenMove]:
    """Oldest first. A spectator has none."""
    if not scene.match.you:
        return []
    seat = scene.match.viewer.seat
    return list(takewhile(lambda move: seat not in move.seats, reversed(scene.moves)))[::-1]


def _last_held(scene: Scene) -> list[str]:
    """The cards that were still hidden when the match ended: a sentence for the deck and for each hand."""
    hidden = (place for place in scene.final_cards if place.zone in ("hand", "deck"))
    told = []
    for number, places in groupby(hidden, key=lambda place: place.seat):
        values = {"cards": listing(name_of(place.card) for place in places)}
        if number is None:
            told.append(_("The deck held %(cards)s.") % values)
        elif scene.match.seats[number].is_you:
            told.append(_("You held %(cards)s.") % values)
        else:
            told.append(_("%(name)s held %(cards)s.") % {"name": scene.match.seats[number].name, **values})
    return told


def _was_plan_changed_elsewhere(match: SeenMatch, form: QueryDict, plan: list[Any]) -> bool:
    """A form for a decision that has passed is left for the services to refuse."""
    decision = match.decision
    if not decision or decision.token != form.get("decision"):
        return False
    return bool(plan != match.rules.actions.dump(decision.draft))


def _to_discard(match: SeenMatch) -> int:
    view = cast(View, match.view)
    if not match.decision or view.phase != "discard":
        return 0
    return size(view.players[view.active].hand) - HAND_LIMIT
