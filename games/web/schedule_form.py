"""The controls for fixed deadlines, which read a time, days and a zone as people type them."""

import re
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS as DAY_NAMES
from django.utils.dates import WEEKDAYS_ABBR as SHORT_DAY_NAMES
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override, pgettext_lazy

from accounts.zones import zone_names
from core.typed import any_of, phrases, plain
from core.typed_times import TimeOfDayField
from games.schedules import DAYS, NOT_ZONES, WEEKDAYS, Schedule

# Each group's range, which replaces the words for it.
GROUPS_OF_DAYS = {
    "mon-fri": pgettext_lazy(
        "typed",
        "weekday, weekdays, week day, week days, workday, workdays, work days, working days",
    ),
    "sat-sun": pgettext_lazy("typed", "weekend, weekends, week end, week-end, week-ends"),
    "mon-sun": pgettext_lazy("typed", "daily, everyday, day, days, all"),
}
# Translators: These stand between two days of the week, as in "Monday to Friday".
UNTIL = pgettext_lazy("typed", "to, through, thru, until")
# Translators: These are ignored among days of the week, as in "on Tuesday and Thursday".
FILLER_WORDS = pgettext_lazy("typed", "and, on, every, each, from, only")

# Translators: Each pair is a name that people may type for a time zone, and its city's name in English.
OTHER_NAMES = pgettext_lazy("typed", "Washington=New York, Beijing=Shanghai, Delhi=Kolkata")
OFFSET = re.compile(r"(?:utc|gmt)? ?(?P<sign>[+\-−]) ?(?P<hours>[0-9]{1,2})(?::?00)?")
# People who type these mean the clocks of a place, summer time included. The zone called EST has none.
SHORT_NAMES = {
    "America/New_York": ("et", "est", "edt", "eastern"),
    "America/Chicago": ("ct", "cdt", "central"),
    "America/Denver": ("mt", "mst", "mdt", "mountain"),
    "America/Los_Angeles": ("pt", "pst", "pdt", "pacific"),
    "Europe/London": ("uk", "bst"),
    "Europe/Paris": ("cet", "cest"),
    "Asia/Tokyo": ("jst",),
    "UTC": ("utc",),
}


class DaysField(forms.CharField):
    """Cleans "weekdays", "Mon-Fri" or "Tuesdays & thu" to the days' codes. A blank gives none."""

    def clean(self, value: Any) -> tuple[str, ...]:
        text = plain(super().clean(value))
        words = _words_for_days(text)
        if text and not words:
            raise _not_a_day(text)
        chosen = {day for word in words for day in _days_meant_by(word)}
        return tuple(day for day in DAYS if day in chosen)


class ZoneField(forms.CharField):
    """Cleans "europe/paris", "new york", "CET" or "UTC+2" to a zone's name."""

    def clean(self, value: Any) -> str:
        typed: str = super().clean(value)
        if not typed or ("/" in typed and typed in zone_names()):
            return typed
        text, zones = _zone_key(typed), _zones_by_key()
        if offset := OFFSET.fullmatch(plain(typed)):
            # In these zones' names, the sign is the opposite of the usual one.
            sign = "-" if offset["sign"] == "+" else "+"
            text = _zone_key(f"Etc/GMT{sign}{int(offset['hours'])}")
        text = _other_names().get(text, text)
        if text in zones:
            return zones[text]
        if not offset and (close := get_close_matches(text, zones, n=1, cutoff=0.8)):
            raise forms.ValidationError(
                _("No time zone has that name. Did you mean %(zone)s?"), params={"zone": zones[close[0]]}
            )
        raise forms.ValidationError(_("Give a large city in your time zone, such as Paris or New York."))


