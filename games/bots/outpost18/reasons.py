"""Finding out why one plan beats another. `wording.py` has the sentence for each reason's code."""

from collections.abc import Iterator

from games.bots.base import Reason
from games.bots.outpost18.features import forces
from games.bots.outpost18.search import Plan
from games.bots.outpost18.wording import in_english
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Action, Attack, Destroy, Play
from games.rules.outpost18.cards import RESOURCE_NAMES
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position


def find_reasons(rules: Outpost18, played: Plan, better: Plan) -> list[Reason]:
    """The danger in the played turn if there was one, then what to change, and last what that gains."""
    if better.after.phase == "over":
        return [Reason("wins_now")]
    if better.after.phase == "discard":
        return [_why_keep(rules, played.after, better.after)]
    changes = _changes(played, better) or [Reason("reorder")]
    gain = next(_gains(rules, played.after, better.after), Reason("holds_up"))
    return [*_danger(rules, played.after, better.after), *changes, gain]


def explain(rules: Outpost18, played: Plan, better: Plan) -> str:
    return in_english(find_reasons(rules, played, better))


def _why_keep(rules: Outpost18, played: Position, better: Position) -> Reason:
    now, was = ([rules.cards[card] for card in position.me.hand] for position in (better, played))
    if sum(card.hyperdrive for card in now) > sum(card.hyperdrive for card in was):
        code = "keep_hyperdrive"
    elif sum(card.defender for card in now) > sum(card.defender for card in was):
        code = "keep_defender"
    else:
        code = "keep_for_station"
    return Reason(code, {"cards": _held_only_in(better, played), "others": _held_only_in(played, better)})


def _held_only_in(position: Position, other: Position) -> list[str]:
    return [card for card in position.me.hand if card not in other.me.hand]


def _changes(played: Plan, better: Plan) -> list[Reason]:
    """What the better plan does that the played one did not, or else what it leaves undone."""
    added = [step for step in better.steps if step not in played.steps]
    notable = [step for step in added if _is_notable(step)]
    changes = [_doing(step) for step in notable or added]
    used = {step.card for step in better.steps if isinstance(step, Attack | Play)}
    held = [step.card for step in played.steps if isinstance(step, Attack) and step.card not in used]
    if held:
        changes.append(Reason("hold_back", {"cards": held}))
    if changes:
        return changes
    undone = [_doing(step) for step in played.steps if step not in better.steps]
    return [Reason(f"not_{step.code}", step.values) for step in undone]


def _is_notable(action: Action) -> bool:
    """An attack with no target is left out when there is anything else to mention."""
    return not isinstance(action, Attack) or action.target is not None


def _doing(action: Action) -> Reason:
    match action:
        case Play(card, "ship"):
            return Reason("launch", {"card": card})
        case Play(card):
            return Reason("build", {"card": card})
        case Destroy(card):
            return Reason("destroy", {"card": card})
        case Attack(card, str(target)):
            return Reason("strike", {"card": card, "target": target})
        case Attack(card, _, discard) if discard:
            return Reason("discard_for", {"card": card, "cards": list(discard)})
        case Attack(card):
            return Reason("attack", {"card": card})
    raise ValueError(f"{action} is no step of a turn.")


def _danger(rules: Outpost18, played: Position, better: Position) -> Iterator[Reason]:
    def margin(position: Position) -> int:
        """How much more power the rival's fleet has than it needs to win."""
        power = forces(rules, position.rival, position.me).power
        return power - figures.damage_to_fall(rules.cards, position.me)

    if margin(played) >= 0 and margin(better) < margin(played):
        needed = figures.damage_to_fall(rules.cards, played.me)
        yield Reason("core_in_danger", {"needed": needed, "power": needed + margin(played)})


def _gains(rules: Outpost18, played: Position, better: Position) -> Iterator[Reason]:
    """What the better plan leaves that the played one did not, the most pressing first."""
    was, now = (forces(rules, position.me, position.rival) for position in (played, better))
    rival_was, rival_now = (forces(rules, position.rival, position.me) for position in (played, better))
    if now.damage_to_fall > was.damage_to_fall:
        yield Reason("safer_core", {"now": now.damage_to_fall, "was": was.damage_to_fall})
    if rival_now.power < rival_was.power:
        yield Reason("weaker_rival", {"now": rival_now.power, "was": rival_was.power})
    if now.power >= rival_now.damage_to_fall and was.power < rival_was.damage_to_fall:
        yield Reason("threatens_to_win", {"power": now.power, "count": rival_now.damage_to_fall})
    if rival_now.upgrades < rival_was.upgrades:
        yield Reason("fewer_rival_upgrades", {"now": rival_now.upgrades, "was": rival_was.upgrades})
    if now.power > was.power:
        yield Reason("stronger_fleet", {"now": now.power, "was": was.power})
    if now.draws > was.draws:
        yield Reason("more_draws", {"count": now.draws, "was": was.draws})
    if more := [kind for kind in RESOURCE_NAMES if getattr(now, kind) > getattr(was, kind)]:
        yield Reason("more_resources", {"resources": more})
    if kept := _held_only_in(better, played):
        yield Reason("cards_for_later", {"cards": kept})
