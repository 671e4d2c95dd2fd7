"""The page in Settings that marks an account as a bot."""

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.http import SignedInRequest
from games.services import bot_accounts


class BotForm(forms.Form):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick this box to mark the account.")},
    )


@login_required
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def mark_as_bot(request: SignedInRequest) -> HttpResponse:
    form = BotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        bot_accounts.mark(user=request.user)
        messages.success(request, _("This is now a bot account."))
        return redirect("bot_settings")
    return render(request, "games/bot_settings.html", {"form": form})
