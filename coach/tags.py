from django import template

from coach.lessons import LESSONS
from coach.lessons.base import Advice
from games.reading.values import SeenMatch

register = template.Library()


@register.simple_tag
def advice_for(match: SeenMatch) -> Advice | None:
    return LESSONS[match.rules.game].advise(match) if match.is_lesson and match.decision else None


@register.filter
def percent(share: float) -> int:
    return round(100 * share)
