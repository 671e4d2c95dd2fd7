from dataclasses import asdict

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
    if view.round < 3 and sum(orders) == view.armies[0]:
        why = "If every force that you send loses, you are out. Soldiers at home are safe."
        return Advice("Keep some soldiers at home.", why, "[data-clear]")
    if view.round == 1:
        return _first_round(orders)
    mine, theirs = view.armies
    if view.round == 2 and not any(orders):
        return Advice(
            "Read the reveal, then send about half your army.",
            f"You have {mine} and your rival {theirs}. A winner loses as many as the runner-up sent, and the "
            "runner-up loses all, so a narrow defeat is the dearest.",
        )
    if view.round == 2:
        return Advice(
            "Lock in when you like your split.",
            "Each region says what comes home if nobody opposes you. If the largest forces tie, nobody dies.",
            LOCK_IN,
        )
    stance = (
        "You lead, and soldiers at home are safe." if mine > theirs else "You need to gain: take some risk."
    )
    return Advice(
        "The last round: plan it alone.", f"The larger army after it wins. {stance}", LOCK_IN * any(orders)
    )


def _first_round(orders: tuple[int, ...]) -> Advice:
    if orders[0] < 40:
        return Advice(
            "Send 40 or more soldiers to the +50 region.",
            "The larger force takes a region and its reward. Your rival is choosing too, in secret. "
            "Type a number, or drag the slider.",
            ".region:nth-child(1)",
        )
    if 0 in orders:
        return Advice(
            "Send at least one soldier to each other region.",
            "If nobody else comes, a single soldier wins the whole reward.",
            f".region:nth-child({orders.index(0) + 1})",
        )
    return Advice(
        "Lock in.", "Whoever you did not send stays at home, safe. Then both plans are shown.", LOCK_IN
    )


LESSON = Lesson(
    rules=rules_for("outpost"),
    options=asdict(OPTIONS),
    position=State(OPTIONS, 1, (100, 100), ("plus50", "plus20", "times1_5", "refund"), (None, None)),
    rival="recruit",
    advise=advise,
)
