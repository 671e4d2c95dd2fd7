"""Regions and finished rounds, as the board shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.templating import intcomma
from core.translation import translate
from games.narration.outpost_regions import region_name, terrain
from games.reading.seen import SeenSeat
from games.rules.outpost.battle import Battle, Tally
from games.rules.outpost.rewards import REWARDS, Reward, RewardId
from games.rules.outpost.values import Fought


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    # The id of its drawing in art/terrain.svg.
    terrain: str
    reward: Reward
    # The name of its reward.
    label: str

    @property
    def effect(self) -> str:
        if self.reward.refund:
            return _("Half your losses return")
        return _("Survivors %(reward)s") % {"reward": self.label}


def region_at(round_number: int, at: int, reward_id: RewardId) -> Region:
    name, reward = translate(region_name(round_number, at)), REWARDS[reward_id]
    return Region(name, f"t{terrain(round_number, at)}", reward, translate(reward.name))


@dataclass(frozen=True, slots=True)
class Force:
    seat: SeenSeat
    soldiers: int

    @property
    def told(self) -> str:
        """What a screen reader says in place of the badge and the bar."""
        text = _("You sent %(soldiers)s.") if self.seat.is_you else _("%(name)s sent %(soldiers)s.")
        return text % {"name": self.seat.name, "soldiers": intcomma(self.soldiers)}


@dataclass(frozen=True, slots=True)
class ShownBattle:
    region: Region
    forces: list[Force]
    largest: int
    winner: SeenSeat | None
    survivors: int
    rewarded: int
    your_loss: int

    @property
    def outcome(self) -> str:
        if self.winner is None:
            return _("Tied at the top: nobody died, no reward") if self.largest else _("Nobody came")
        lost = self.largest - self.survivors
        if lost and self.winner.is_you:
            text = _("You won: %(sent)s − %(lost)s = %(survivors)s, %(reward)s")
        elif lost:
            text = _("%(name)s won: %(sent)s − %(lost)s = %(survivors)s, %(reward)s")
        elif self.winner.is_you:
            text = _("You won: %(sent)s unopposed, %(reward)s")
        else:
            text = _("%(name)s won: %(sent)s unopposed, %(reward)s")
        return text % {
            "name": self.winner.name,
            "sent": intcomma(self.largest),
            "lost": intcomma(lost),
            "survivors": intcomma(self.survivors),
            "reward": self.region.label,
        }


@dataclass(frozen=True, slots=True)
class ShownTally:
    seat: SeenSeat
    tally: Tally

    @property
    def arithmetic(self) -> str:
        """The terms that add up to the new army."""
        tally = self.tally
        terms = [_("%(soldiers)s at home") % {"soldiers": intcomma(tally.home)}]
        if tally.tied:
            terms.append(_("%(soldiers)s from ties") % {"soldiers": intcomma(tally.tied)})
        terms.append(_("%(soldiers)s from wins") % {"soldiers": intcomma(tally.rewarded)})
        if tally.refunded:
            refund = {"soldiers": intcomma(tally.refunded), "lost": intcomma(tally.losses)}
            terms.append(_("%(soldiers)s refunded of %(lost)s lost") % refund)
        return " + ".join(terms)


@dataclass(frozen=True, slots=True)
class Reveal:
    round: int
    # Its battles and tallies, as HTML.
    drawing: str
    yours: Tally | None


def reveal(fought: Fought, seats: Sequence[SeenSeat]) -> Reveal:
    names = tuple(SeenSeat(seat.number, seat.name, seat.is_you) for seat in seats)
    return _reveal(fought, names, get_language())


@lru_cache(maxsize=512)
def _reveal(fought: Fought, seats: tuple[SeenSeat, ...], language: str | None) -> Reveal:
    """A fought round never changes, and a board shows it again after each move of the next round."""
    tallies = [
        ShownTally(seat, tally) for seat, tally in zip(seats, fought.tallies, strict=True) if tally.before
    ]
    present = [shown.seat for shown in tallies]
    battles = [
        _battle(region_at(fought.round, at, battle.reward), battle, present)
        for at, battle in enumerate(fought.battles)
    ]
    return Reveal(
        round=fought.round,
        drawing=render_to_string("games/outpost/_reveal.html", {"battles": battles, "tallies": tallies}),
        yours=next((shown.tally for shown in tallies if shown.seat.is_you), None),
    )


def _battle(region: Region, battle: Battle, present: Sequence[SeenSeat]) -> ShownBattle:
    losers = [seat for seat in present if seat.number != battle.winner]
    return ShownBattle(
        region=region,
        forces=[Force(seat, battle.forces[seat.number]) for seat in present],
        largest=max(battle.forces),
        winner=next((seat for seat in present if seat.number == battle.winner), None),
        survivors=battle.survivors,
        rewarded=battle.rewarded,
        your_loss=sum(battle.losses(seat.number) for seat in losers if seat.is_you),
    )
