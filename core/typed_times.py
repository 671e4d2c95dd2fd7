"""Fields that read a length of time and a time of day as people type them."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.times import DAY, HOUR, MINUTE
from core.typed import any_of, phrases, plain, unclear_number

UNITS = {
    # Translators: A text with this context is never shown. It lists, between commas, what people may type.
    1: pgettext_lazy("typed", "s, sec, secs, second, seconds"),
    MINUTE: pgettext_lazy("typed", "m, min, mins, minute, minutes"),
    HOUR: pgettext_lazy("typed", "h, hr, hrs, hour, hours"),
    DAY: pgettext_lazy("typed", "d, day, days"),
    7 * DAY: pgettext_lazy("typed", "w, week, weeks"),
}
# Translators: These stand for 1 before a unit, as in "an hour".
ONE = pgettext_lazy("typed", "a, an, one")
# Translators: This may stand between two units, as in "1 day and 3 hours".
AND = pgettext_lazy("typed", "and")
AMOUNT = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?) ?([^\W\d]+)\.?,? ?")
# In "1h30" and "2 min 30", the last two digits are of the next smaller unit.
SIXTIETHS = re.compile(r"[0-5][0-9]")
THOUSANDS_OR_FRACTION = re.compile(r"[0-9]+[.,][0-9]{3}(?![0-9])")

# Translators: These may stand before a time of day.
AT = pgettext_lazy("typed", "at")
# Translators: These may follow the hour of a time of day.
O_CLOCK = pgettext_lazy("typed", "h, o’clock")
NAMED_TIMES = {"12:00": pgettext_lazy("typed", "noon, midday"), "00:00": pgettext_lazy("typed", "midnight")}
# Each part of the day with the hours that it can mean. Twelve in the morning could be noon or midnight.
PARTS_OF_THE_DAY = (
    (pgettext_lazy("typed", "in the morning"), [*range(1, 12)]),
    (pgettext_lazy("typed", "in the afternoon"), [*range(12, 22)]),
    (pgettext_lazy("typed", "in the evening"), [*range(16, 24), 0]),
    (pgettext_lazy("typed", "at night"), [*range(19, 24), *range(6)]),
)
TIME = re.compile(
    r"(?P<hour>[0-9]{1,2}?)(?:[:.,h ]?(?P<minute>[0-9]{2})(?::00)?)? ?(?:h|(?P<half>[ap])\.? ?m?\.?)?"
)


def seconds_by_word() -> dict[str, int]:
    """js/room-form.js is given these too."""
    return {word: seconds for seconds, words in UNITS.items() for word in phrases(words)}


class LengthOfTimeField(forms.CharField):
    """Cleans "90 s", "1h30", "1,5 h" or "2 days" to seconds, and a blank to None."""

    def clean(self, value: Any) -> int | None:
        text = plain(super().clean(value))
        if not text:
            return None
        if unclear := THOUSANDS_OR_FRACTION.search(text):
            raise unclear_number(unclear[0])
        if (seconds := _seconds_in(text)) is None:
            raise forms.ValidationError(_("Give a number and a unit, such as 90 seconds, 45 min or 2 days."))
        return round(seconds)


def _seconds_in(text: str) -> float | None:
    if text == "0":
        return 0
    text = re.sub(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))", "", text)
    text = re.sub(f"{any_of(AND)} ", "", re.sub(rf"(?<![0-9])(?<![0-9] ){any_of(ONE)}", "1", text))
    units, amounts, rest = seconds_by_word(), AMOUNT.findall(text), AMOUNT.sub("", text)
    if not amounts or any(word not in units for _number, word in amounts):
        return None
    seconds: float = sum(float(number.replace(",", ".")) * units[word] for number, word in amounts)
    if not rest:
        return seconds
    last_unit = units[amounts[-1][1]]
    is_clear = SIXTIETHS.fullmatch(rest) and text.endswith(rest) and last_unit in (HOUR, MINUTE)
    return seconds + int(rest) * last_unit / 60 if is_clear else None


class TimeOfDayField(forms.CharField):
    """Cleans "18:00", "18h", "1800", "18 Uhr", "6 pm" or "6 in the evening" to "18:00"."""

    def clean(self, value: Any) -> str:
        text = plain(super().clean(value))
        if text and not (text := _time_in(text)):
            raise forms.ValidationError(_("Give a time of day from 00:00 to 23:59, such as 18:00 or 6 pm."))
        return text


def _time_in(text: str) -> str:
    """It is blank if the text is no time of day."""
    text = re.sub(f"^{any_of(AT)} ?", "", text)
    for time, names in NAMED_TIMES.items():
        if text in phrases(names):
            return time
    text, possible_hours = _without_part_of_the_day(text)
    text = re.sub(rf"{any_of(O_CLOCK)}\.?", "h", text)
    found = TIME.fullmatch(re.sub(r" ?([:h]) ?", r"\1", text))
    if not found:
        return ""
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if hour > 23 or minute > 59 or (found["half"] and not 1 <= hour <= 12):
        return ""
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    readings = [hour, (hour + 12) % 24] if 1 <= hour <= 12 else [hour]
    return next((f"{one:02}:{minute:02}" for one in readings if one in possible_hours), "")


def _without_part_of_the_day(text: str) -> tuple[str, list[int]]:
    """The rest of the text, and the hours that it can then mean."""
    for names, hours in PARTS_OF_THE_DAY:
        if found := re.search(f" ?{any_of(names)}$", text):
            return text[: found.start()], hours
    return text, [*range(24)]
