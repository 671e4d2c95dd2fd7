"""Signing in, confirming who one is, and linking and unlinking, each through a provider."""

from allauth.account.decorators import reauthentication_required
from allauth.account.internal.flows.reauthentication import resume_request
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from accounts import security
from accounts.http import SignedInRequest, reader
from accounts.providers import confirmation, handshake, links, offered, signup
from accounts.providers.handshake import Answer, Failed, Purpose

# The page from which the browser last set out. A trip that fails ends there.
SET_OUT_FROM = "provider_trip_from"
PAGES = {Purpose.SIGN_IN: "account_login", Purpose.LINK: "providers", Purpose.CONFIRM: "provider_confirm"}


@rate_limit(action="login")  # type: ignore[untyped-decorator]
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or request.user.is_authenticated:
        return _to_page(Purpose.SIGN_IN, get_next_redirect_url(request))
    return _set_out(request, Purpose.SIGN_IN, request.POST.get("provider", ""))


@login_required
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def confirm(request: SignedInRequest) -> HttpResponse:
    """Asks again before a sensitive step, and takes that step once the provider has answered."""
    if request.method == "POST":
        return _set_out(request, Purpose.CONFIRM, request.POST.get("provider", ""))
    if confirmation.is_recent(request):
        return resume_request(request) or redirect("settings")
    if request.user.has_usable_password():
        return redirect_to_login(get_next_redirect_url(request) or "/", "account_reauthenticate")
    return render(request, "accounts/providers/confirm.html")


@login_required
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
@rate_limit(action="login")  # type: ignore[untyped-decorator]
def manage(request: SignedInRequest) -> HttpResponse:
    if "link" in request.POST:
        return _set_out(request, Purpose.LINK, request.POST["link"])
    own = links.of(request.user)
    if request.method == "POST":
        for link in own:
            if str(link.pk) == request.POST.get("unlink"):
                _unlink(request, link)
        return redirect("providers")
    linked = [link.provider for link in own]
    others = [provider for provider in offered.providers() if provider not in linked]
    return render(request, "accounts/providers/manage.html", {"links": own, "others": others})


@require_GET
def come_back(request: HttpRequest, key: str) -> HttpResponse:
    try:
        answer = handshake.finish(request, _provider(key))
        if answer.purpose == Purpose.SIGN_IN:
            return _finish_signing_in(request, answer)
        return _finish_for_a_player(request, answer)
    except Failed as failure:
        messages.warning(request, str(failure))
        return redirect(request.session.get(SET_OUT_FROM, "account_login"))


def _set_out(request: HttpRequest, purpose: Purpose, key: str) -> HttpResponse:
    """Answers with a page that leads on by itself.

    Browsers hold every redirect after a form to the form-action of the content security policy, and nobody
    can list the hosts through which a provider may redirect.
    """
    next_path = get_next_redirect_url(request) or ""
    back = _to_page(purpose, next_path)
    try:
        provider = _provider(key)
        address = handshake.begin(request, provider, purpose, next_path)
    except Failed as failure:
        messages.warning(request, str(failure))
        return back
    request.session[SET_OUT_FROM] = back["Location"]
    response = render(request, "accounts/providers/leaving.html", {"provider": provider, "address": address})
    response["Refresh"] = f"0; url={address}"
    return response


def _provider(key: str) -> offered.Provider:
    if provider := offered.find(key):
        return provider
    raise Failed(_("This site does not offer that way of signing in."))


def _to_page(purpose: Purpose, next_path: str | None) -> HttpResponse:
    return redirect_to_login(next_path, PAGES[purpose]) if next_path else redirect(PAGES[purpose])


def _finish_signing_in(request: HttpRequest, answer: Answer) -> HttpResponse:
    if request.user.is_authenticated:  # Another tab has signed in meanwhile.
        return redirect(answer.next or "home")
    if not (user := links.owner(answer.identity)):
        return signup.begin(request, answer.identity, answer.next)
    response: HttpResponse = perform_login(request, user, redirect_url=answer.next)
    return response


def _finish_for_a_player(request: HttpRequest, answer: Answer) -> HttpResponse:
    user = reader(request)  # The guest gate has made a guest a visitor here.
    if not user or user.pk != answer.user_id:
        raise Failed(_("You were signed out meanwhile, so nothing has changed."))
    if answer.purpose == Purpose.LINK:
        try:
            links.add(user, answer.identity)
        except ValidationError as error:
            raise Failed(error.messages[0]) from None
        messages.success(request, _("It is linked, and you can sign in with it."))
        return redirect("providers")
    if links.owner(answer.identity) != user:
        raise Failed(_("That is not the account that you linked. Try again with the one that you did."))
    if answer.checked_at is not None and not confirmation.is_fresh(answer.checked_at):
        raise Failed(_("The provider did not ask you to sign in again. Sign out there, then try again."))
    confirmation.note(request)
    return _to_page(Purpose.CONFIRM, answer.next)


@transaction.atomic
def _unlink(request: SignedInRequest, link: links.Link) -> None:
    try:
        links.remove(request.user, link)
    except ValidationError as error:
        messages.warning(request, error.messages[0])
    else:
        security.sign_out_other_browsers(request, user=request.user)
        messages.success(request, _("It is unlinked, and every other browser is signed out."))
