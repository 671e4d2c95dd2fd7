"""A guest who signs up keeps their account: it gets a name and a password, and stops being a guest's."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import setup_user_email
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from accounts import guests
from accounts.allauth_forms import SignupForm
from accounts.models import FirstPress, User
from core.refusals import NotNow


class ClaimForm(SignupForm):
    def __init__(self, *args: Any, guest: User, **kwargs: Any) -> None:
        self.guest = guest
        super().__init__(*args, **kwargs)
        self.initial["username"] = guest.username

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # Allauth would find the guest's own name taken, also in another case.
        get_adapter().clean_username(name, shallow=name.lower() == self.guest.username.lower())
        User.objects.check_new_name(name, owner=self.guest)
        return name

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        # The account is read afresh, because allauth saves every field, which would undo a recent ban.
        user = User.objects.locking().filter(pk=self.guest.pk, is_active=True).first()
        password = self.cleaned_data.get("password1")  # There is none when a provider signs the guest up.
        if user and not user.is_guest and password and user.check_password(password):
            return user  # The form was sent twice at once, and the other request won.
        if not (user and user.is_guest):
            raise NotNow("This guest has already signed up, signed in or left.", code="guest_is_gone")
        user.kind = User.Kind.PERSON
        get_adapter().save_user(request, user, self)
        FirstPress.objects.filter(user=user).delete()
        address = self.cleaned_data.get("email")
        setup_user_email(request, user, [EmailAddress(email=address)] if address else [])
        return user


class AtomicSignupView(allauth.SignupView):
    """A sign-up that loses a race for a name or a sign-up link changes nothing, and says why."""

    def form_valid(self, form: SignupForm) -> HttpResponse:
        """The password and the session change together, or another tab could end the session in between."""
        response: HttpResponse
        try:
            with transaction.atomic():
                response = super().form_valid(form)
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
            response = self.form_invalid(form)
        except PermissionDenied:  # Someone else took the sign-up link's last use a moment ago.
            response = self.closed()  # type: ignore[no-untyped-call]
        return response


class ClaimView(AtomicSignupView):
    template_name = "account/claim.html"

    def get_form_class(self) -> type[ClaimForm]:
        return ClaimForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "guest": guests.set_aside(self.request)}


def sign_up(request: HttpRequest) -> HttpResponseBase:
    view = ClaimView.as_view() if guests.set_aside(request) else allauth.signup
    response: HttpResponseBase = view(request)
    return response
