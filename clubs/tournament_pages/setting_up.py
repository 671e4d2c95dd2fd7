"""The form that sets a tournament up, which says beforehand how long it can take."""

import secrets
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django_stubs_ext import StrOrPromise

from accounts.http import SignedInRequest
from accounts.models import User
from clubs.models import Club, Tournament
from clubs.tournaments import creating, plans
from clubs.tournaments.plans import Settings
from core.http import is_from_script
from core.refusals import Refusal
from core.translation import translate
from core.typed import WholeNumberField
from core.typed_times import LengthOfTimeField
from games.terms import Terms
from games.web.forms import RoomForm

Format = Tournament.Format
FINALS = (2, 3, 4, 8, 16)
# The controls of a room that mean nothing in a tournament.
ONLY_FOR_ROOMS = ("rivals", "games_night", "private", "auto_start")


class StartField(forms.DateTimeField):
    """A day and a time in the organiser's own zone, which the help names."""

    def __init__(self) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(label=_("Starts at"), required=False, widget=widget)

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        self.help_text = gettext(
            "In your time zone, %(zone)s. Left empty, it is in about a week, or within two hours "
            "on a live clock."
        ) % {"zone": timezone.get_current_timezone_name()}
        return super().get_bound_field(form, field_name)


def _count(label: StrOrPromise) -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "placeholder": _("The usual")})
    return WholeNumberField(label=label, required=False, widget=widget)


class TournamentForm(RoomForm):
    name = forms.CharField(
        label=pgettext_lazy("of a club or a tournament", "Name"),
        widget=forms.TextInput({"placeholder": _("Winter League")}),
    )
    club = forms.ModelChoiceField(
        Club.objects.none(), label=_("Who may enter"), required=False, empty_label=_("Anyone")
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=Format.choices,
        widget=forms.RadioSelect,
        initial=Format.SWISS,
        help_text=_(
            "Swiss suits any number: all play every stage, against others on like scores. A round robin "
            "and a knockout are for duels."
        ),
    )
    starts_at = StartField()
    stages = _count(_("Stages before any final"))
    most_players = _count(_("Most players"))
    final = forms.TypedChoiceField(
        label=_("Players who go through to a final"),
        choices=[(0, _("No final")), *((count, count) for count in FINALS)],
        coerce=int,
        widget=forms.RadioSelect,
        initial=0,
        required=False,
    )
    stage_seconds = LengthOfTimeField(
        label=_("Longest time for a stage"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": _("The usual")}),
        help_text=_(
            "Such as 2 weeks or 20 min. The usual is enough for a match in which every clock is used up. "
            "A match that is unfinished by then is scored as it stands."
        ),
    )
    all_at_once = forms.BooleanField(label=_("Play all the games at once, in one stage"), required=False)
    set_times = forms.BooleanField(
        label=_("Keep to set times, even when a stage is over early"), required=False
    )

    def __init__(self, data: QueryDict | None, *, organiser: User, **suggested: str) -> None:
        super().__init__(data, terms=None, **suggested)
        for name in ONLY_FOR_ROOMS:
            del self.fields[name]
        club = self.fields["club"]
        assert isinstance(club, forms.ModelChoiceField)
        club.queryset = Club.objects.filter(memberships__user=organiser).order_by("name")
        self.fields["seats"].label = _("Players at a table")

    def settings(self) -> Settings:
        """A choice that the format has no use for is out of sight, and so is left out."""
        data, terms = self.cleaned_data, self.terms()
        is_swiss = data["format"] == Format.SWISS
        return Settings(
            name=data["name"],
            format=data["format"],
            terms=terms if is_swiss else terms.model_copy(update={"seats": 2}),
            stages=data["stages"] if is_swiss else None,
            most_players=data["most_players"],
            final=0 if data["format"] == Format.KNOCKOUT else data["final"] or 0,
            all_at_once=data["all_at_once"],
            set_times=data["set_times"],
            starts_at=data["starts_at"],
            stage_seconds=data["stage_seconds"],
        )


@login_required(login_url="account_signup")
@cache_control(private=True, no_cache=True)  # As for a room, Back must show this very form again.
def new(request: SignedInRequest) -> HttpResponse:
    """Each form has a key of its own, from which its tournament's id follows. So one form makes one."""
    if request.user.is_guest:
        return render(request, "accounts/not_for_guests.html", status=403)
    key = request.GET.get("sent") or secrets.token_urlsafe(12)
    digest = salted_hmac("new tournament", f"{request.user.pk}:{key}").digest()
    tournament_id = UUID(bytes=digest[:16], version=4)
    if Tournament.objects.filter(pk=tournament_id).exists() and not is_from_script(request):
        if request.method == "POST":
            messages.info(
                request, gettext("That form had already made this tournament, so no second was made.")
            )
        return redirect("tournament", tournament_id)
    form = TournamentForm(request.POST or None, organiser=request.user, club=request.GET.get("club", ""))
    is_a_trial = "outlook" in request.POST
    form.fields["name"].required = not is_a_trial
    context: dict[str, Any] = {"form": form, "key": key}
    try:
        if not form.is_bound:
            context["draft"] = _draft(Settings(name="", format=Format.SWISS, terms=Terms(game="outpost")))
        elif form.is_valid():
            context["draft"] = _draft(form.settings())
            if not is_a_trial:
                club, settings = form.cleaned_data["club"], form.settings()
                return redirect(
                    creating.create(
                        organiser=request.user, settings=settings, club=club, tournament_id=tournament_id
                    )
                )
    except Refusal as refusal:
        form.add_error(None, translate(refusal))
    template = "tournaments/_outlook.html" if is_from_script(request) else "tournaments/new.html"
    return render(request, template, context)


def _draft(settings: Settings) -> Tournament:
    """How long a tournament takes does not depend on its name, which may still be empty."""
    return plans.draft(replace(settings, name="?"))
