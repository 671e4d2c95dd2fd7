"""The forms for a room's terms, for finding replays and for time away."""

import json
import re
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from core import times
from core.times import DAY
from core.typed import WholeNumberField
from core.typed_times import LengthOfTimeField, seconds_by_word
from games.models.match import LONG_CLOCK, is_live
from games.rules import GAMES
from games.rules.series import MOST_WINS
from games.terms import LONGEST_CLOCK, Terms
from games.web.boards import BOARDS
from games.web.schedule_form import ScheduleForm

SHORTEST_CLOCK = 30  # The API goes lower, for programs.
PRESETS = (30, 60, 120, 300, 8 * 3600, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
MOST_SEATS = max(board.rules.seat_counts[-1] for board in BOARDS.values())
# The wins that the form proposes on a live clock, by game and seats, where one match says little.
PROPOSED_WINS = {"outpost 2": 3}


class LimitField(WholeNumberField):
    """Takes a whole number as people type it, such as "1,500" or "90 %". A blank or 0 is no limit."""

    def __init__(self, label: StrOrPromise) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "placeholder": pgettext_lazy("no limit", "Any")})
        super().__init__(label=label, required=False, widget=widget)

    def to_python(self, value: Any) -> int | None:
        # No limit has a fraction, so here 1.500 and 1,500 are the same in every language.
        digits = re.sub(r"[\s%]|[.,](?=\d{3}$)", "", str(value or "").strip())
        return super().to_python(digits) or None


