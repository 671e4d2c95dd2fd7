"""Downloading one's data and deleting one's account. They are here because they span every app."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.decorators import rate_limit
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import F
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.http import SignedInRequest
from accounts.models import User
from accounts.providers import links
from clubs import tournament_data
from clubs.models import Club
from clubs.tournaments import entries
from core.deleted_rows import again_if_newly_linked
from core.http import in_english
from games.api.schemas import DamagedOut, MatchOut
from games.models import Match, Move
from games.reading import lists
from games.services import departure
from leaderboards.models import Change, Habits, Rating, Streak
from matchmaking import tickets
from notifications.models import Delivery, Preferences
from people.models import Friendship
from puzzles import progress


class DeleteForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


@login_required
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def your_data(request: SignedInRequest) -> HttpResponse:
    form, user = DeleteForm(request.POST or None), request.user
    asks_provider = links.are_the_only_way_in(user)
    # The admin's log of what a member of staff did would be deleted with their account.
    is_deleting = request.method == "POST" and not user.is_staff
    if is_deleting and asks_provider:
        deleted: HttpResponse = reauthentication_required(_delete_and_sign_out)(request)
        return deleted
    if is_deleting and form.is_valid():
        if user.check_password(form.cleaned_data["password"]):
            return _delete_and_sign_out(request)
        form.add_error("password", _("That is not your password."))
    running = user.seats.filter(match__status="running", is_out=False).count()
    context = {"form": form, "running": running, "asks_provider": asks_provider}
    return render(request, "accounts/your_data.html", context)


def _delete_and_sign_out(request: SignedInRequest) -> HttpResponse:
    delete_account(request.user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


@login_required
@in_english
def download(request: SignedInRequest) -> JsonResponse:
    response = JsonResponse(all_data(request.user), json_dumps_params={"indent": 1, "ensure_ascii": False})
    response["Content-Disposition"] = f'attachment; filename="outpost-{request.user.username}.json"'
    return response


@again_if_newly_linked
def delete_account(user: User) -> None:
    """Seats stay, with no name, so the others keep their replays and ratings."""
    # These come first, so that no match starts after the player has left them all. Each commits by itself,
    # because tickets and tournaments are locked after matches.
    tickets.cancel_all(user=user)
    entries.leave_all(user=user)
    with transaction.atomic():
        departure.leave_everything(user=user)
        User.objects.filter(pk=user.pk).delete()


def all_data(user: User) -> dict[str, Any]:
    """All that we hold on a player, but for credentials and for what their matches still hide from them."""
    return {
        "format": 1,
        **_account(user),
        **_company(user),
        **tournament_data.of(user),
        **_matches(user),
        **_around_matches(user),
        **_record(user),
        **_notices(user),
    }


def _account(user: User) -> dict[str, Any]:
    profile = (
        "username",
        "kind",
        "email",
        "time_zone",
        "language",
        "browser_language",
        "sleep_start",
        "sleep_end",
        "date_joined",
        "last_login",
    )
    return {
        "profile": {name: getattr(user, name) for name in profile},
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "linked_accounts": [
            {"provider": link.provider_name, "id": link.uid, "label": link.label, "linked_at": link.linked_at}
            for link in links.of(user)
        ],
        "account_mail": list(user.account_mails.values("kind", "detail", "to", "status", "created_at")),
        "tokens": list(user.tokens.values("label", "created_at")),
    }


def _company(user: User) -> dict[str, Any]:
    return {
        "blocked": list(user.blocked.values_list("username", flat=True)),
        "shows_online": user.shows_online,
        "friendships": list(_friendships(user)),
        "clubs": list(user.memberships.values("club", "is_organiser", "joined_at", name=F("club__name"))),
        "removed_from_clubs": list(Club.objects.filter(removed=user).values("id", "name")),
    }


def _matches(user: User) -> dict[str, Any]:
    matches = lists.all_of(user)
    return {
        "matches": [
            {
                **MatchOut.of(match).model_dump(mode="json"),
                "your_moves": _moves(match.id, match.viewer.seat),
            }
            for match in matches
        ],
        "damaged_matches": [
            {
                **DamagedOut.of(match).model_dump(mode="json"),
                "your_moves": _moves(
                    match.id, user.seats.filter(match=match.id).values_list("number", flat=True).first()
                ),
            }
            for match in matches.damaged
        ],
    }


def _around_matches(user: User) -> dict[str, Any]:
    return {
        "absences": list(user.absences.values("start", "end")),
        "misses": list(user.misses.values_list("at", flat=True)),
        "invitations": list(user.invitations.values("match", code=F("match__code"))),
        "removed_from_rooms": list(Match.objects.filter(removed=user).values_list("id", flat=True)),
        "uploads": list(user.uploads.values("id", "uploaded_at", "text")),
        "queue_tickets": list(
            user.tickets.values(
                "game", "pace", "seats", "rated", "status", "match", "is_no_show", "created_at"
            )
        ),
        "puzzles": progress.for_download(user),
        "chat": list(user.chat_messages.values("match", "sent_at", "text")),
        "reports": list(user.reports.values("made_at", "text", "answer")),
        "notes": list(user.notes.values("match", "text")),
    }


def _notices(user: User) -> dict[str, Any]:
    preferences, deliveries = Preferences.of(user), Delivery.objects.filter(notice__user=user)
    return {
        "notice_settings": {
            "muted": preferences.muted,
            "chosen": preferences.chosen,
            "unsubscribed": preferences.unsubscribed,
            "leads": preferences.leads,
            "was_offered_reminders": user.was_offered_reminders,
            "has_webhook": bool(preferences.webhook_url),
            "devices_added": list(user.devices.values_list("added_at", flat=True)),
        },
        "notices": list(user.notices.values("id", "kind", "match", "created_at")),
        "deliveries": [
            {
                "notice": one.notice_id,
                "transport": one.transport,
                "status": one.status,
                "reason": one.explanation,
                "changed_at": one.changed_at,
            }
            for one in deliveries
        ],
    }


def _record(user: User) -> dict[str, list[Any]]:
    ratings = Rating.objects.filter(competitor__user=user)
    changes = Change.objects.filter(competitor__user=user).exclude(number=None).order_by("number")
    return {
        "ratings": list(ratings.values("game", "ladder", "season", "points", "matches")),
        "rating_changes": list(changes.values("match", "at", "points", "gain")),
        "streaks": list(Streak.objects.filter(user=user).values("game", "with_private", "outcome", "length")),
        "habits": list(Habits.objects.filter(user=user).values("game", "private", "counts")),
    }


def _friendships(user: User) -> Iterator[dict[str, Any]]:
    for one in Friendship.objects.of(user).select_related("asker", "asked").order_by("pk"):
        names = {"asker": one.asker.username, "asked": one.asked.username}
        yield {**names, "status": one.status, "changed_at": one.changed_at}


def _moves(match_id: UUID, seat: int | None) -> list[Any]:
    if seat is None:
        return []
    return list(Move.objects.filter(match=match_id, entry__seat=seat).values("round", "made_at", "entry"))
