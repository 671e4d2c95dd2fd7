"""Allauth's forms, in the site's own words."""

from collections.abc import Mapping
from typing import Any, ClassVar

from allauth.account import forms as allauth
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import mail
from accounts.models import User

Words = Mapping[str, tuple[StrOrPromise, StrOrPromise]]

NEW_PASSWORD: Words = {
    "password1": (_("New password"), _("At least 8 characters.")),
    "password2": (_("Once more"), ""),
}


class InOurWords(forms.Form):
    """`words` has each field's label and help, in the order shown."""

    words: ClassVar[Words]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, words in self.words.items():
            field = self.fields[name]
            field.label, field.help_text = words
            field.widget.attrs.pop("placeholder", None)
        self.order_fields(list(self.words))


class SignupForm(InOurWords, allauth.SignupForm):  # type: ignore[misc]
    words = {
        "username": (_("Name"), _("What other players see. You can change it later.")),
        "password1": (_("Password"), _("At least 8 characters.")),
        "email": (_("E-mail (optional)"), _("For reminders, and to reset your password.")),
    }

    def clean_username(self) -> str:
        name: str = super().clean_username()
        User.objects.check_new_name(name)
        return name


class LoginForm(InOurWords, allauth.LoginForm):
    words = {"login": (_("Name or e-mail"), ""), "password": (_("Password"), "")}


class ReauthenticateForm(InOurWords, allauth.ReauthenticateForm):
    words = {"password": (_("Password"), "")}


class AddEmailForm(InOurWords, allauth.AddEmailForm):
    words = {"email": (_("New address"), "")}


class ChangePasswordForm(InOurWords, allauth.ChangePasswordForm):
    words = {"oldpassword": (_("Current password"), ""), **NEW_PASSWORD}


class SetPasswordForm(InOurWords, allauth.SetPasswordForm):
    words = NEW_PASSWORD


class ResetPasswordForm(InOurWords, allauth.ResetPasswordForm):
    words = {"email": (_("E-mail"), "")}

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """Allauth would also write to an unverified address, which may be a stranger's."""
        address: str = self.cleaned_data["email"].lower()
        for user in self.users:
            if user.verified_address == address:
                mail.queue(user, "reset", to=address)
        return address


class ResetPasswordKeyForm(InOurWords, allauth.ResetPasswordKeyForm):
    words = NEW_PASSWORD
