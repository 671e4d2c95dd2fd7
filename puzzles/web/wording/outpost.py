"""The words of Outpost's puzzles."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core.translation import translate
from games.narration.outpost_regions import region_name
from games.reading.values import SeenSeat
from games.rules.outpost.values import Fought
from puzzles.setters.base import RIVAL, YOU, Problem, Verdict
from puzzles.web.wording.base import Wording

HINTS = {
    "leave": gettext_lazy("%(region)s is not worth it. Send nobody there."),
    "take": gettext_lazy("Take %(region)s, with no soldier to spare."),
    "pile": gettext_lazy("Send more to %(region)s than you need to win it."),
    "tie": gettext_lazy("A tie at %(region)s costs you nobody, and your rival gets no reward."),
    "sacrifice": gettext_lazy("You need not win %(region)s to make your rival pay for it."),
}


class OutpostWording(Wording):
    game = "outpost"
    title = gettext_lazy("Their orders leaked")
    how_to_play = gettext_lazy(
        "You can see what your rival is sending to each region. The larger force wins it, and loses as many "
        "soldiers as the smaller one had. Only the survivors get the reward."
    )
    keeps_a_missed_plan = True

    def goal(self, problem: Problem) -> str:
        if problem.goal.target is None:
            return _("End the round with more soldiers than your rival.")
        if problem.goal.code == "lead":
            text = ngettext(
                "End the round %(count)s soldier ahead of your rival.",
                "End the round %(count)s soldiers ahead of your rival.",
                problem.goal.target,
            )
            return text % {"count": problem.goal.target}
        army = problem.state.armies[YOU]
        text = ngettext(
            "Turn %(count)s soldier into %(target)s.", "Turn %(count)s soldiers into %(target)s.", army
        )
        return text % {"count": army, "target": problem.goal.target}

    def hint(self, problem: Problem) -> str:
        return HINTS[problem.hint.code] % {"region": _region(problem, int(problem.hint.subject))}

    def hinted_control(self, problem: Problem) -> str:
        return f".allocation .region.at{problem.hint.subject}"

    def outcome(self, problem: Problem, verdict: Verdict) -> str:
        fought: Fought = verdict.events[0]
        yours, theirs = fought.tallies[YOU].after, fought.tallies[RIVAL].after
        if problem.goal.code == "lead" and problem.goal.target and yours > theirs:
            return _margin(yours - theirs, problem.goal.target)
        if problem.goal.code == "lead":
            text = ngettext(
                "That leaves you %(count)s soldier, and your rival %(theirs)s.",
                "That leaves you %(count)s soldiers, and your rival %(theirs)s.",
                yours,
            )
        elif verdict.is_right:
            text = ngettext(
                "That makes %(count)s soldier, and no orders make more.",
                "That makes %(count)s soldiers, and no orders make more.",
                yours,
            )
        else:
            text = ngettext(
                "That makes %(count)s soldier, and the goal is %(target)s.",
                "That makes %(count)s soldiers, and the goal is %(target)s.",
                yours,
            )
        return text % {"count": yours, "theirs": theirs, "target": problem.goal.target}

    def steps(self, problem: Problem, verdict: Verdict, seats: Sequence[SeenSeat]) -> list[str]:
        fought: Fought = verdict.events[0]
        return [
            _("%(region)s: %(yours)s against %(theirs)s.")
            % {"region": _region(problem, at), "yours": battle.forces[YOU], "theirs": battle.forces[RIVAL]}
            for at, battle in enumerate(fought.battles)
        ]


def _margin(ahead: int, target: int) -> str:
    if ahead >= target:
        text = ngettext(
            "That puts you %(count)s soldier ahead, and no orders do better.",
            "That puts you %(count)s soldiers ahead, and no orders do better.",
            ahead,
        )
    else:
        text = ngettext(
            "That puts you %(count)s soldier ahead, and the goal is %(target)s.",
            "That puts you %(count)s soldiers ahead, and the goal is %(target)s.",
            ahead,
        )
    return text % {"count": ahead, "target": target}


def _region(problem: Problem, at: int) -> str:
    return translate(region_name(problem.state.round, at))
