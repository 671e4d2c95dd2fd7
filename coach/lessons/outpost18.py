"""Three turns: build and break a defender, launch a ship, and win."""

from coach.lessons.base import Advice, Lesson
from games.reading.seen import SeenMatch
from games.rules import rules_for
from games.rules.outpost18 import figures
from games.rules.outpost18.actions import Attack, Destroy, Play
from games.rules.outpost18.cards import CARDS, CORE
from games.rules.outpost18.position import Player, Position, Ship, View
from games.services.bots import TUTOR

PLAYER = Player(hand=("falcon", "jackhammer", "ionblazer"), fleet=(Ship("helix", ready=True),))
RIVAL = Player(hand=("lotus", "vessel"), upgrades=("magnet",))
IN_PLAY = (*PLAYER.hand, "helix", *RIVAL.hand, *RIVAL.upgrades)


def advise(match: SeenMatch) -> Advice:
    assert match.decision
    if match.view and match.view.phase == "discard":
        why = (
            "You may keep only three cards between turns. Keep Jackhammer and Ionblazer: you will need them."
        )
        return Advice("Choose what to discard, then press Discard.", why)
    view: View = match.decision.preview.view
    me, rival = view.players
    ready = [ship.card for ship in me.fleet if ship.ready]
    force = sum(sum(figures.forecast(CARDS, CARDS[card], me, rival, view.bonus).power) for card in ready)
    nearest = min(figures.exposed(CARDS, rival), key=lambda card: figures.shields(CARDS, card))
    is_enough = view.damage + force >= figures.shields(CARDS, nearest)

    if Destroy(CORE) in view.legal:
        return Advice(
            "Destroy the core.", "You have the 5 damage that it takes, and that wins the duel.", ".target"
        )
    if Destroy(nearest) in view.legal:
        why = "Defenders (DEF) must fall before the core. What you destroy goes into your own hand."
        return Advice(f"Destroy {CARDS[nearest].name}.", why, ".target")
    if Play("falcon", "upgrade") in view.legal:
        why = "Any card can be a ship or an upgrade. Falcon’s 2 ore give your Helix +2 power."
        return Advice("Choose Falcon and build it as an upgrade.", why, "#hand-falcon")
    if is_enough and Attack(card := next(iter(ready), "")) in view.legal:
        why = "Its power becomes damage to spend this turn, and the ship is then discarded."
        return Advice(f"Attack with {CARDS[card].name}.", why, f"#ship-{card}")
    if Play("jackhammer", "ship") in view.legal:
        why = "With your 2 ore it will hit for 3. A new ship can attack from your next turn."
        return Advice("Launch Jackhammer as a ship.", why, "#hand-jackhammer")
    if Play("ionblazer", "ship") in view.legal:
        why = "It has Hyperdrive, so it can attack at once. The core takes 5 damage, all in one turn."
        return Advice("Launch Ionblazer as a ship.", why, "#hand-ionblazer")
    if view.plays and me.hand:
        why = f"Gather ships until together they hit for {figures.shields(CARDS, nearest)}."
        return Advice("Launch another ship.", why, ".hand > .card")
    why = "Until then you can undo anything. You will draw a card, and the tutor will pass."
    return Advice("End your turn.", why, "#dock .primary")


LESSON = Lesson(
    rules=rules_for("outpost18"),
    options={},
    position=Position.opening(tuple(card for card in CARDS if card not in IN_PLAY), (PLAYER, RIVAL)),
    rival=TUTOR,
    advise=advise,
)
