from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import languages, mail
from accounts.forms import ProfileForm
from accounts.http import SignedInRequest
from accounts.models import User
from core.http import way_back


@login_required
def profile_settings(request: SignedInRequest) -> HttpResponse:
    # A copy, or a refused name would show in the page's header.
    player = User.objects.get(pk=request.user.pk)
    form = ProfileForm(
        request.POST or None, instance=player, initial={"time_zone": timezone.get_current_timezone_name()}
    )
    if form.is_valid() and _save_profile(form):
        languages.choose(request.user, player.language)
        translation.activate(languages.language_for(request, player))
        if player.username != request.user.username:
            mail.warn(player, "renamed", request.user.username)
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


def _save_profile(form: ProfileForm) -> bool:
    """False if someone else has taken the name since the form was checked. The form then says so."""
    try:
        with transaction.atomic():
            form.instance.save(update_fields=["username", "time_zone"])
    except IntegrityError:
        form.add_error("username", _("That name is taken."))
        return False
    return True


@login_required
def blocked_players(request: SignedInRequest) -> HttpResponse:
    name, problem = request.POST.get("name", ""), ""
    if request.method == "POST":
        player = User.objects.named(name)
        if player is None:
            problem = _("No player has that name.")
        elif player == request.user:
            problem = _("You cannot block yourself.")
        else:
            _block_or_unblock(request, player)
            return redirect(way_back(request, "blocked"))
    context = {"blocked": request.user.blocked.order_by("username"), "typed": name, "problem": problem}
    return render(request, "accounts/blocked.html", context)


def _block_or_unblock(request: SignedInRequest, player: User) -> None:
    if "unblock" in request.POST:
        request.user.blocked.remove(player)
        messages.success(request, _("%(name)s is no longer blocked.") % {"name": player})
    else:
        request.user.blocked.add(player)
        messages.success(request, _("%(name)s is blocked.") % {"name": player})


def follow_signup_link(request: HttpRequest, key: str) -> HttpResponse:
    request.session["signup_link"] = key
    return redirect("account_signup")
