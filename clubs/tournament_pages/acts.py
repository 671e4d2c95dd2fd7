"""An organiser's acts. Each is a form with its words, when it is on offer, and its service."""

from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import QueryDict
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from clubs.models import LogEntry, Tournament
from clubs.reading.seen import SeenTournament
from clubs.reading.values import SeenTable
from clubs.tournament_pages.setting_up import StartField
from clubs.tournaments import creating, delays, invitations, organising
from core.direction import isolated
from core.refusals import NotNow
from core.translation import listing, ordinal
from core.typed_times import LengthOfTimeField

# What to tell the organiser afterwards: a level of `django.contrib.messages`, and a sentence.
Report = list[tuple[int, str]]

MEMBERS_ONLY = _("Only the club’s members can be invited. Send others the club’s link.")


class Act(forms.Form):
    title: ClassVar[StrOrPromise]
    explanation: ClassVar[StrOrPromise]
    button: ClassVar[StrOrPromise]

    def __init__(self, data: QueryDict | None, tournament: SeenTournament, user: User) -> None:
        super().__init__(data, label_suffix="")
        self.tournament, self.row = tournament, tournament.row
        self.who: dict[str, Any] = {"tournament_id": self.row.pk, "user": user}
        # The page to go to afterwards.
        self.leads_to: Tournament = self.row

    def is_offered(self) -> bool:
        return not self.row.has_ended

    def question(self) -> str:
        """What a final act asks before it is done. The form is valid by then."""
        return ""

    def do(self) -> Report:
        raise NotImplementedError


def _done(sentence: str) -> Report:
    return [(messages.SUCCESS, sentence)]


def _reason() -> forms.CharField:
    return forms.CharField(label=_("Reason, for the log (optional)"), required=False)


def _takes_newcomers(row: Tournament) -> bool:
    is_early_in_a_swiss = row.format == Tournament.Format.SWISS and row.stage < row.league_stages
    return not row.has_ended and (row.stage == 0 or is_early_in_a_swiss)


class Invite(Act):
    prefix, title, button = "invite", _("Invite players"), _("Invite")
    explanation = _(
        "Paste a list, with commas, lines or @ between the names. Each is told, and enters with one press."
    )
    names = forms.CharField(label=_("Names"), widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: QueryDict | None, tournament: SeenTournament, user: User) -> None:
        super().__init__(data, tournament, user)
        if self.row.club:
            self.fields["names"].help_text = MEMBERS_ONLY

    def is_offered(self) -> bool:
        return _takes_newcomers(self.row)

    def do(self) -> Report:
        sent = invitations.invite(**self.who, names=self.cleaned_data["names"])
        count = len(sent.invited)
        invited = ngettext("%(count)s player was invited.", "%(count)s players were invited.", count)
        report = _done(invited % {"count": count}) if count else []
        for level, names, sentence in (
            (messages.WARNING, sent.unknown, gettext("No player was found for: %(names)s.")),
            (
                messages.WARNING,
                sent.refused,
                gettext("These cannot be invited to this tournament: %(names)s."),
            ),
            (messages.INFO, sent.already, gettext("These had entered or been invited already: %(names)s.")),
        ):
            if names:
                report.append((level, sentence % {"names": listing(map(isolated, names))}))
        if sent.refused and self.row.club:
            report.append((messages.INFO, str(MEMBERS_ONLY)))
        return report


class Start(Act):
    prefix, title, button = "start", _("Start early"), _("Start now")
    explanation = _("It starts by itself at the set time. Start it now if everyone is in.")

    def is_offered(self) -> bool:
        return self.row.status == Tournament.Status.OPEN

    def question(self) -> str:
        count = len(self.tournament.playing)
        return ngettext(
            "Start now, with %(count)s player? This cannot be undone.",
            "Start now, with %(count)s players? This cannot be undone.",
            count,
        ) % {"count": count}

    def do(self) -> Report:
        organising.start(**self.who)
        return []


