"""Outpost's rounds and orders in words."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from core.templating import intcomma
from core.translation import listing, translate
from games.narration.base import Narrator
from games.narration.outpost_regions import region_name
from games.reading.values import SeenSeat
from games.rules.outpost.battle import Tally
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import Allocate, Event, Fought, LockedIn, View


class OutpostNarrator(Narrator):
    @property
    def score_name(self) -> str:
        return _("Armies")

    def tell(self, events: Sequence[Event], seats: Sequence[SeenSeat]) -> Iterator[str]:
        for event in events:
            if isinstance(event, LockedIn):
                yield _locked_in(event, seats[event.seat])
            elif isinstance(event, Fought):
                yield round_summary(event, seats)

    def describe_move(self, view: View, actions: Sequence[Allocate]) -> str:
        orders = [
            _("%(soldiers)s to %(region)s (%(reward)s)")
            % {
                "soldiers": intcomma(soldiers),
                "region": translate(region_name(view.round, at)),
                "reward": translate(REWARDS[reward].name),
            }
            for at, (reward, soldiers) in enumerate(zip(view.regions, actions[0].soldiers, strict=True))
            if soldiers
        ]
        # Translators: the orders are a list, such as "6 to Iron Ridge (+20) and 5 to Salt Flats (+50)".
        return _("Send %(orders)s.") % {"orders": listing(orders)} if orders else _("Send nobody.")


def round_summary(fought: Fought, seats: Sequence[SeenSeat]) -> str:
    changes = [
        _change(seat, tally) for seat, tally in zip(seats, fought.tallies, strict=True) if tally.before
    ]
    return " ".join([_("Round %(number)s was fought.") % {"number": fought.round}, *changes])


def _change(seat: SeenSeat, tally: Tally) -> str:
    if seat.is_you:
        text = _("You went from %(before)s to %(after)s.")
    else:
        text = _("%(name)s went from %(before)s to %(after)s.")
    return text % {"name": seat.name, "before": intcomma(tally.before), "after": intcomma(tally.after)}


def _locked_in(event: LockedIn, seat: SeenSeat) -> str:
    if not event.soldiers:
        return _("You locked in.") if seat.is_you else _("%(name)s locked in.") % {"name": seat.name}
    text = _("You locked in: %(orders)s.") if seat.is_you else _("%(name)s locked in: %(orders)s.")
    return text % {"name": seat.name, "orders": ", ".join(map(str, event.soldiers))}
