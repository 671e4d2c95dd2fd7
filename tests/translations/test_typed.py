"""Numbers, lengths of time, times of day, days and zones, as people type them in each language."""

import re
from itertools import combinations

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation

from core.times import DAY, HOUR, MINUTE
from core.typed import WholeNumberField
from core.typed_times import LengthOfTimeField, TimeOfDayField
from games.schedules import DAYS, WEEKDAYS, WEEKEND, Schedule
from games.terms import Terms
from games.web.forms import ReplayFilterForm, RoomForm
from games.web.schedule_form import DaysField, ScheduleForm, ZoneField

pytestmark = pytest.mark.once

NUMBER, LENGTH, TIME, DAY_LIST, ZONE = (
    WholeNumberField(),
    LengthOfTimeField(),
    TimeOfDayField(),
    DaysField(),
    ZoneField(),
)
UNCLEAR = "could be thousands or a fraction"


@pytest.mark.parametrize(
    ("language", "field", "meant", "ways"),
    [
        ("en", NUMBER, 1000, "1000|1,000|1 000|+1000"),
        ("fr", NUMBER, 1000, "1 000|1\u00a0000|1\u202f000|1.000"),
        ("de", NUMBER, 1000, "1.000|1 000|1'000|1’000"),
        ("es", NUMBER, 1_000_000, "1.000.000|1 000 000"),
        ("en", LENGTH, 90 * MINUTE, "1.5h|1,5 h|1h30|1 hour and 30 minutes|an hour, 30 min|5 400 s"),
        ("fr", LENGTH, 90 * MINUTE, "1,5 h|1h30|1 h 30|1 heure 30|90 mn|une heure et 30 minutes"),
        ("de", LENGTH, 90 * MINUTE, "1,5 Std.|1 Std. 30 Min.|1 Stunde und 30 Minuten|90 min"),
        ("es", LENGTH, 90 * MINUTE, "1,5 horas|1.5 hs|una hora y 30 minutos"),
        ("fr", LENGTH, 3 * DAY, "3 jours|3j|3 JOURS|3 days"),
        ("de", LENGTH, 2 * DAY, "2 Tage|2 tagen|2T"),
        ("es", LENGTH, 2 * DAY, "2 días|2 dias|2 DÍAS|2d"),
        ("fr", LENGTH, 7 * DAY, "1 semaine|une semaine|1 sem."),
        ("de", LENGTH, 150, "2 Min 30|150 Sek."),
        ("en", TIME, "18:00", "6 in the evening|6 o'clock in the evening"),
        ("fr", TIME, "18:30", "18h30|18 h 30|à 18h30|a 18 heures 30|18.30|6h30 du soir"),
        ("de", TIME, "18:30", "18.30|18:30 Uhr|18.30 Uhr|um 18 Uhr 30|18,30"),
        ("de", TIME, "18:00", "18 Uhr|18uhr|6 Uhr abends|18 Uhr abends"),
        ("es", TIME, "18:30", "18.30|a las 18:30|18:30 h|18:30 hrs.|6:30 p. m.|6:30 de la tarde"),
        ("es", TIME, "00:00", "medianoche|a medianoche|12 de la noche"),
        ("es", TIME, "02:00", "2 de la madrugada|2 de la noche"),
        ("fr", TIME, "12:00", "midi|à midi"),
        ("fr", DAY_LIST, WEEKDAYS, "en semaine|du lundi au vendredi|lun.-ven.|lun. à ven.|jours ouvres"),
        ("fr", DAY_LIST, WEEKEND, "le week-end|les week-ends|fin de semaine|sam et dim"),
        ("fr", DAY_LIST, DAYS, "tous les jours|chaque jour|toute la semaine"),
        ("fr", DAY_LIST, ("tue", "thu"), "mar. et jeu.|les mardis et jeudis|tous les mardis, jeudis"),
        ("de", DAY_LIST, WEEKDAYS, "werktags|Mo-Fr|Mo.–Fr.|von Montag bis Freitag|an Werktagen"),
        ("de", DAY_LIST, DAYS, "täglich|taglich|jeden Tag"),
        ("de", DAY_LIST, ("tue", "thu"), "Di und Do|dienstags, donnerstags|Di/Do"),
        ("es", DAY_LIST, WEEKDAYS, "entre semana|de lunes a viernes|L-V|días laborables|lun-vie"),
        ("es", DAY_LIST, WEEKEND, "los fines de semana|sábados y domingos|sab, dom"),
        ("es", DAY_LIST, DAYS, "todos los días|cada dia|a diario"),
        ("es", DAY_LIST, ("tue", "wed"), "martes y miércoles|mar, mie"),
        ("fr", ZONE, "Europe/London", "Londres|london"),
        ("de", ZONE, "Europe/Berlin", "München|munchen|MEZ"),
        ("es", ZONE, "America/Mexico_City", "Ciudad de México|cdmx"),
    ],
)
def test_it_is_read_as_people_there_type_it(language, field, meant, ways):
    with translation.override(language):
        assert {way: field.clean(way) for way in ways.split("|")} == dict.fromkeys(ways.split("|"), meant)


