from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.sleep import LONGEST_SLEEP, Sleep
from accounts.zones import zone_names
from core import times

REGIONS = (
    "Africa/",
    "America/",
    "Antarctica/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)


class ProfileForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(label=_("Time zone"), help_text=_("Deadlines are shown in this zone."))
    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [("", _("The same as my browser")), *settings.LANGUAGES],
        required=False,
        help_text=_("Pages and notices come in this language, on all your devices."),
    )

    class Meta:
        model = User
        fields = ["username", "time_zone", "language"]
        labels = {"username": _("Name")}
        help_texts = {"username": _("Your seats and your history follow a new name.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Browsers also guess old aliases, so the current zone is offered whatever its form.
        names = {name for name in zone_names() if name.startswith(REGIONS)} | {
            "UTC",
            self.initial["time_zone"],
        }
        self.fields["time_zone"].choices = [(name, name.replace("_", " ")) for name in sorted(names)]  # type: ignore[attr-defined]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name == self.instance.username:  # A name that was allowed once stays allowed.
            return name
        # Allauth would find the player's own name taken, also in another case.
        get_adapter().clean_username(name, shallow=name.lower() == self.instance.username.lower())
        User.objects.check_new_name(name, owner=self.instance)
        return name


class SleepForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["sleep_start", "sleep_end"]
        labels = {"sleep_start": _("From"), "sleep_end": _("Until")}
        widgets = dict.fromkeys(fields, forms.TimeInput({"type": "time"}, format="%H:%M"))

    def clean(self) -> None:
        start, end = self.cleaned_data.get("sleep_start"), self.cleaned_data.get("sleep_end")
        if self.errors or (start is None and end is None):
            return
        if start is None or end is None or start == end:
            raise forms.ValidationError(_("Give two different times, or leave both blank."))
        if (length := Sleep(start, end, "UTC").length) > LONGEST_SLEEP:
            lengths = {"longest": times.duration(LONGEST_SLEEP.seconds), "length": times.time_left(length)}
            raise forms.ValidationError(_("Sleep can last %(longest)s. That is %(length)s."), params=lengths)
