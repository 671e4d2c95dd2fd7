from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.finding import player_called
from accounts.http import SignedInRequest
from accounts.resume import resumes_after_sign_up
from core.refusals import Refusal
from core.translation import translate
from games.reading import access, seen
from people import challenges, circles, friendships

ACTIONS: dict[str, Callable[..., object]] = {
    "ask": friendships.ask,
    "accept": friendships.accept,
    "decline": friendships.decline,
    "withdraw": friendships.withdraw,
    "remove": friendships.remove,
}


@login_required
def friends(request: SignedInRequest) -> HttpResponse:
    if action := ACTIONS.get(request.POST.get("do", "")):
        try:
            other = player_called(request.POST.get("name", ""))
            action(user=request.user, other=other)
        except Refusal as refusal:
            messages.error(request, translate(refusal))
            return render(request, "people/friends.html", status=refusal.status)
        messages.success(request, _in_words(circles.standing_with(request.user, other)) % {"name": other})
        return redirect("profile", other.username) if "on_profile" in request.POST else redirect("friends")
    return render(request, "people/friends.html")


def _in_words(standing: str) -> str:
    """How the two stand now, which a press on an outdated page may not have changed."""
    return {
        "friend": _("You and %(name)s are now friends."),
        "outgoing": _("You have asked %(name)s to be your friend."),
        "incoming": _("%(name)s would like to be your friend."),
        "none": _("You and %(name)s are not friends, and no request is waiting."),
    }[standing]


@login_required
def show_online(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        friendships.show_online(user=request.user, is_shown=request.POST.get("shown") == "yes")
    return redirect("friends")


@resumes_after_sign_up
def challenge(request: SignedInRequest) -> HttpResponse:
    """`like` is the code of a match whose terms to use. The Play page's chooser sends `chosen-game`."""
    form, user = request.POST, request.user
    like = seen.read(access.by_code(request, form["like"]), user).terms if form.get("like") else None
    rival = player_called(form.get("name", ""))
    game = form.get("game") or form.get("chosen-game", "")
    return redirect(
        challenges.challenge(user=user, rival=rival, game=game, like=like, salt=form.get("salt", ""))
    )
