from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import mail, tokens
from accounts.http import SignedInRequest

MOST_TOKENS = 20


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What it is for"), max_length=60, widget=forms.TextInput({"dir": "auto"}))


def _is_making_a_token(request: SignedInRequest) -> bool:
    return request.method == "POST" and not request.POST.get("revoke")


@login_required
@never_cache
@reauthentication_required(enabled=_is_making_a_token)  # type: ignore[untyped-decorator]
def manage_tokens(request: SignedInRequest) -> HttpResponse:
    own = request.user.tokens.order_by("-pk")
    if revoked := request.POST.get("revoke"):
        for token in own:
            if str(token.pk) == revoked:
                token.delete()
        return redirect("tokens")
    form, fresh = TokenForm(request.POST or None), None
    if form.is_valid() and own.count() >= MOST_TOKENS:
        form.add_error(None, _("You can have %(most)s tokens. Revoke one first.") % {"most": MOST_TOKENS})
    if form.is_valid():
        label = form.cleaned_data["label"]
        # The token is shown in this answer only, because a redirect would have to store it somewhere.
        form, fresh = TokenForm(), tokens.issue(user=request.user, label=label)
        mail.warn(request.user, "token_made", label)
    return render(request, "accounts/tokens.html", {"form": form, "fresh": fresh, "tokens": own})
