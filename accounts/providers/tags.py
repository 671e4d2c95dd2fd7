from typing import Any

from allauth.account.utils import get_next_redirect_url
from django import template
from django.template import RequestContext
from django.urls import reverse

from accounts.models import User
from accounts.providers import links, offered

register = template.Library()
BUTTONS = "accounts/providers/_buttons.html"


@register.inclusion_tag(BUTTONS, takes_context=True)
def sign_in_buttons(context: RequestContext) -> dict[str, Any]:
    return _buttons(context, offered.providers(), "provider_sign_in")


@register.inclusion_tag(BUTTONS, takes_context=True)
def confirm_buttons(context: RequestContext) -> dict[str, Any]:
    return _buttons(context, links.usable_providers(context["user"]), "provider_confirm")


@register.simple_tag
def provider_links(user: User) -> list[links.Link]:
    return links.of(user)


@register.simple_tag
def has_provider_settings(user: User) -> bool:
    return bool(offered.providers() or links.of(user))


def _buttons(context: RequestContext, providers: list[offered.Provider], route: str) -> dict[str, Any]:
    return {"providers": providers, "action": reverse(route), "next": get_next_redirect_url(context.request)}
