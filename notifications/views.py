"""The inbox, and the pages that need no sign-in: unsubscribing, the calendar and the web app's files."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest, reader
from core.http import number_in
from core.json_text import parse_json
from notifications import devices, regions
from notifications.models import Preferences
from notifications.transports import calendar, inbox


@login_required
@never_cache
def show_inbox(request: SignedInRequest) -> HttpResponse:
    context = regions.INBOX.context(request, str(max(1, number_in(request.GET, "page"))))
    # Only opening the page counts as reading: a live update may reach a tab that nobody is looking at.
    if notices := context["page"].items:
        inbox.mark_read(user=request.user, up_to=notices[0].pk, since=notices[-1].pk)
    return render(request, "notifications/inbox.html", context)


def counters(request: HttpRequest) -> HttpResponse:
    return render(request, regions.COUNTERS.template, regions.COUNTERS.context(request))


@csrf_exempt
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058: a mail program posts with no cookie or token and follows no redirect. A GET only asks."""
    preferences = get_object_or_404(Preferences, unsubscribe_key=key)
    if request.method == "POST":
        preferences.unsubscribed = sorted({*preferences.unsubscribed, "email"})
        preferences.save(update_fields=["unsubscribed"])
    return render(request, "notifications/unsubscribe.html", {"player": preferences.user})


@csrf_exempt
@require_POST
def renew_push(request: HttpRequest) -> HttpResponse:
    """A service worker has no CSRF token. It proves itself with the old endpoint, which is a secret."""
    if not (user := reader(request)):
        return HttpResponse(status=401)
    devices.renew(
        user=user,
        old_endpoint=request.POST.get("old", ""),
        subscription=parse_json(request.POST.get("subscription", "")),
        session=request.session,
    )
    return HttpResponse(status=204)


@never_cache
def calendar_feed(request: HttpRequest, key: str) -> HttpResponse:
    preferences = get_object_or_404(Preferences, calendar_key=key, user__is_active=True)
    language = preferences.user.language_of_notices
    with translation.override(language):
        feed = calendar.feed(preferences)
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers={"Content-Language": language})


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"art/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    colours = dict.fromkeys(("background_color", "theme_color"), "#0b1018")
    app = {"id": "/", "name": "Outpost", "start_url": "/", "display": "standalone", "icons": icons, **colours}
    return JsonResponse(app, content_type="application/manifest+json")


@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only the pages below its own address."""
    return render(request, "notifications/service-worker.js", content_type="text/javascript")
