"""Why one plan beats another, in plain words."""

from collections.abc import Iterator

from games.bots.outpost18.features import forces
from games.bots.outpost18.search import Plan
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Action, Attack, Destroy, Play
from games.rules.outpost18.cards import name_of
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Position
from games.rules.words import listing


def explain(rules: Outpost18, played: Plan, better: Plan) -> str:
    if better.after.phase == "over":
        return "This wins on the spot."
    if better.after.phase == "discard":
        return _explain_discard(rules, played.after, better.after)
    change = listing(_changes(played, better)) or "taking the same actions in this order"
    gain = next(_gains(rules, played.after, better.after), "holds up better against the likely replies")
    return f"{_danger(rules, played.after, better.after)}{change[0].upper()}{change[1:]} {gain}."


def _explain_discard(rules: Outpost18, played: Position, better: Position) -> str:
    kept = [card for card in better.me.hand if card not in played.me.hand]
    dropped = [card for card in played.me.hand if card not in better.me.hand]
    now, was = ([rules.cards[card] for card in position.me.hand] for position in (better, played))
    if sum(card.hyperdrive for card in now) > sum(card.hyperdrive for card in was):
        gain = "holds on to a ship that can attack at once"
    elif sum(card.defender for card in now) > sum(card.defender for card in was):
        gain = "holds on to a defender for the core"
    else:
        gain = "suits the station better"
    return f"Keeping {listing(map(name_of, kept))} rather than {listing(map(name_of, dropped))} {gain}."


def _changes(played: Plan, better: Plan) -> list[str]:
    """What the better plan does that the played one did not, and what it leaves undone."""
    added = [step for step in better.steps if step not in played.steps]
    changes = [_doing(step) for step in added if _is_notable(step)] or [_doing(step) for step in added]
    used = {step.card for step in better.steps if isinstance(step, Attack | Play)}
    if held := [step.card for step in played.steps if isinstance(step, Attack) and step.card not in used]:
        changes.append(f"holding back {listing(map(name_of, held))}")
    return changes or [f"not {_doing(step)}" for step in played.steps if step not in better.steps]


def _is_notable(action: Action) -> bool:
    """A plain attack goes without saying next to what it destroys."""
    return not isinstance(action, Attack) or action.target is not None


def _doing(action: Action) -> str:
    match action:
        case Play(card, "ship"):
            return f"launching {name_of(card)}"
        case Play(card):
            return f"building {name_of(card)}"
        case Destroy(card):
            return f"destroying {name_of(card)}"
        case Attack(card, str(target)):
            return f"using {name_of(card)} on {name_of(target)}"
        case Attack(card, _, discard) if discard:
            return f"discarding {listing(map(name_of, discard))} for {name_of(card)}"
        case Attack(card):
            return f"attacking with {name_of(card)}"
    raise ValueError(f"{action} is no step of a turn.")


def _danger(rules: Outpost18, played: Position, better: Position) -> str:
    def margin(position: Position) -> int:
        power = forces(rules, position.rival, position.me).power
        return power - figures.damage_to_fall(rules.cards, position.me)

    if margin(played) < 0 or margin(better) >= margin(played):
        return ""
    needed = figures.damage_to_fall(rules.cards, played.me)
    power = needed + margin(played)
    return f"The turn played left a core that falls to {needed} damage facing a fleet with {power} power. "


def _gains(rules: Outpost18, played: Position, better: Position) -> Iterator[str]:
    """What the better plan leaves that the played one did not, the most pressing first."""
    was, now = (forces(rules, position.me, position.rival) for position in (played, better))
    rival_was, rival_now = (forces(rules, position.rival, position.me) for position in (played, better))
    if now.damage_to_fall > was.damage_to_fall:
        yield f"means the core takes {now.damage_to_fall} damage to destroy instead of {was.damage_to_fall}"
    if rival_now.power < rival_was.power:
        yield f"leaves the rival’s fleet with {rival_now.power} power instead of {rival_was.power}"
    if now.power >= rival_now.damage_to_fall and was.power < rival_was.damage_to_fall:
        yield f"threatens to win next turn, with {now.power} power against {rival_now.damage_to_fall} shields"
    if rival_now.upgrades < rival_was.upgrades:
        yield f"cuts the rival’s upgrades to {rival_now.upgrades} instead of {rival_was.upgrades}"
    if now.power > was.power:
        yield f"leaves a fleet with {now.power} power for next turn instead of {was.power}"
    if now.draws > was.draws:
        yield f"draws {now.draws} cards a turn instead of {was.draws}"
    more = [name for name in ("ore", "ion", "labour") if getattr(now, name) > getattr(was, name)]
    if more:
        yield f"gives more {listing(more)} for the ships’ abilities"
    if kept := [card for card in better.me.hand if card not in played.me.hand]:
        yield f"leaves {listing(map(name_of, kept))} in hand for later"
