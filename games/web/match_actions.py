"""The buttons of a match's page."""

import re
from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from accounts import guests
from accounts.http import SignedInRequest
from accounts.resume import resumes_after_sign_up
from core.http import go_to, is_from_script, number_in, wants_no_drawing
from core.refusals import Refusal
from core.regions import digest
from core.translation import translate
from games.reading import access, seen
from games.services import invitations, leaving, lobby, play, rematches, talk
from games.web import match_page
from games.web.boards import BOARDS

Action = Callable[[SignedInRequest, UUID], HttpResponse | None]
View = Callable[..., HttpResponse]


def on_the_page(action: Action) -> View:
    """Runs the action, then shows the match again: as it now is, or with the reason for a refusal."""

    @wraps(action)
    def view(request: SignedInRequest, code: str) -> HttpResponse:
        match_id = access.by_code(request, code)
        try:
            if response := action(request, match_id):
                return response
        except Refusal as refusal:
            if wants_no_drawing(request):
                return JsonResponse(
                    {"detail": translate(refusal), "code": refusal.code}, status=refusal.status
                )
            return match_page.draw(request, match_id, refusal=refusal)
        if wants_no_drawing(request):
            return HttpResponse(status=204)
        return match_page.draw(request, match_id) if is_from_script(request) else redirect("match", code)

    return view


def button(action: Action) -> View:
    view = on_the_page(action)

    @wraps(action)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        page = reverse("match", args=[code])
        if request.method != "POST":  # A refused form leaves its address in the browser's bar.
            return redirect(page)
        if not request.user.is_authenticated:
            return go_to(request, redirect_to_login(page).url)
        return view(request, code)

    return guarded


def join(request: HttpRequest, code: str) -> HttpResponse:
    """A visitor who types a name joins as a guest. Any other visitor signs up or in first."""
    return (_join_as_guest if guests.is_arriving_by_name(request) else _join)(request, code=code)


@on_the_page
def _join_as_guest(request: HttpRequest, match_id: UUID) -> HttpResponse:
    with guests.playing(request, name=request.POST.get("name", "")) as guest:
        match = lobby.join(match_id=match_id, user=guest, salt=request.POST.get("salt", ""))
    return go_to(request, match.get_absolute_url())  # The whole page changes, with its header and its socket.


@resumes_after_sign_up
@on_the_page
def _join(request: SignedInRequest, match_id: UUID) -> None:
    lobby.join(match_id=match_id, user=request.user, salt=request.POST.get("salt", ""))


@button
def leave(request: SignedInRequest, match_id: UUID) -> HttpResponse:
    leaving.leave(match_id=match_id, user=request.user)
    room = seen.read(match_id, request.user)
    is_still_hosting = room.is_hosted_by_you and not room.ended_at
    return go_to(request, room.url if is_still_hosting else reverse("home"))


@button
def add_bot(request: SignedInRequest, match_id: UUID) -> None:
    lobby.add_bot(match_id=match_id, host=request.user, level=request.POST.get("level", ""))


@button
def invite(request: SignedInRequest, match_id: UUID) -> None:
    invitations.invite(match_id=match_id, host=request.user, name=request.POST.get("name", ""))


@button
def remove(request: SignedInRequest, match_id: UUID) -> None:
    leaving.remove(match_id=match_id, host=request.user, seat_id=number_in(request.POST, "seat"))


@button
def withdraw(request: SignedInRequest, match_id: UUID) -> None:
    invitations.withdraw_invitation(
        match_id=match_id, host=request.user, user_id=number_in(request.POST, "user")
    )


@button
def cancel(request: SignedInRequest, match_id: UUID) -> None:
    leaving.cancel(match_id=match_id, host=request.user)


@button
def start(request: SignedInRequest, match_id: UUID) -> None:
    lobby.start(match_id=match_id, host=request.user)


@button
def draft(request: SignedInRequest, match_id: UUID) -> HttpResponse | None:
    match = seen.read(match_id, request.user)
    actions = BOARDS[match.rules.game].read(match, request.POST, as_draft=True)
    play.save_draft(
        match_id=match_id, user=request.user, decision=request.POST.get("decision", ""), actions=actions
    )
    if not wants_no_drawing(request):
        return None
    # With this the page marks itself up to date. A lesson's advice follows the draft, so it is redrawn.
    return HttpResponse(status=204, headers={"Outpost-Draft": "" if match.is_lesson else digest(actions)})


@button
def move(request: SignedInRequest, match_id: UUID) -> HttpResponse | None:
    match, decision = seen.read(match_id, request.user), request.POST.get("decision", "")
    board = BOARDS[match.rules.game]
    actions = board.read(match, request.POST, as_draft=False)
    must_ask = match.decision and match.decision.token == decision and "sure" not in request.POST
    if must_ask and (doubt := board.doubt(match, match.rules.actions.load(actions))):
        return match_page.draw(request, match_id, doubt=doubt)
    play.lock_in(match_id=match_id, player=request.user, decision=decision, actions=actions)
    return None


@button
def resign(request: SignedInRequest, match_id: UUID) -> None:
    play.resign(match_id=match_id, user=request.user, series="series" in request.POST)


@button
def rematch(request: SignedInRequest, match_id: UUID) -> HttpResponse:
    room = rematches.ask(match_id=match_id, user=request.user, salt=request.POST.get("salt", ""))
    return go_to(request, room.get_absolute_url())


@button
def say(request: SignedInRequest, match_id: UUID) -> None:
    talk.say(
        match_id=match_id,
        user=request.user,
        text=request.POST.get("text", ""),
        key=_key_in(request.POST, "key"),
    )


@button
def note(request: SignedInRequest, match_id: UUID) -> HttpResponse | None:
    form, text = request.POST, request.POST.get("note", "")
    edit = None
    if "revision" in form:
        edit = talk.Edit(number_in(form, "revision"), _key_in(form, "writer"), number_in(form, "sequence"))
    saved = talk.save_note(match_id=match_id, user=request.user, text=text, edit=edit)
    if not wants_no_drawing(request):
        return None
    return JsonResponse({"text": saved.text, "revision": saved.revision, "is_merged": not saved.writer})


def _key_in(form: QueryDict, name: str) -> str:
    """A random key that a page has made up. Anything else is taken as none."""
    key = str(form.get(name, ""))
    return key if re.fullmatch(r"[0-9-]{1,30}", key) else ""
