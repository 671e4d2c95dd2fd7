"""A finished round, as the map stages it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.regions import digest
from core.templating import intcomma
from games.reading.values import SeenSeat
from games.rules.outpost.battle import Battle, Tally
from games.rules.outpost.values import Fought
from games.web.boards.outpost.island import Region, island_of, squad

MOST_HELMETS = 3


@dataclass(frozen=True, slots=True)
class Force:
    seat: SeenSeat
    soldiers: int
    army: int

    @property
    def squad(self) -> str:
        return squad(self.soldiers, self.army)

    @property
    def told(self) -> str:
        """What a screen reader says in place of the crest and the number."""
        text = _("You sent %(soldiers)s.") if self.seat.is_you else _("%(name)s sent %(soldiers)s.")
        return text % {"name": self.seat.marked_name, "soldiers": intcomma(self.soldiers)}


@dataclass(frozen=True, slots=True)
class ShownBattle:
    region: Region
    battle: Battle
    everyone: list[Force]
    # Those who came, the largest first.
    forces: list[Force]

    @property
    def winner(self) -> Force | None:
        return None if self.battle.winner is None else self.forces[0]

    @property
    def runner_up(self) -> Force | None:
        return self.forces[1] if len(self.forces) > 1 else None

    @property
    def beaten(self) -> list[Force]:
        return self.forces[1 : 1 + MOST_HELMETS] if self.winner else []

    @property
    def fallen(self) -> int:
        return sum(self.battle.forces) - self.battle.survivors if self.winner else 0

    @property
    def survivors(self) -> str:
        return squad(self.battle.survivors, self.forces[0].army)

    @property
    def times(self) -> float | None:
        return float(self.region.reward.times) if self.region.reward.times != 1 else None

    @property
    def is_rounded(self) -> bool:
        return (self.battle.survivors * self.region.reward.times).denominator != 1

    @property
    def headline(self) -> str:
        if not self.forces:
            text = _("Nobody came to %(region)s")
        elif self.winner is None:
            text = _("A tie at %(region)s")
        else:
            text = _("You take %(region)s") if self.winner.seat.is_you else _("%(name)s takes %(region)s")
        return text % {
            "name": self.winner.seat.marked_name if self.winner else "",
            "region": self.region.name,
        }


@dataclass(frozen=True, slots=True)
class ShownArmy:
    seat: SeenSeat
    tally: Tally
    # The largest army before or after the round, which fills its bar.
    scale: int

    @property
    def change(self) -> int:
        return abs(self.tally.after - self.tally.before)

    @property
    def widths(self) -> tuple[int, int]:
        """The smaller and the larger of the army before and after, in hundredths of the bar."""
        smaller, larger = sorted((self.tally.before, self.tally.after))
        return 100 * smaller // self.scale, 100 * larger // self.scale


@dataclass(frozen=True, slots=True)
class Reveal:
    round: int
    # The map, the sums and the armies, as HTML.
    drawing: str
    # It changes whenever the drawing does, as when a player is renamed.
    key: str


def reveal(fought: Fought, seats: Sequence[SeenSeat], match_id: UUID | None = None) -> Reveal:
    names = tuple(
        SeenSeat(seat.number, seat.name, seat.is_you, bot=seat.bot, kind=seat.kind) for seat in seats
    )
    return _reveal(fought, names, match_id, get_language())


@lru_cache(maxsize=256)
def _reveal(
    fought: Fought, seats: tuple[SeenSeat, ...], match_id: UUID | None, language: str | None
) -> Reveal:
    """A fought round never changes, and a board shows it again after each move of the next round."""
    island = island_of(match_id, fought.round, [battle.reward for battle in fought.battles])
    scale = max(max(tally.before, tally.after) for tally in fought.tallies)
    armies = [
        ShownArmy(seat, tally, scale)
        for seat, tally in zip(seats, fought.tallies, strict=True)
        if tally.before
    ]
    battles = [_battle(region, fought.battles[region.at], armies) for region in island.regions]
    leader = _sole_leader([tally.after for tally in fought.tallies])
    was_leading = leader == _sole_leader([tally.before for tally in fought.tallies])
    largest = max(armies, key=lambda army: army.tally.after)
    key = digest(repr((fought, [(seat.name, seat.is_you) for seat in seats])))
    context = {
        "key": key,
        "round": fought.round,
        "island": island,
        "battles": battles,
        "biggest_last": sorted(battles, key=lambda shown: (shown.fallen, sum(shown.battle.forces))),
        "armies": armies,
        "ledger": _ledger([army.tally for army in armies]),
        "leader": leader,
        "is_new_lead": leader is not None and not was_leading,
        "lead": _lead(None if leader is None else seats[leader], was_leading=was_leading),
        "summed": next((army for army in armies if army.seat.is_you), largest),
    }
    return Reveal(fought.round, render_to_string("games/outpost/_reveal.html", context), key)


def _battle(region: Region, battle: Battle, armies: Sequence[ShownArmy]) -> ShownBattle:
    forces = [Force(army.seat, battle.forces[army.seat.number], army.tally.before) for army in armies]
    came = [force for force in forces if force.soldiers]
    return ShownBattle(region, battle, forces, sorted(came, key=lambda force: -force.soldiers))


def _ledger(tallies: Sequence[Tally]) -> list[tuple[str, list[int]]]:
    """The rows of the table under the battles. The last is the sum of the four before it."""
    return [
        (_("Fallen"), [tally.losses for tally in tallies]),
        (_("At home"), [tally.home for tally in tallies]),
        (_("Back from ties"), [tally.tied for tally in tallies]),
        (_("Back from wins"), [tally.rewarded for tally in tallies]),
        (_("Refund"), [tally.refunded for tally in tallies]),
        (_("New army"), [tally.after for tally in tallies]),
    ]


def _sole_leader(armies: Sequence[int]) -> int | None:
    return armies.index(max(armies)) if armies.count(max(armies)) == 1 else None


def _lead(leader: SeenSeat | None, *, was_leading: bool) -> str:
    if leader is None:
        return _("The lead is shared")
    if leader.is_you:
        return _("You keep the lead") if was_leading else _("You take the lead")
    text = _("%(name)s keeps the lead") if was_leading else _("%(name)s takes the lead")
    return text % {"name": leader.marked_name}
