"""The form for a room's settings."""

import re
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from accounts.models import User
from core import times
from games.rules import GAMES
from games.terms import DAY, LONGEST_CLOCK, Terms
from games.web.boards import BOARDS

SHORTEST_CLOCK = 30  # The API goes lower, for programs.
PRESETS = (30, 60, 120, 300, 8 * 3600, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
MOST_SEATS = max(board.rules.seat_counts[-1] for board in BOARDS.values())
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}
AMOUNT = re.compile(
    r"(\d{1,7}(?:[.,]\d{1,2})?)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)\s*"
)


class LengthOfTimeField(forms.CharField):
    """Cleans "90 s", "1h 30m" or "2 days" to seconds, and a blank to None."""

    def clean(self, value: Any) -> int | None:
        text = super().clean(value).lower()
        if not text:
            return None
        if text != "0" and AMOUNT.sub("", text):
            raise forms.ValidationError("Give a number and a unit, such as 90 seconds, 45 min or 2 days.")
        return round(sum(float(n.replace(",", ".")) * SECONDS[unit[0]] for n, unit in AMOUNT.findall(text)))


class RoomForm(forms.Form):
    game = forms.ChoiceField(choices=list(GAMES.items()), widget=forms.RadioSelect, initial="outpost")
    seats = forms.TypedChoiceField(
        choices=[(count, count) for count in range(2, MOST_SEATS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
        initial=2,
    )
    turn_seconds = forms.TypedChoiceField(
        label="Time for each move",
        choices=[(seconds, times.duration(seconds)) for seconds in PRESETS],
        coerce=int,
        widget=forms.RadioSelect,
        initial=DAY,
        required=False,
        help_text="Under 8 hours is live: everyone stays at the table. Longer clocks are played over days.",
    )
    other_clock = LengthOfTimeField(
        label="Another time for each move",
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": "45 min, 2 days…"}),
    )
    reserve_seconds = LengthOfTimeField(
        label="Reserve",
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": "The usual"}),
        help_text="Extra time for the whole match, spent before a miss. Usually one move’s length on a long "
        "clock and none on a live one. Type 0 for none.",
    )
    rivals = forms.CharField(
        label="Challenge by name",
        required=False,
        max_length=300,
        help_text="Optional. Separate names with commas.",
    )
    allow_away = forms.BooleanField(
        label="Stop the clock of a player who is away", required=False, initial=True
    )
    rated = forms.BooleanField(label="Rated: counts for the leaderboard", required=False)
    private = forms.BooleanField(label="Private: only for those with the link", required=False)
    auto_start = forms.BooleanField(label="Start by itself when full", required=False, initial=True)

    def __init__(self, data: QueryDict | None, *, terms: Terms | None = None, **suggested: str) -> None:
        initial: dict[str, Any] = dict(terms) if terms else suggested
        if terms:
            initial["reserve_seconds"] = (
                "" if terms.reserve_seconds == terms.usual_reserve else _typed(terms.reserve_seconds)
            )
            initial["other_clock"] = "" if terms.turn_seconds in PRESETS else _typed(terms.turn_seconds)
        super().__init__(data, initial=initial, label_suffix="")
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

    def clean_other_clock(self) -> int | None:
        seconds: int | None = self.cleaned_data["other_clock"]
        if seconds is None and not self.cleaned_data.get("turn_seconds"):
            raise forms.ValidationError("Choose a clock, or type one.")
        if seconds is not None and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
            limits = f"{times.duration(SHORTEST_CLOCK)} to {times.duration(LONGEST_CLOCK)}"
            raise forms.ValidationError(f"The clock must be from {limits}.")
        return seconds

    def clean_rivals(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.cleaned_data["rivals"])

    def is_valid(self) -> bool:
        return super().is_valid() and self.options[self.cleaned_data["game"]].is_valid()

    def terms(self) -> Terms:
        data = {name: value for name, value in self.cleaned_data.items() if name != "rivals"}
        data["turn_seconds"] = data.pop("other_clock") or data["turn_seconds"]
        if data["game"] not in self.games_with_seats:
            data["seats"] = BOARDS[data["game"]].rules.seat_counts[0]
        return Terms(**data, options=self.options[data["game"]].cleaned_data)


def _day(label: str) -> forms.DateField:
    limits = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))]
    return forms.DateField(
        label=label, required=False, validators=limits, widget=forms.DateInput({"type": "date"})
    )


class ReplayFilterForm(forms.Form):
    game = forms.ChoiceField(choices=[("", "Both games"), *GAMES.items()], required=False)
    player = forms.CharField(required=False, max_length=40)
    result = forms.ChoiceField(
        choices=[
            ("", "Any"),
            ("won", "The player won"),
            ("lost", "The player lost"),
            ("drawn", "Drawn"),
            ("played_out", "Played out"),
            ("resignation", "Resignation"),
            ("forfeit", "Forfeit"),
        ],
        required=False,
    )
    since = _day("From")
    until = _day("To")

    def clean_player(self) -> User | None:
        name = self.cleaned_data["player"]
        if name and not (player := User.objects.named(name)):
            raise forms.ValidationError("No player has that name.")
        return player if name else None

    def clean_result(self) -> str:
        result: str = self.cleaned_data["result"]
        if result in ("won", "lost") and not self.data.get("player", "").strip():
            raise forms.ValidationError("Name the player too.")
        return result


class AwayForm(forms.Form):
    length = LengthOfTimeField(
        label="Away for", max_length=40, widget=forms.TextInput({"placeholder": "3 days, 1 week…"})
    )


def _typed(seconds: int | None) -> str:
    return times.duration(seconds) if seconds else "0"
