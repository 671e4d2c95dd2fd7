"""The settings that make clocks fit a player's life."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.forms import SleepForm
from accounts.http import SignedInRequest
from core.refusals import Refusal
from core.translation import translate
from games.reading.reliability import reliability
from games.services import away
from games.web.forms import AwayForm


@login_required
def time_settings(request: SignedInRequest) -> HttpResponse:
    user, asked = request.user, request.POST.get("do")
    sleep_form = SleepForm(request.POST if asked == "sleep" else None, instance=user)
    away_form = AwayForm(request.POST if asked == "away" else None)
    done = ""
    if sleep_form.is_valid():
        user.save(update_fields=["sleep_start", "sleep_end"])
        done = _("Saved. Deadlines that are already running stay where they are.")
    elif asked == "back":
        away.come_back(user=user)
        done = _("Welcome back. Your clocks are running again.")
    elif away_form.is_valid():
        try:
            away.go(user=user, length=timedelta(seconds=away_form.cleaned_data["length"]))
            done = _("You are away. Your clocks have stopped in the long matches that allow it.")
        except Refusal as refusal:
            away_form.add_error("length", translate(refusal))
    if done:
        messages.success(request, done)
        return redirect("time_settings")
    context = {
        "sleep_form": sleep_form,
        "away_form": away_form,
        "is_away": user.is_away(timezone.now()),
        "allowance_left": away.allowance_left(user).total_seconds(),
        "reliability": reliability(user),
    }
    return render(request, "games/time_settings.html", context)
