"""Buttons that work for a visitor with no account yet."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from core.http import go_to
from core.refusals import Illegal

KEY = "resume"
# Anyone can have a form kept, so a larger one than any page sends is refused.
LONGEST_FORM = 4_000


def resumes_after_sign_up(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a POST view. A visitor's form is kept in the session while they sign up or in, then sent on.

    So is a guest's, if it has a field `sign_up`.
    Only a form that passed the CSRF check is kept, so a bare link to the view never acts.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        user = request.user
        if not user.is_authenticated or (user.is_guest and "sign_up" in request.POST):
            if request.method == "POST":
                _keep_form(request)
            entrance = "account_login" if "sign_in" in request.POST else "account_signup"
            return go_to(request, redirect_to_login(request.path, entrance).url)
        if request.method != "POST":
            kept = request.session.pop(KEY, {})
            if kept.get("path") != request.path:
                return redirect("home")
            request.POST = QueryDict(kept["form"])
        return view(request, **kwargs)

    return wrapper


def _keep_form(request: HttpRequest) -> None:
    form = request.POST.urlencode()
    if len(form) > LONGEST_FORM:
        raise Illegal(
            "This form is too long: the limit is %(limit)s bytes.", code="too_large", limit=LONGEST_FORM
        )
    request.session[KEY] = {"path": request.path, "form": form}
