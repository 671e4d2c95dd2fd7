"""Saying why one plan beats another. `wording.py` has the sentence for each reason's code."""

from collections import defaultdict
from random import Random

from games.bots.base import Reason
from games.bots.outpost18.causes import DEALS, Cause, causes
from games.bots.outpost18.comparison import Comparison, Trial
from games.bots.outpost18.features import forces
from games.bots.outpost18.planner import Planner, face_up
from games.bots.outpost18.search import Plan
from games.bots.outpost18.wording import in_english
from games.rules.outpost18.actions import Action, Attack, Destroy, Play
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position


def why_better(planner: Planner, loss: Comparison) -> list[Reason]:
    """The danger in the played turn if that cost most, then what to change, and last what that gains."""
    return [*_danger(planner.rules, loss), *_advantage(planner, loss)]


def why_good(planner: Planner, gain: Comparison) -> list[Reason]:
    is_escape = gain.is_about_danger and gain.better.plan.after.phase == "main"
    return [Reason("avoids_loss" if is_escape else "beats_ordinary"), *_advantage(planner, gain)]


def explain(rules: Outpost18, played: Plan, better: Plan) -> str:
    """The reasons in English, for two plans from the same position."""
    if better.after.phase == "over":
        return in_english([Reason("wins_now")])
    planner = Planner(rules, played.after, face_up(played.after) | face_up(better.after), Random(0))
    trials = map(Trial, (played, better), planner.futures(planner.stops_of(played, better), DEALS).chances)
    return in_english(why_better(planner, Comparison(*trials)))


def _advantage(planner: Planner, comparison: Comparison) -> list[Reason]:
    worse, better = comparison.worse.plan, comparison.better.plan
    if better.after.phase == "discard":
        return [_why_keep(planner, worse, better)]
    found = causes(planner, worse, better)
    gain = _gain(planner.rules, found[0], comparison) if found else Reason("holds_up")
    return [*(_changes(worse, better) or [Reason("reorder")]), gain]


def _why_keep(planner: Planner, worse: Plan, better: Plan) -> Reason:
    """Plays on through the next turn, and names the use of the kept cards in the deals that gain most."""
    kept, others = _held_only_in(better.after, worse.after), _held_only_in(worse.after, better.after)
    tables = planner.network.tables
    futures = planner.futures(planner.stops_of(better, worse), DEALS, turns=2)
    ends, pile = futures.ends, tables.pile(kept)
    gains: dict[str, float] = defaultdict(float)
    for deal, gain in enumerate(futures.chances[0] - futures.chances[1]):
        # If the rival won at once, the kept cards were never used.
        used = pile if ends.turn[deal] == better.after.turn + 2 else 0
        if built := used & ends.station[deal]:
            code = "keep_defender" if built & tables.defenders else "keep_for_station"
        elif used & ends.discard[deal] & tables.hyperdrives:
            code = "keep_hyperdrive"
        else:
            code = "keep_ship" if used & ends.fleet[deal] else "keep_for_later"
        gains[code] += gain
    return Reason(max(gains, key=gains.__getitem__), {"cards": kept, "others": others})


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


def _danger(rules: Outpost18, loss: Comparison) -> list[Reason]:
    played = loss.worse.plan.after
    if not loss.is_about_danger or played.phase == "discard":
        return []
    power = forces(rules, played.rival, played.me).power
    needed = forces(rules, played.me, played.rival).damage_to_fall
    if power >= needed:
        return [Reason("core_in_danger", {"needed": needed, "power": power})]
    was, now = round(10 * loss.worse.risk), round(10 * loss.better.risk)
    return [Reason("risks_loss", {"was": was, "now": now})] if was > now else []


def _gain(rules: Outpost18, cause: Cause, comparison: Comparison) -> Reason:
    """The cause in words: in figures where those show it, and otherwise by its cards."""
    positions = comparison.worse.plan.after, comparison.better.plan.after
    was, now = (forces(rules, position.me, position.rival) for position in positions)
    rival_was, rival_now = (forces(rules, position.rival, position.me) for position in positions)
    is_threat = now.power >= rival_now.damage_to_fall and was.power < rival_was.damage_to_fall
    match cause.kind:
        case "station" if comparison.is_about_danger and now.damage_to_fall > was.damage_to_fall:
            return Reason("safer_core", {"now": now.damage_to_fall, "was": was.damage_to_fall})
        case "fleet" if is_threat:
            return Reason("threatens_to_win", {"power": now.power, "count": rival_now.damage_to_fall})
        case "fleet" if now.power > was.power:
            return Reason("stronger_fleet", {"now": now.power, "was": was.power})
        case "rival_fleet" if rival_now.power < rival_was.power:
            return Reason("weaker_rival", {"now": rival_now.power, "was": rival_was.power})
        case "rest":
            return Reason("holds_up")
    return Reason(_code_by_cards(rules, cause), {"cards": cause.cards})


def _code_by_cards(rules: Outpost18, cause: Cause) -> str:
    if cause.kind != "station":
        return {
            "fleet": "ships_for_later",
            "hand": "cards_for_later",
            "rival_station": "rival_loses_upgrades",
            "rival_fleet": "rival_loses_ships",
        }[cause.kind]
    if any(rules.cards[card].draw for card in cause.cards):
        return "adds_draw"
    return "adds_defender" if any(rules.cards[card].defender for card in cause.cards) else "adds_resources"