class Announce(Act):
    prefix, title, button = "announce", _("Announce"), _("Announce")
    explanation = _("Every entrant is told, and everyone who can see the tournament can read it.")
    text = forms.CharField(label=_("Message"), widget=forms.Textarea({"rows": 3}))

    def is_offered(self) -> bool:
        return True

    def do(self) -> Report:
        organising.announce(**self.who, text=self.cleaned_data["text"])
        return _done(gettext("Your announcement is on the page."))


class Delay(Act):
    """A delay cannot be taken back, so a form that is sent twice must not count twice."""

    DELAYS = (LogEntry.Act.EXTENDED, LogEntry.Act.PAUSED, LogEntry.Act.POSTPONED)
    length = LengthOfTimeField(
        label=_("For how long"), max_length=40, widget=forms.TextInput({"placeholder": _("45 min, 2 days…")})
    )
    delays_so_far = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, tournament: SeenTournament, user: User) -> None:
        super().__init__(data, tournament, user)
        self.initial["delays_so_far"] = self.row.log.filter(act__in=self.DELAYS).count()

    def checked_length(self) -> timedelta:
        if self.cleaned_data["delays_so_far"] != self.initial["delays_so_far"]:
            # The form is drawn again with the new count, so that the organiser can insist.
            self.data = dict(self.data.items()) | {
                self.add_prefix("delays_so_far"): self.initial["delays_so_far"]
            }
            raise NotNow(
                "The tournament has been delayed since this form was opened. Send it again to add more.",
                code="already_delayed",
            )
        return timedelta(seconds=self.cleaned_data["length"])


class Extend(Delay):
    prefix, title, button = "extend", _("Allow more time"), _("Extend")
    explanation = _(
        "The stage and its running deadlines end later. Between stages, the next one starts later."
    )

    def do(self) -> Report:
        delays.extend(**self.who, by=self.checked_length())
        return _done(gettext("The time was added, and the entrants are told."))


class Pause(Delay):
    prefix, title, button = "pause", _("Pause the stage"), _("Pause")
    explanation = _("Every clock stops, as for a holiday. Players can still move, and you can end it early.")

    def is_offered(self) -> bool:
        stage = self.tournament.stages.get(self.row.stage)
        return bool(stage and not stage.ended_at and not stage.paused_until)

    def do(self) -> Report:
        delays.pause(**self.who, length=self.checked_length())
        return _done(gettext("The stage is paused, and the entrants are told."))


class Resume(Act):
    prefix, title, button = "resume", _("End the pause"), _("Resume")
    explanation = _("The clocks run again from now.")

    def is_offered(self) -> bool:
        stage = self.tournament.stages.get(self.row.stage)
        return bool(stage and stage.paused_until)

    def do(self) -> Report:
        delays.resume(**self.who)
        return _done(gettext("The clocks are running again."))


class Admit(Act):
    prefix, title, button = "admit", _("Admit a player late"), _("Admit")
    explanation = _("They may enter although late entry has closed, or come back after you withdrew them.")
    name = forms.CharField(label=_("Name"), max_length=40)

    def is_offered(self) -> bool:
        has_leavers = any(one.left_because for one in self.tournament.entrants.values())
        is_late = self.row.stage > 0 and _takes_newcomers(self.row)
        return is_late or (has_leavers and not self.row.has_ended)

    def do(self) -> Report:
        invitations.admit(**self.who, name=self.cleaned_data["name"])
        return _done(gettext("They are told, and can now enter."))


