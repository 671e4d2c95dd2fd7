"""The words of Outpost 18's puzzles."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.narration.outpost18 import tell_event
from games.reading.values import SeenSeat
from games.rules.outpost18.cards import name_of
from puzzles.setters.base import Problem, Verdict
from puzzles.web.wording.base import Wording

HINTS = {
    "ship": gettext_lazy("At the right moment, launch %(card)s as a ship."),
    "upgrade": gettext_lazy("At the right moment, build %(card)s as an upgrade."),
    "discard": gettext_lazy("When %(card)s attacks, discard for its ability."),
}


class Outpost18Wording(Wording):
    game = "outpost18"
    title = gettext_lazy("One turn to win")
    how_to_play = gettext_lazy(
        "Attacking with all that you have is not enough, so find what your hand can add, and in which order. "
        "Undo costs nothing. Ending the turn counts as a try."
    )
    keeps_a_missed_plan = False

    def goal(self, problem: Problem) -> str:
        return _("Destroy their Station Core this turn.")

    def hint(self, problem: Problem) -> str:
        return HINTS[problem.hint.code] % {"card": name_of(str(problem.hint.subject))}

    def hinted_control(self, problem: Problem) -> str:
        return f".slot[data-piece$='-{problem.hint.subject}'] > .piece"

    def outcome(self, problem: Problem, verdict: Verdict) -> str:
        return _("Their core is destroyed.") if verdict.is_right else _("Their core still stands.")

    def steps(self, problem: Problem, verdict: Verdict, seats: Sequence[SeenSeat]) -> list[str]:
        return [tell_event(event, seats) for event in verdict.events]
