"""What a puzzle and its difficulty are called."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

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
        # Translators: The date is a day and a month, such as "4 January".
        return _("Puzzle of %(date)s") % {"date": date_format(puzzle.day, "MONTH_DAY_FORMAT")}
    return NUMBERED[puzzle.difficulty] % {"number": puzzle.number}
