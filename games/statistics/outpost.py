from collections import Counter

from django.utils.translation import gettext as _

from core.translation import translate
from games.rules.outpost.rewards import REWARDS
from games.statistics.base import Share, Shares, Statistics, largest_first


class OutpostStatistics(Statistics):
    def habits(self, counts: Counter[str]) -> list[Shares]:
        """The rules count soldiers in thousandths of the army."""
        at_home = Share(_("Kept at home"), counts["home"] / 1000, counts["rounds"])
        by_reward = [
            Share(
                translate(reward.name), counts[f"sent to {reward.id}"] / 1000, counts[f"offered {reward.id}"]
            )
            for reward in REWARDS.values()
        ]
        return [
            Shares(_("Share of the army"), _("Rounds"), [at_home]),
            Shares(_("Share sent to a region, by reward"), _("Regions"), largest_first(by_reward)),
        ]
