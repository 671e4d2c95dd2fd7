from django import template

from accounts.models import User
from notifications.transports import inbox

register = template.Library()


@register.filter
def unread_notices(user: User) -> int:
    return inbox.unread(user).count()
