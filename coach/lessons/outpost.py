"""Outpost's lesson. It says to lock in only when the coach would find no mistake in the plan."""

from dataclasses import asdict

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.lessons.base import Advice, Lesson
from core.translation import translate
from games.bots.outpost.causes import naming
from games.bots.outpost.plans import Array
from games.bots.outpost.reasons import region_name
from games.bots.outpost.repairs import nearest
from games.bots.outpost.yardstick import duel_yardstick
from games.reading.values import SeenMatch
from games.rules import rules_for
from games.rules.outpost.values import Options, State, View

OPTIONS = Options(round_limit=3)
LOCK_IN = ".allocation .primary"
FIRST_FORCE = 40


def advise(match: SeenMatch) -> Advice:
    assert match.decision
    return advice_for(match.decision.preview.view)


def advice_for(view: View) -> Advice:
    """The view holds the player's draft as their orders."""
    orders = view.orders[0] or (0,) * len(view.regions)
    if view.round == 1:
        return _first_round(view, orders)
    if any(orders) and (hint := _hint(view, orders)):
        return hint
    return _last_round(view, orders) if view.round == OPTIONS.round_limit else _second_round(view, orders)


def _first_round(view: View, orders: tuple[int, ...]) -> Advice:
    if orders[0] < FIRST_FORCE:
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
    return _hint(view, orders) or Advice(_("Lock in."), why, LOCK_IN)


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
    return Advice(_("Share out your army among the regions."), why % {"yours": yours, "theirs": theirs})


def _last_round(view: View, orders: tuple[int, ...]) -> Advice:
    yours, theirs = view.armies
    if yours > theirs:
        why = _("The larger army after it wins. You lead, but a region that you leave empty is a gift.")
    else:
        why = _("The larger army after it wins. You need to gain: take some risk.")
    return Advice(_("The last round: plan it yourself."), why, LOCK_IN if any(orders) else "")


def _hint(view: View, orders: tuple[int, ...]) -> Advice | None:
    """One step towards the nearest good plan, or None if the draft is sound already."""
    yardstick, draft = duel_yardstick(view, 0), np.array(orders, dtype=float)
    if not yardstick.is_mistake(draft):
        return None
    plans = yardstick.mix.plans
    target = nearest(draft, yardstick.faultless(_as_first_taught(plans) if view.round == 1 else plans))
    # The step is the largest increase that the soldiers at home allow, or else the largest cut.
    changes = target - draft
    affordable = np.where(changes <= view.armies[0] - draft.sum(), changes, 0)
    region = int(affordable.argmax() if affordable.max() > 0 else changes.argmin())

    count, name = int(target[region]), translate(region_name(**naming(view, region)))
    if count:
        task = ngettext(
            "Try %(count)s soldier in %(region)s.", "Try %(count)s soldiers in %(region)s.", count
        )
    else:
        task = _("Try sending nobody to %(region)s.")
    if changes[region] > 0:
        why = _(
            "As your plan stands, a good rival would gain too much. Take this hint, or find your own way."
        )
    else:
        why = _("As your plan stands, some of those soldiers would do more elsewhere.")
    return Advice(task % {"count": count, "region": name}, why, f".allocation .at{region}")


def _as_first_taught(plans: Array) -> Array:
    """The plans with enough in the first region and someone in each, so that no hint undoes those steps."""
    filled = np.maximum(plans, 1)
    filled[:, 0] -= filled.sum(axis=1) - plans.sum(axis=1)
    kept: Array = filled[filled[:, 0] >= FIRST_FORCE]
    return kept


LESSON = Lesson(
    rules=rules_for("outpost"),
    options=asdict(OPTIONS),
    position=State(OPTIONS, 1, (100, 100), ("plus50", "plus20", "times1_5", "refund"), (None, None)),
    rival="recruit",
    advise=advise,
)