class ScheduleForm(forms.Form):
    """Inherit from this, and include games/_schedule_controls.html in the page.

    `cleaned_data["schedule"]` is a `Schedule`, or None if no time was given. So is `initial["schedule"]`.
    """

    schedule = TimeOfDayField(
        label=_("Due at"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"placeholder": _("18:00, 6 pm…")}),
    )
    schedule_days = DaysField(
        label=_("On these days"),
        required=False,
        max_length=120,
        widget=forms.TextInput({"placeholder": _("Every day")}),
        help_text=_("Such as weekdays, Mon-Sat, or Tue and Thu."),
    )
    schedule_zone = ZoneField(
        label=_("Time zone"),
        required=False,
        max_length=64,
        help_text=_("A large city will do. Each player sees the deadlines in their own zone."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["schedule_zone"].widget.attrs["placeholder"] = timezone.get_current_timezone_name()
        if isinstance(schedule := self.initial.get("schedule"), Schedule):
            typed = {"schedule": schedule.time, "schedule_days": _typed(schedule.days)}
            self.initial = {**self.initial, **typed, "schedule_zone": schedule.zone}

    def has_schedule(self) -> bool:
        """Whether anything is in the controls, valid or not."""
        return any(str(self[name].value() or "").strip() for name in ScheduleForm.declared_fields)

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        time, data["schedule"] = data.get("schedule"), None
        if not self.has_schedule() or self.errors.keys() & ScheduleForm.declared_fields.keys():
            return data
        if time:
            zone = data["schedule_zone"] or timezone.get_current_timezone_name()
            data["schedule"] = Schedule(
                time=time, zone="UTC" if zone in NOT_ZONES else zone, days=data["schedule_days"] or DAYS
            )
        else:
            self.add_error("schedule", _("Give the time of day too, or clear the days and the zone."))
        return data


def _words_for_days(text: str) -> list[str]:
    """Each word is one day, or has dashes between days. The text is `plain`."""
    text = re.sub(r"(?<!\.)\.(?!\.)", " ", text)  # A single dot only ends an abbreviation.
    ranges = {name: days for days, names in GROUPS_OF_DAYS.items() for name in phrases(names)}
    text = re.sub(any_of(*GROUPS_OF_DAYS.values()), lambda group: ranges[group[0]], text)
    text = re.sub(rf" *(?:[-–—]|\.\.+|{any_of(UNTIL)}) *", "-", re.sub(any_of(FILLER_WORDS), " ", text))
    return [word for word in re.split(r"[ ,;/&+]+", text) if word]


def _days_meant_by(word: str) -> tuple[str, ...]:
    """A word is one day or a range, which may run through Sunday."""
    ends = [_day_number(part) for part in word.split("-")]
    if len(ends) != 2:  # Three or more days with dashes between them are a list.
        return tuple(DAYS[number] for number in ends)
    first, last = ends
    return (DAYS * 2)[first : first + (last - first) % len(DAYS) + 1]


def _day_number(word: str) -> int:
    """Any start of a day's name that fits only one day, in the reader's language or else in English."""
    own = [plain(str(name)) for name in DAY_NAMES.values()]
    with override(None):
        english = [plain(str(name)) for name in DAY_NAMES.values()]
    if word in DAYS:
        return DAYS.index(word)
    for names in (own, english):
        fitting = [number for number, name in enumerate(names) if name.startswith(word.removesuffix("s"))]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:  # A French "m" is Tuesday or Wednesday, and must not be taken for Monday.
            break
    raise _not_a_day(word)


def _not_a_day(word: str) -> forms.ValidationError:
    return forms.ValidationError(
        _("“%(word)s” does not name a day. Type days such as Mon-Fri, or Tue and Thu."), params={"word": word}
    )


def _typed(days: tuple[str, ...]) -> str:
    """The days as `DaysField` reads them back."""
    names = [str(SHORT_DAY_NAMES[DAYS.index(day)]) for day in days]
    return {DAYS: "", WEEKDAYS: f"{names[0]}-{names[-1]}"}.get(days, ", ".join(names))


def _other_names() -> dict[str, str]:
    pairs = (pair.partition("=") for pair in phrases(OTHER_NAMES))
    return {_zone_key(name): _zone_key(city) for name, _equals, city in pairs}


def _zone_key(name: str) -> str:
    return re.sub(r"[ _.'’]|-(?![0-9])", "", plain(name).removesuffix(" time"))


@cache
def _zones_by_key() -> dict[str, str]:
    """Each zone under its whole name and under its city, unless that city is in two different zones."""
    names = sorted(zone_names() - set(NOT_ZONES))
    cities: dict[str, list[str]] = {}
    for name in names:
        if "/" in name and not name.startswith("Etc/"):
            cities.setdefault(_zone_key(name.rpartition("/")[2]), []).append(name)
    return {
        **{_zone_key(name): name for name in names},
        **{city: zones[0] for city, zones in cities.items() if len(set(map(_offsets, zones))) == 1},
        **{short: name for name, shorts in SHORT_NAMES.items() for short in shorts},
    }


def _offsets(zone: str) -> tuple[object, ...]:
    """The zone's offsets from UTC in this year's winter and summer."""
    year = timezone.now().year
    return tuple(
        datetime(year, month, 1, tzinfo=UTC).astimezone(ZoneInfo(zone)).utcoffset() for month in (1, 7)
    )