class RoomForm(ScheduleForm):
    """A control that has a term's name sets that term."""

    game = forms.ChoiceField(
        label=_("Game"), choices=list(GAMES.items()), widget=forms.RadioSelect, initial="outpost"
    )
    seats = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(count, count) for count in range(2, MOST_SEATS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
        initial=2,
    )
    turn_seconds = forms.TypedChoiceField(
        label=_("Time for each move"),
        choices=lambda: [(seconds, times.duration(seconds)) for seconds in PRESETS],
        coerce=int,
        widget=forms.RadioSelect,
        initial=DAY,
        required=False,
        help_text=_(
            "Under 8 hours is live: everyone stays at the table. Longer clocks are played over days."
        ),
    )
    first_to = forms.TypedChoiceField(
        label=_("Wins needed"),
        choices=[(count, count) for count in range(1, MOST_WINS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
        initial=1,
        required=False,
        help_text=_(
            "1 is a single match. With more, games follow one another until someone has won that many. "
            "A live Outpost duel is best as first to 3."
        ),
    )
    other_clock = LengthOfTimeField(
        label=_("Another time for each move"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": _("45 min, 2 days…")}),
    )
    reserve_seconds = LengthOfTimeField(
        label=_("Reserve"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": _("The usual")}),
        help_text=_(
            "Extra time for the whole match, spent before a miss. Usually one move’s length on a long "
            "clock and none on a live one. Type 0 for none."
        ),
    )
    rivals = forms.CharField(
        label=_("Challenge by name"),
        required=False,
        max_length=300,
        help_text=_("Optional. Separate names with commas."),
    )
    min_rating = LimitField(_("Lowest rating"))
    max_rating = LimitField(_("Highest rating"))
    min_reliability = LimitField(_("Moves on time, at least (%)"))
    games_night = forms.BooleanField(
        label=_("Games night: host on a big screen, without taking a seat"), required=False
    )
    rated = forms.BooleanField(label=_("Rated: counts for the leaderboard"), required=False)
    private = forms.BooleanField(label=_("Private: only for those with the link"), required=False)
    auto_start = forms.BooleanField(label=_("Start by itself when full"), required=False, initial=True)
    allow_away = forms.BooleanField(
        label=_("Stop the clock of a player who is away"), required=False, initial=True
    )

    def __init__(self, data: QueryDict | None, *, terms: Terms | None = None, **suggested: str) -> None:
        initial: dict[str, Any] = dict(terms) if terms else suggested
        if terms:
            initial["reserve_seconds"] = (
                "" if terms.reserve_seconds == terms.usual_reserve else _typed(terms.reserve_seconds)
            )
            initial["other_clock"] = "" if terms.turn_seconds in PRESETS else _typed(terms.turn_seconds)
            if terms.schedule:
                initial["turn_seconds"] = None
        super().__init__(data, initial=initial, label_suffix="")
        if not terms:
            self.initial["first_to"] = self._proposed_wins()
        self.options = {
            name: board.options_form(
                # Only the chosen game's options are checked: the others are out of sight.
                data if data and data.get("game") == name else None,
                prefix=name,
                initial=terms.options if terms and terms.game == name else None,
                label_suffix="",
                use_required_attribute=False,
            )
            for name, board in BOARDS.items()
        }
        self.games_with_seats = [name for name, board in BOARDS.items() if len(board.rules.seat_counts) > 1]

    def proposals(self) -> str:
        """What js/room-form.js needs to propose the wins as the choices change, and to read a typed clock."""
        clocks = {"longClock": LONG_CLOCK.total_seconds(), "units": seconds_by_word()}
        return json.dumps({"wins": PROPOSED_WINS, **clocks})

    def _proposed_wins(self) -> int:
        """The wins that go with the choices that a new form opens with, which a link may have suggested."""
        game, seats, clock = (
            str(self.get_initial_for_field(self.fields[name], name))
            for name in ("game", "seats", "turn_seconds")
        )
        live_clocks = [str(seconds) for seconds in PRESETS if is_live(seconds)]
        return PROPOSED_WINS.get(f"{game} {seats}", 1) if clock in live_clocks else 1

    def further_controls(self) -> list[forms.BoundField]:
        """Those declared after `private`. The page shows them under More settings without naming them."""
        names = list(self.fields)
        return [self[name] for name in names[names.index("private") + 1 :]]

    def clean_other_clock(self) -> int | None:
        seconds: int | None = self.cleaned_data["other_clock"]
        if seconds is not None and self.has_schedule():
            raise forms.ValidationError(_("Type a time for each move or a fixed deadline, but not both."))
        if seconds is None and not self.cleaned_data.get("turn_seconds") and not self.has_schedule():
            raise forms.ValidationError(_("Choose a clock, or type one."))
        if seconds is not None and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
            raise forms.ValidationError(
                _("The clock must be from %(shortest)s to %(longest)s."),
                params={"shortest": times.duration(SHORTEST_CLOCK), "longest": times.duration(LONGEST_CLOCK)},
            )
        return seconds

    def clean_first_to(self) -> int:
        """A form that is sent without the field asks for a single match."""
        return self.cleaned_data["first_to"] or 1

    def clean_rivals(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.cleaned_data["rivals"])

    def is_valid(self) -> bool:
        return super().is_valid() and self.options[self.cleaned_data["game"]].is_valid()

    def terms(self) -> Terms:
        data = {name: value for name, value in self.cleaned_data.items() if name in Terms.model_fields}
        clock = self.cleaned_data["other_clock"] or data["turn_seconds"]
        data["turn_seconds"] = DAY if data["schedule"] else clock
        if data["game"] not in self.games_with_seats:
            data["seats"] = BOARDS[data["game"]].rules.seat_counts[0]
        return Terms(**data, options=self.options[data["game"]].cleaned_data)


def _day(label: StrOrPromise) -> forms.DateField:
    limits = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]
    return forms.DateField(
        label=label, required=False, validators=limits, widget=forms.DateInput({"type": "date"})
    )


class ReplayFilterForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=[("", _("Both games")), *GAMES.items()], required=False)
    player = forms.CharField(label=_("Player"), required=False, max_length=40)
    result = forms.ChoiceField(
        label=_("Result"),
        choices=[
            ("", _("Any")),
            ("won", _("The player won")),
            ("lost", _("The player lost")),
            ("drawn", _("Drawn")),
            ("played_out", _("Played out")),
            ("resignation", _("Resignation")),
            ("forfeit", _("Forfeit")),
        ],
        required=False,
    )
    since = _day(pgettext_lazy("a date", "From"))
    until = _day(pgettext_lazy("a date", "To"))

    def clean_player(self) -> User | None:
        name = self.cleaned_data["player"]
        if name and not (player := User.objects.named(name)):
            raise forms.ValidationError(_("No player has that name."))
        return player if name else None

    def clean_result(self) -> str:
        result: str = self.cleaned_data["result"]
        if result in ("won", "lost") and not self.data.get("player", "").strip():
            raise forms.ValidationError(_("Name the player too."))
        return result


class AwayForm(forms.Form):
    length = LengthOfTimeField(
        label=_("Away for"), max_length=40, widget=forms.TextInput({"placeholder": _("3 days, 1 week…")})
    )


def _typed(seconds: int | None) -> str:
    """A length as `LengthOfTimeField` reads it back."""
    return times.duration(seconds) if seconds else "0"
