from dataclasses import asdict

from django.utils.translation import gettext as _

from coach.lessons.base import Advice, Lesson
from games.reading.seen import SeenMatch
from games.rules import rules_for
from games.rules.outpost.values import Options, State, View

OPTIONS = Options(round_limit=3)
LOCK_IN = ".allocation .primary"


def advise(match: SeenMatch) -> Advice:
    assert match.decision
    view: View = match.decision.preview.view
    orders = view.orders[0] or (0,) * len(view.regions)
    if view.round == OPTIONS.round_limit:
        return _last_round(view, orders)
    if sum(orders) == view.armies[0]:
        why = _("If every force that you send loses, you are out. Soldiers at home are safe.")
        return Advice(_("Keep some soldiers at home."), why, "[data-clear]")
    return _first_round(orders) if view.round == 1 else _second_round(view, orders)


def _first_round(orders: tuple[int, ...]) -> Advice:
    if orders[0] < 40:
        return Advice(
            _("Send 40 or more soldiers to the +50 region."),
            _(
                "The larger force takes a region and its reward. Your rival is choosing too, in secret. "
                "Tap a region, then drag the slider or type a number."
            ),
            ".allocation .at0",
        )
    if 0 in orders:
        return Advice(
            _("Send at least one soldier to each other region."),
            _("If nobody else comes, a single soldier wins the whole reward."),
            f".allocation .at{orders.index(0)}",
        )
    why = _("Whoever you did not send stays at home, safe. Then both plans are shown.")
    return Advice(_("Lock in."), why, LOCK_IN)


def _second_round(view: View, orders: tuple[int, ...]) -> Advice:
    if any(orders):
        why = _(
            "Below the map you see what comes home if nobody opposes you. "
            "If the largest forces tie, nobody dies."
        )
        return Advice(_("Lock in when you like your split."), why, LOCK_IN)
    why = _(
        "You have %(yours)s and your rival %(theirs)s. A winner loses as many as the runner-up sent, and the "
        "runner-up loses all, so a narrow defeat is the dearest."
    )
    yours, theirs = view.armies
    return Advice(_("Send about half your army."), why % {"yours": yours, "theirs": theirs})


def _last_round(view: View, orders: tuple[int, ...]) -> Advice:
    yours, theirs = view.armies
    if yours > theirs:
        why = _("The larger army after it wins. You lead, and soldiers at home are safe.")
    else:
        why = _("The larger army after it wins. You need to gain: take some risk.")
    return Advice(_("The last round: plan it alone."), why, LOCK_IN if any(orders) else "")


LESSON = Lesson(
    rules=rules_for("outpost"),
    options=asdict(OPTIONS),
    position=State(OPTIONS, 1, (100, 100), ("plus50", "plus20", "times1_5", "refund"), (None, None)),
    rival="recruit",
    advise=advise,
)
