"""A result to pass on. It is three numbers in the link, so it names nobody and spoils nothing."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles import days
from puzzles.models import Attempt
from puzzles.progress import Calendar

IN_A_LINK = re.compile(r"([1-9][0-9]{0,3})-([01])-([0-9]{1,4})")
MOST_MISSES_DRAWN = 7


@dataclass(frozen=True, slots=True)
class Result:
    tries: int
    used_hint: bool
    # The streak as it stood with this puzzle, or 0 if the puzzle did not count for it.
    streak: int

    @classmethod
    def of(cls, attempt: Attempt, calendar: Calendar) -> "Result":
        streak = days.run_up_to(attempt.streak_day, calendar.counted) if attempt.streak_day else 0
        return cls(attempt.tries, attempt.used_hint, streak)

    @classmethod
    def from_link(cls, text: str) -> "Result | None":
        found = IN_A_LINK.fullmatch(text)
        return cls(int(found[1]), found[2] == "1", int(found[3])) if found else None

    @property
    def for_link(self) -> str:
        return f"{self.tries}-{self.used_hint:d}-{self.streak}"

    @property
    def misses(self) -> range:
        return range(min(self.tries - 1, MOST_MISSES_DRAWN))

    @property
    def in_signs(self) -> str:
        """A square for each try, a bulb for the hint and a flame for the streak, as chats can show them."""
        squares = "🟥" * len(self.misses) + "🟩"
        return " ".join([squares, *["💡"] * self.used_hint, *[f"🔥{self.streak}"] * bool(self.streak)])

    @property
    def in_words(self) -> str:
        if self.tries == 1 and not self.used_hint:
            return _("Solved at the first try, with no hint.")
        if self.used_hint:
            text = ngettext(
                "Solved in %(count)s try, with the hint.",
                "Solved in %(count)s tries, with the hint.",
                self.tries,
            )
        else:
            text = ngettext(
                "Solved in %(count)s try, with no hint.",
                "Solved in %(count)s tries, with no hint.",
                self.tries,
            )
        return text % {"count": self.tries}
