"""The rows that follow from a step of the log. Playing and refolding both make them here."""

from dataclasses import asdict
from typing import Any

from games.models import CardState, Match, Round
from games.rules import log
from games.rules.base import SPECTATOR, CardPlace, Step


def closed_round(match: Match, before: Any, step: Step[Any, Any], number: int) -> Round | None:
    """The round that move `number` brought to an end, if it did."""
    rules = match.rules
    if not log.closes_round(rules, before, step.state):
        return None
    return Round(
        match=match,
        number=rules.round(before),
        step=number,
        scores=list(rules.scores(step.state)),
        events=rules.events.dump(rules.view_events(step.events, SPECTATOR)),
    )


def moved_cards(match: Match, before: Any | None, after: Any) -> list[CardState]:
    return [CardState(match=match, **asdict(place)) for place in new_places(match, before, after)]


def new_places(match: Match, before: Any | None, after: Any) -> list[CardPlace]:
    unmoved = set(match.rules.card_places(before)) if before else set()
    return [place for place in match.rules.card_places(after) if place not in unmoved]
