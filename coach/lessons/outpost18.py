"""Three turns: build and break a defender, launch a ship, and win."""

from typing import cast

from django.utils.translation import gettext as _

from coach.lessons.base import Advice, Lesson
from games.bots.outpost18.forecasts import Forecaster
from games.reading.values import SeenMatch
from games.rules import rules_for
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Attack, Destroy, Play
from games.rules.outpost18.cards import CARDS, CORE
from games.rules.outpost18.game import Outpost18
from games.rules.outpost18.position import Player, Position, Ship, View
from games.services.bots import TUTOR

RULES = cast(Outpost18, rules_for("outpost18"))
PLAYER = Player(hand=("falcon", "jackhammer", "ionblazer"), fleet=(Ship("helix", ready=True),))
# Against a rival with cards in hand, the early attack that the lesson teaches would be a mistake.
RIVAL = Player(upgrades=("magnet",))
IN_PLAY = (*PLAYER.hand, "helix", *RIVAL.upgrades)


def advise(match: SeenMatch) -> Advice:
    assert match.decision
    if match.view and match.view.phase == "discard":
        why = _(
            "You may keep only three cards between turns. Keep Jackhammer and Ionblazer: you will need them."
        )
        return Advice(_("Choose what to discard, then press Discard."), why)
    view: View = match.decision.preview.view
    me, rival = view.players
    weakest = min(figures.exposed(CARDS, rival), key=lambda card: figures.shields(CARDS, card))
    shields = figures.shields(CARDS, weakest)

    if Destroy(CORE) in view.legal:
        why = _("You have the 5 damage that it takes, and that wins the duel.")
        return Advice(_("Destroy the core."), why, "#dock .primary")
    if Destroy(weakest) in view.legal:
        why = _("Defenders (DEF) must fall before the core. What you destroy goes into your own hand.")
        return Advice(_("Destroy %(card)s.") % {"card": CARDS[weakest].name}, why, f"#smash-{weakest}")
    if Play("falcon", "upgrade") in view.legal:
        why = _("Any card can be a ship or an upgrade. Falcon’s 2 ore give your Helix +2 power.")
        return Advice(_("Choose Falcon and build it as an upgrade."), why, "#hand-falcon")
    if attacker := _attacker(view, shields):
        why = _("Its power becomes damage to spend this turn, and the ship is then discarded.")
        return Advice(_("Attack with %(card)s.") % {"card": CARDS[attacker].name}, why, f"#fire-{attacker}")
    if Play("jackhammer", "ship") in view.legal:
        promise = Forecaster(RULES, view).launch(0, "jackhammer")
        why = _("A new ship can attack from your next turn. As things stand, it will hit for %(damage)s.")
        why %= {"damage": promise.damage if promise else 0}
        return Advice(_("Launch Jackhammer as a ship."), why, "#hand-jackhammer")
    if Play("ionblazer", "ship") in view.legal:
        why = _("It has Hyperdrive, so it can attack at once. The core takes 5 damage, all in one turn.")
        return Advice(_("Launch Ionblazer as a ship."), why, "#hand-ionblazer")
    if view.plays and me.hand:
        why = _("Gather ships until together they hit for %(damage)s.") % {"damage": shields}
        return Advice(_("Launch another ship."), why, ".hand .piece")
    why = _("Until then you can undo anything. You will draw a card, and the tutor will pass.")
    return Advice(_("End your turn."), why, "#dock .primary")


def _attacker(view: View, shields: int) -> str | None:
    """The first ready ship, if the ready ships together can bring the damage up to `shields`."""
    me, rival = view.players
    ready = [ship.card for ship in me.fleet if ship.ready]
    power = sum(sum(figures.forecast(CARDS, CARDS[card], me, rival, view.bonus).power) for card in ready)
    if ready and view.damage + power >= shields and Attack(ready[0]) in view.legal:
        return ready[0]
    return None


LESSON = Lesson(
    rules=RULES,
    options={},
    position=Position.opening(tuple(card for card in CARDS if card not in IN_PLAY), (PLAYER, RIVAL)),
    rival=TUTOR,
    advise=advise,
)
