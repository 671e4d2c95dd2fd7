"""The tag with which a review draws one decision on its game's board."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from games.reading.replay import Replay
from games.rules.base import Viewer
from games.web.boards import BOARDS

register = template.Library()


@register.simple_tag
def decision_picture(replay: Replay, step: int, seat: int, better_actions: list[Any] | None) -> str:
    """The position at `step` as the seat saw it, with the move that it made and perhaps a better one."""
    match = replay.at(step, Viewer(seat))
    board = BOARDS[match.rules.game]
    better = () if better_actions is None else match.rules.actions.load(better_actions)
    context = board.draw_decision(match, seat, replay.actions_after(step), better)
    return render_to_string(board.template("_decision"), {"seat": match.seats[seat], **context})
