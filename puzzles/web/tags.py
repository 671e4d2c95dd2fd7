"""Template tags for puzzles, available in every template."""

from typing import Any

from django import template

from accounts.http import reader
from puzzles import progress
from puzzles.web import cards, names

register = template.Library()


@register.inclusion_tag("puzzles/_today.html", takes_context=True)
def todays_puzzles(context: template.Context) -> dict[str, Any]:
    """The page needs css/puzzles.css and games/_picture_assets.html."""
    calendar = progress.calendar(reader(context["request"]))
    return {"calendar": calendar, "cards": cards.todays(calendar)}


@register.filter
def difficulty_name(difficulty: str) -> str:
    return str(names.DIFFICULTY_NAMES[difficulty])
