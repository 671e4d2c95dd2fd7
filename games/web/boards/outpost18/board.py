"""Outpost 18's board. Every form carries the plan so far, and adds one action to it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, cast

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.json_text import parse_json
from core.refusals import Illegal, NotNow
from core.translation import listing
from games.bots.outpost18.forecasts import Forecaster
from games.narration.outpost18 import tell_event
from games.reading.values import SeenMatch
from games.rules.outpost18.actions import Action, Destroy, Discard, EndTurn, Play
from games.rules.outpost18.cards import CORE, name_of
from games.rules.outpost18.figures import HAND_LIMIT
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import View, size
from games.web.boards.base import Board, Scene
from games.web.boards.outpost18 import pictures, recent, rules_page
from games.web.boards.outpost18.faces import Face
from games.web.boards.outpost18.playback import playback
from games.web.boards.outpost18.table import Piece, show_side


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
        forecaster, near_number = Forecaster(rules, view), match.viewer.seat or 0
        near, far = (show_side(match, view, number, forecaster) for number in (near_number, 1 - near_number))
        discards = [Piece(card, "discards", Face(rules.cards[card])) for card in view.discard]
        in_sight = [*discards, *near.hand, *near.fleet, *near.station, *far.hand, *far.fleet, *far.station]
        to_play_out = [] if planned else recent.to_play_out(scene)
        return {
            "view": view,
            "near": near,
            "far": far,
            "sides": (far, near),
            "discards": discards,
            # Their order is fixed, since a sheet that a live update had to move would close.
            "pieces": sorted(in_sight, key=lambda piece: piece.id),
            "deck_size": size(view.deck),
            "deck": () if isinstance(view.deck, int) else view.deck,
            "damage": 0 if match.ended_at else view.damage,
            "is_replay": scene.is_replay,
            "turn": scene.moves[-1].round if scene.is_replay and scene.moves else match.round,
            "is_planning": is_planning,
            "draws": forecaster.draws() if is_planning and view.phase == "main" else 0,
            "to_discard": _to_discard(match),
            "chosen": scene.typed.getlist("cards") if scene.typed else chosen,
            "plan": json.dumps(rules.actions.dump(draft)),
            "planned": [tell_event(event, match.seats) for event in planned],
            "playback": playback(rules.cards, view, to_play_out, match.seats),
            "last_held": _last_held(scene),
            **recent.in_words(scene),
        }

    def draw_rules(self) -> dict[str, Any]:
        return rules_page.context()

    def draw_decision(
        self, match: SeenMatch, seat: int, played: Sequence[Action], better: Sequence[Action]
    ) -> dict[str, Any]:
        return pictures.decision(match, seat, played, better)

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
