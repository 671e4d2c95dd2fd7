"""What a puzzle and its difficulty are called."""

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from puzzles.models import Puzzle

DIFFICULTY_NAMES = {
    "easy": pgettext_lazy("a puzzle", "Easy"),
    "medium": pgettext_lazy("a puzzle", "Medium"),
    "hard": pgettext_lazy("a puzzle", "Hard"),
}
NUMBERED = {
    "easy": gettext_lazy("Easy puzzle %(number)s"),
    "medium": gettext_lazy("Medium puzzle %(number)s"),
    "hard": gettext_lazy("Hard puzzle %(number)s"),
}


def name_of(puzzle: Puzzle) -> str:
    if puzzle.day:
        # Translators: The letters are those of Django's `date` filter.
        day_and_month = format_date(puzzle.day, pgettext("date format", "j F"))
        # Translators: The date is a day and a month, such as "4 January".
        return _("Puzzle of %(date)s") % {"date": day_and_month}
    return NUMBERED[puzzle.difficulty] % {"number": puzzle.number}