class Withdraw(Act):
    prefix, title, button = (
        "withdraw",
        _("Withdraw a player"),
        pgettext_lazy("another player, from a tournament", "Withdraw"),
    )
    explanation = _("A match that they have begun still counts. They are left out from the next stage on.")
    number = forms.TypedChoiceField(label=_("Player"), coerce=int)
    reason = _reason()

    def __init__(self, data: QueryDict | None, tournament: SeenTournament, user: User) -> None:
        super().__init__(data, tournament, user)
        by_name = sorted(tournament.playing, key=lambda one: one.name.casefold())
        field = self.fields["number"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("Choose a player")), *((one.number, one.name) for one in by_name)]

    def is_offered(self) -> bool:
        return bool(self.tournament.playing) and not self.row.has_ended

    def question(self) -> str:
        name = self.tournament.entrants[self.cleaned_data["number"]].name
        return gettext("Withdraw %(name)s? They can come back only if you admit them.") % {"name": name}

    def do(self) -> Report:
        organising.withdraw(**self.who, **self.cleaned_data)
        return _done(gettext("The player was withdrawn, and is told."))


class Cancel(Act):
    prefix, title, button = "cancel", _("Cancel the tournament"), _("Cancel the tournament")
    explanation = _("It ends with no winner. Running matches play on outside it.")
    reason = _reason()

    def question(self) -> str:
        return gettext("Cancel this tournament for everyone? This cannot be undone.")

    def do(self) -> Report:
        organising.cancel(**self.who, reason=self.cleaned_data["reason"])
        return []


class RunAgain(Act):
    prefix, title, button = "again", _("Run it again"), _("Run it again")
    explanation = _("A new tournament gets the same settings, and those who stayed to the end are invited.")
    name = forms.CharField(label=pgettext_lazy("of a club or a tournament", "Name"), required=False)
    starts_at = StartField()

    def __init__(self, data: QueryDict | None, tournament: SeenTournament, user: User) -> None:
        super().__init__(data, tournament, user)
        self.initial["name"] = self.row.name

    def is_offered(self) -> bool:
        return self.row.has_ended and not self.row.successor_id

    def do(self) -> Report:
        self.leads_to = creating.run_again(**self.who, **self.cleaned_data)
        return _done(gettext("This is the new tournament. Those who stayed to the end are invited."))


class Correct(Act):
    """This one has a page of its own for each table."""

    prefix, title, button = "correct", _("Correct a result"), _("Correct the result")
    explanation = _(
        "Give each player a place. Equal places are a draw. It changes the standings, but no rating and no "
        "stage that has begun."
    )

    def __init__(
        self, data: QueryDict | None, tournament: SeenTournament, user: User, table: SeenTable
    ) -> None:
        super().__init__(data, tournament, user)
        self.table = table
        self.places = [f"place{index}" for index in range(len(table.results))]
        for name, result in zip(self.places, table.results, strict=True):
            self.fields[name] = forms.TypedChoiceField(
                label=result.entrant.name,
                choices=[(place, ordinal(place)) for place in range(1, len(self.places) + 1)],
                coerce=int,
                widget=forms.RadioSelect,
                initial=result.place,
                required=not (data and data.get(self.add_prefix("no_result"))),
            )
        self.fields["no_result"] = forms.BooleanField(label=_("This table scores nothing"), required=False)
        self.fields["reason"] = _reason()

    def chosen_places(self) -> list[int] | None:
        return None if self.cleaned_data["no_result"] else [self.cleaned_data[name] for name in self.places]

    def question(self) -> str:
        if (places := self.chosen_places()) is None:
            return gettext("Let this table score nothing? Every entrant is told.")
        first = [
            one.entrant.name
            for one, place in zip(self.table.results, places, strict=True)
            if place == min(places)
        ]
        return gettext("Give first place at this table to %(names)s? Every entrant is told.") % {
            "names": listing(first)
        }

    def do(self) -> Report:
        reason = self.cleaned_data["reason"]
        organising.correct(**self.who, table_id=self.table.id, places=self.chosen_places(), reason=reason)
        return _done(gettext("The result was corrected."))


# In the order of the organiser's page.
ACTS: tuple[type[Act], ...] = (
    RunAgain,
    Invite,
    Start,
    Announce,
    Resume,
    Extend,
    Pause,
    Admit,
    Withdraw,
    Cancel,
)
