"""Choosing how to be told, and seeing what was sent."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import mail
from accounts.http import SignedInRequest
from core.json_text import parse_json
from core.refusals import Illegal, Refusal
from core.translation import translate
from notifications import devices, dispatch, kinds, reminders
from notifications.models import Preferences, new_key
from notifications.transports import SENDERS, TRANSPORTS, push, webhook


def _save_choices(request: SignedInRequest, preferences: Preferences) -> str:
    offered = [kind.name for kind in kinds.offered_to(request.user)]
    preferences.unsubscribed = []
    for way in TRANSPORTS.values():
        ticked = request.POST.getlist(way.id)
        carried = [kind for kind in offered if way.carries(kind)]
        preferences.chosen[way.id] = [kind for kind in carried if kind in ticked]
        preferences.muted[way.id] = [kind for kind in carried if kind not in ticked]
        if way in SENDERS and not preferences.chosen[way.id]:
            preferences.unsubscribed.append(way.id)
    preferences.leads = [name for name in reminders.LEADS if name in request.POST.getlist("leads")]
    preferences.save(update_fields=["muted", "chosen", "unsubscribed", "leads"])
    dispatch.reschedule_reminders(user=request.user)
    return _("Saved.")


def _save_webhook(request: SignedInRequest, preferences: Preferences) -> str:
    if url := request.POST.get("webhook", "").strip():
        webhook.check_address(url)
    preferences.webhook_url = url
    preferences.save(update_fields=["webhook_url"])
    if url:
        mail.warn(request.user, "webhook_set")
    return _("The webhook is saved. Send it a test.") if url else _("The webhook is removed.")


def _add_device(request: SignedInRequest, preferences: Preferences) -> str:
    subscription = parse_json(request.POST.get("subscription", ""))
    devices.add(user=request.user, subscription=subscription, session=request.session)
    return _("Push is on for this device.")


def _remove_devices(request: SignedInRequest, preferences: Preferences) -> str:
    request.user.devices.all().delete()
    return _("Push is off on all your devices.")


def _reset_calendar(request: SignedInRequest, preferences: Preferences) -> str:
    preferences.calendar_key = new_key()
    preferences.save(update_fields=["calendar_key"])
    return _("The calendar has a new address, and the old one no longer works.")


def _send_test(request: SignedInRequest, preferences: Preferences) -> str:
    if (transport := request.POST.get("transport", "")) not in TRANSPORTS:
        raise Illegal("Choose what to test.", code="unknown_transport")
    dispatch.send_test(user=request.user, transport=transport)
    return _("A test is on its way. The list at the end of this page shows how it went.")


ACTIONS: dict[str, Callable[[SignedInRequest, Preferences], str]] = {
    "choices": _save_choices,
    "webhook": _save_webhook,
    "add_device": _add_device,
    "remove_devices": _remove_devices,
    "reset_calendar": _reset_calendar,
    "test": _send_test,
}


@login_required
@never_cache
def notice_settings(request: SignedInRequest) -> HttpResponse:
    user, preferences, status = request.user, Preferences.of(request.user), 200
    if action := ACTIONS.get(request.POST.get("do", "")):
        try:
            messages.success(request, action(request, preferences))
            return redirect("notice_settings")
        except Refusal as refusal:
            messages.error(request, translate(refusal))
            status = refusal.status
    context = {
        "transports": TRANSPORTS.values(),
        "rows": [
            (
                kind,
                [
                    (way, way.carries(kind.name), preferences.wants(way.id, kind.name))
                    for way in TRANSPORTS.values()
                ],
            )
            for kind in kinds.offered_to(user)
        ],
        "leads": reminders.LEADS,
        "chosen_leads": reminders.chosen_leads(preferences),
        "verified_address": user.verified_address,
        "devices": user.devices.count(),
        "push_key": push.public_key(),
        "has_webhook": bool(preferences.webhook_url),
        "calendar": reverse("calendar", args=[preferences.calendar_key]),
    }
    return render(request, "notifications/settings.html", context, status=status)
