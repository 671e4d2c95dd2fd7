"""The one offer of reminders, to a player who is in a long match and could not be reminded of it."""

from typing import Any

from django import template
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.http import SignedInRequest
from accounts.models import User
from core.http import way_back
from core.json_text import parse_json
from core.refusals import NotNow, Refusal
from core.regions import is_live_update
from core.translation import translate
from games.models import Status
from games.reading.values import SeenMatch
from notifications import devices, dispatch
from notifications.kinds import KINDS
from notifications.models import TURN_KINDS, Preferences
from notifications.transports import push

register = template.Library()


@register.simple_tag(takes_context=True)
def reminder_offer(context: template.Context, match: SeenMatch) -> dict[str, Any] | None:
    """Makes the offer if it is due. It asks the database at most once for each match.

    A live update may never be seen, so the offer waits for a page that the player opens or a button's answer.
    """
    request = context["request"]
    if not _could_need_reminders(match) or is_live_update(request):
        return None
    user = request.user
    is_checked = user.reminders_checked_at and user.reminders_checked_at >= match.created_at
    if user.was_offered_reminders or is_checked:
        return None
    preferences = Preferences.of(user)
    not_yet_offered = User.objects.filter(pk=user.pk, was_offered_reminders=False)
    if _can_be_reminded(preferences):
        not_yet_offered.update(reminders_checked_at=timezone.now())
        return None
    if not not_yet_offered.update(was_offered_reminders=True):
        return None
    address = user.emailaddress_set.order_by("-verified").first()
    return {
        "push_key": push.public_key(),
        "can_mail": settings.HAS_MAIL_SERVER and not user.is_guest,
        "address": address,
        "calendar": f"webcal://{request.get_host()}{reverse('calendar', args=[preferences.calendar_key])}",
    }


def _could_need_reminders(match: SeenMatch) -> bool:
    """Nobody is kept waiting by a player whose only rivals are built-in bots."""
    if match.is_live or match.status != Status.RUNNING or match.you is None:
        return False
    return not match.you.is_out and any(seat.user_id for seat in match.rivals)


def _can_be_reminded(preferences: Preferences) -> bool:
    """A calendar does not count, because it may be a day out of date."""
    user = preferences.user
    is_set_up = {
        "email": settings.HAS_MAIL_SERVER and user.verified_address,
        "push": user.devices.exists(),
        "webhook": preferences.webhook_url,
    }
    return any(is_set_up[way] and preferences.wants(way, kind) for way in is_set_up for kind in TURN_KINDS)


@login_required
def accept(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            messages.success(request, _turn_on(request))
        except Refusal as refusal:
            messages.error(request, translate(refusal))
    return redirect(way_back(request, "notice_settings"))


def _turn_on(request: SignedInRequest) -> str:
    user = request.user
    if "subscription" in request.POST:
        devices.add(user=user, subscription=parse_json(request.POST["subscription"]), session=request.session)
        _carry_reminders(user, "push")
        return _("Push is on for this device.")
    if not user.verified_address:
        raise NotNow(dispatch.NOT_SET_UP["email"], code="transport_not_set_up")
    _carry_reminders(user, "email")
    return _("Reminders by e-mail are on.")


def _carry_reminders(user: User, way: str) -> None:
    """The player may once have turned this transport off. Only their turns and reminders come back."""
    preferences = Preferences.of(user)
    muted = set(preferences.muted.get(way, ()))
    if way in preferences.unsubscribed:
        preferences.unsubscribed.remove(way)
        muted = set(KINDS)
    preferences.muted[way] = sorted(muted - set(TURN_KINDS))
    preferences.save(update_fields=["muted", "unsubscribed"])