@pytest.mark.parametrize(
    ("language", "field", "cause", "ways"),
    [
        ("en", NUMBER, UNCLEAR, "1.000|10.500"),
        ("de", NUMBER, UNCLEAR, "1,000|10,500"),
        ("fr", NUMBER, "Enter a whole number", "1,5|1.5|1.000,5|1.00.000|mille"),
        ("de", LENGTH, UNCLEAR, "1.000 s|1,500 h"),
        ("fr", LENGTH, "a number and a unit", "2 mois|1h5|1h75|2 jours 12|30|1:30|h|30 1h|1,5,5 h"),
        ("es", TIME, "from 00:00 to 23:59", "12 de la mañana|18 de la mañana|25 h|a las"),
        ("fr", DAY_LIST, "does not name a day", "m|sauf le lundi|les"),
        ("de", DAY_LIST, "does not name a day", "D|Mo bis|außer Sonntag"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(language, field, cause, ways):
    for way in ways.split("|"):
        with translation.override(language), pytest.raises(ValidationError) as refusal:
            field.clean(way)
        assert cause in refusal.value.messages[0], way


@pytest.mark.parametrize(
    ("language", "typed"), [("fr", "31/01/2027"), ("de", "31.1.2027"), ("es", "2027-01-31")]
)
def test_a_date_can_be_typed_where_a_browser_has_no_picker(language, typed):
    with translation.override(language):
        assert ReplayFilterForm.base_fields["since"].clean(typed).isoformat() == "2027-01-31"


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_form_reads_back_what_it_filled_in(language):
    with translation.override(language):
        for seconds in (45, 7 * MINUTE, HOUR, 5 * HOUR, 2 * DAY):
            form = RoomForm(None, terms=Terms(game="outpost", turn_seconds=seconds))
            assert LENGTH.clean(form.initial["other_clock"]) == seconds
        for days in (WEEKDAYS, *combinations(DAYS, 2)):
            form = ScheduleForm(initial={"schedule": Schedule(time="18:00", zone="UTC", days=days)})
            assert DAY_LIST.clean(form.initial["schedule_days"]) == days


LENGTHS = r"\d+ \w+"
DAY_LISTS = (
    r"\w+-\w+|\b\w{2,3}(?:,| et| und| y| and) \w{2,3}(?=[.“»])|weekdays|en semaine|werktags|entre semana"
)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
@pytest.mark.parametrize(
    ("text", "pattern", "field", "meant"),
    [
        (
            "Give a number and a unit, such as 90 seconds, 45 min or 2 days.",
            LENGTHS,
            LENGTH,
            [90, 45 * MINUTE, 2 * DAY],
        ),
        ("45 min, 2 days…", LENGTHS, LENGTH, [45 * MINUTE, 2 * DAY]),
        ("3 days, 1 week…", LENGTHS, LENGTH, [3 * DAY, 7 * DAY]),
        ("Give a time longer than zero, such as 3 days.", LENGTHS, LENGTH, [3 * DAY]),
        (
            "Such as 2 weeks or 20 min. The usual is enough for a match in which every clock is used up. "
            "A match that is unfinished by then is scored as it stands.",
            LENGTHS,
            LENGTH,
            [14 * DAY, 20 * MINUTE],
        ),
        ("Every day", ".+", DAY_LIST, [DAYS]),
        (
            "Such as weekdays, Mon-Sat, or Tue and Thu.",
            DAY_LISTS,
            DAY_LIST,
            [WEEKDAYS, DAYS[:6], ("tue", "thu")],
        ),
        (
            "“%(word)s” does not name a day. Type days such as Mon-Fri, or Tue and Thu.",
            DAY_LISTS,
            DAY_LIST,
            [WEEKDAYS, ("tue", "thu")],
        ),
        (
            "Or a fixed deadline, such as weekdays at 18:00",
            "weekdays|en semaine|Mo bis Fr|werktags|entre semana",
            DAY_LIST,
            [WEEKDAYS],
        ),
        ("Or a fixed deadline, such as weekdays at 18:00", r"\d.*", TIME, ["18:00"]),
    ],
)
def test_the_examples_that_a_form_shows_can_be_typed_into_it(language, text, pattern, field, meant):
    with translation.override(language):
        examples = re.findall(pattern, translation.gettext(text).replace("\N{NO-BREAK SPACE}", " "))
        assert [field.clean(example) for example in examples] == meant, examples
