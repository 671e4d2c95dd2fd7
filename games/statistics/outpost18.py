from collections import Counter
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import rules_for
from games.rules.outpost18.cards import Cards, name_of
from games.rules.outpost18.game import Outpost18
from games.statistics.base import Share, Shares, Statistics, largest_first

FAVOURITES = 6


class Outpost18Statistics(Statistics):
    def habits(self, counts: Counter[str]) -> list[Shares]:
        rows = [
            Share(name_of(card), counts[f"used {card} as ship"], counts[f"used {card}"]) for card in _cards()
        ]
        overall = Share(_("All cards"), sum(row.part for row in rows), sum(row.of for row in rows))
        favourites = [row for row in sorted(rows, key=lambda row: -row.of)[:FAVOURITES] if row.of]
        plays = pgettext("how many times cards were played", "Plays")
        return [Shares(_("Played as a ship, not an upgrade"), plays, [overall, *favourites])]

    def site_wide(self, counts: Counter[str]) -> list[Shares]:
        def win_rate(label: str, key: str) -> Share:
            won, drawn, lost = (counts[f"{outcome} {key}"] for outcome in ("won", "drawn", "lost"))
            return Share(label, won + drawn / 2, won + drawn + lost)

        def by_card(heading: str, role: str) -> Shares:
            rows = (win_rate(name_of(card), f"with used {card}{role}") for card in _cards())
            return Shares(heading, _("Players"), largest_first(rows))

        by_seat = [
            win_rate(_("First player"), "from seat 0"),
            win_rate(pgettext("the player who moves second", "Second"), "from seat 1"),
        ]
        return [
            by_card(_("Win rate of those who played a card"), ""),
            by_card(_("Win rate with it as a ship"), " as ship"),
            by_card(_("Win rate with it as an upgrade"), " as upgrade"),
            Shares(_("Win rate by seat"), _("Duels"), by_seat),
        ]


def _cards() -> Cards:
    return cast(Outpost18, rules_for("outpost18")).cards
