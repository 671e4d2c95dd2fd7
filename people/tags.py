from django import template

from accounts.models import User
from people import circles

register = template.Library()
register.simple_tag(circles.standing_with)


@register.filter
def is_online_for(other: User, reader: User) -> bool:
    return circles.is_seen_online(other, by=reader)
