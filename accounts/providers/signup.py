"""The page on which someone whom a provider has identified chooses a name.

It is the password's sign-up page without the password, so it has the same name rules, invitations and limits.
"""

import time
from dataclasses import asdict
from typing import Any, cast

from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url, perform_login
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import guests
from accounts.allauth_forms import SignupForm
from accounts.claiming import AtomicSignupView, ClaimForm
from accounts.models import User
from accounts.providers import links, offered
from accounts.providers.links import Identity
from core.refusals import NotNow

KEY = "identity_signing_up"
SECONDS_TO_CHOOSE = 30 * 60


def begin(request: HttpRequest, identity: Identity, next_path: str) -> HttpResponse:
    request.session[KEY] = {"identity": asdict(identity), "until": time.time() + SECONDS_TO_CHOOSE}
    return redirect_to_login(next_path, "provider_signup") if next_path else redirect("provider_signup")


def choose_a_name(request: HttpRequest) -> HttpResponseBase:
    next_path = get_next_redirect_url(request) or "/"
    if request.user.is_authenticated:
        return redirect(next_path)
    kept = request.session.get(KEY)
    if not (kept and kept["until"] > time.time() and offered.find(kept["identity"]["provider"])):
        request.session.pop(KEY, None)
        messages.warning(request, _("That sign-up has run out. Start it again."))
        return redirect_to_login(next_path)
    response: HttpResponseBase = SignupView.as_view(identity=Identity(**kept["identity"]))(request)
    return response


class WithoutPassword(SignupForm):
    def __init__(self, *args: Any, identity: Identity, **kwargs: Any) -> None:
        self.identity = identity
        super().__init__(*args, **kwargs)
        del self.fields["password1"]

    def save(self, request: HttpRequest) -> User:
        user = cast("User", super().save(request))
        links.store(user, self.identity)
        if self.identity.is_address_verified and user.email == self.identity.address:
            # This leaves the address unverified if another account has verified it.
            EmailAddress.objects.get_for_user(user, user.email).set_verified()
        request.session.pop(KEY, None)
        return user


class ClaimWithoutPassword(WithoutPassword, ClaimForm):  # type: ignore[misc]
    pass


class SignupView(AtomicSignupView):
    template_name = "accounts/providers/signup.html"
    identity: Identity = None  # type: ignore[assignment]

    def get_form_class(self) -> type[WithoutPassword]:
        return ClaimWithoutPassword if guests.set_aside(self.request) else WithoutPassword

    def get_form_kwargs(self) -> dict[str, Any]:
        arguments = {**super().get_form_kwargs(), "identity": self.identity}
        if guest := guests.set_aside(self.request):
            arguments["guest"] = guest
        return arguments

    def get_initial(self) -> dict[str, str]:
        return {"username": self.identity.username, "email": self.identity.address}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        identity = self.identity
        # Only someone who has shown that the address is theirs is told that an account has it.
        is_known = identity.is_address_verified and EmailAddress.objects.is_verified(identity.address)
        provider = offered.find(identity.provider)
        return {**super().get_context_data(**kwargs), "provider": provider, "is_address_known": is_known}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except NotNow:  # The guest is gone, perhaps through the other half of a double press.
            if signed_in := self._sign_in_if_signed_up():
                return signed_in
            raise

    def form_invalid(self, form: WithoutPassword) -> HttpResponse:
        return self._sign_in_if_signed_up() or super().form_invalid(form)

    def closed(self) -> HttpResponse:
        return self._sign_in_if_signed_up() or super().closed()  # type: ignore[no-untyped-call]

    def _sign_in_if_signed_up(self) -> HttpResponse | None:
        """The form was sent twice, or from two browsers, and the other request has made the account."""
        if not (user := links.owner(self.identity)):
            return None
        self.request.session.pop(KEY, None)
        onward = self.get_success_url()  # type: ignore[no-untyped-call]
        response: HttpResponse = perform_login(self.request, user, redirect_url=onward)
        return response
