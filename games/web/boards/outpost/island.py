"""A round's island. It follows from the match's id and the round, and from nothing secret."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.tags import art
from core.translation import translate
from games.narration.outpost_regions import region_name, terrain
from games.rules.outpost.rewards import REWARDS, Reward, RewardId

# art/islands.py draws this many islands for each number of regions.
VARIANTS = 3
# Examples and the cover show this round, because its scenery is the most colourful.
EXAMPLE_ROUND = 3
# With more regions than this, a battle shows only its two largest forces until it is chosen.
MOST_UNCROWDED = 6
MOST_PIECES = 9
# A piece stands for one of this many equal shares of an army.
SHARES_OF_AN_ARMY = 20


@dataclass(frozen=True, slots=True)
class Region:
    at: int
    name: str
    # The number of its scenery in art/scenery.svg.
    terrain: int
    reward: Reward
    # The name of its reward.
    label: str
    # The address of its island's drawing.
    file: str

    @property
    def effect(self) -> str:
        if self.reward.refund:
            return _("The winner gets half their losses back.")
        return _("The winner gets survivors %(reward)s.") % {"reward": self.label}

    @property
    def land(self) -> str:
        return _drawing("land", self.file, self.at)

    @property
    def scenery(self) -> str:
        return art("scenery", f"t{self.terrain}")

    @property
    def token(self) -> str:
        return _token(self.reward.id, self.label)


@dataclass(frozen=True, slots=True)
class Island:
    regions: tuple[Region, ...]

    @property
    def css(self) -> str:
        count = len(self.regions)
        return f"island of{count} crowded" if count > MOST_UNCROWDED else f"island of{count}"

    @property
    def sea(self) -> str:
        return _drawing("sea", self.regions[0].file, "sea")


def island_of(match_id: UUID | None, round_number: int, rewards: Sequence[RewardId]) -> Island:
    """An example, which belongs to no match, has no id."""
    variant = ((match_id.int if match_id else 0) + round_number) % VARIANTS
    return _island(variant, round_number, tuple(rewards), get_language())


@lru_cache(maxsize=1024)
def _island(variant: int, round_number: int, rewards: tuple[RewardId, ...], language: str | None) -> Island:
    file = static(f"art/islands/{len(rewards)}-{variant}.svg")
    return Island(
        tuple(
            Region(
                at=at,
                name=translate(region_name(round_number, at)),
                terrain=terrain(round_number, at),
                reward=REWARDS[reward],
                label=translate(REWARDS[reward].name),
                file=file,
            )
            for at, reward in enumerate(rewards)
        )
    )


def piece_thresholds(army: int) -> list[int]:
    """The fewest soldiers that one piece stands for, then two, and so on. js/squads.js is given these."""
    return [shares * army // SHARES_OF_AN_ARMY + 1 for shares in range(MOST_PIECES)]


def squad(soldiers: int, army: int) -> str:
    """The pieces that stand for these soldiers."""
    pieces = bisect_right(piece_thresholds(army), soldiers)
    return art("scenery", f"squad{pieces}", "squad")


@lru_cache(maxsize=1024)
def _drawing(css: str, file: str, symbol: int | str) -> str:
    return render_to_string("games/outpost/_drawing.html", {"css": css, "file": file, "symbol": symbol})


@lru_cache(maxsize=128)
def _token(reward: RewardId, label: str) -> str:
    return render_to_string("games/outpost/_token.html", {"reward": reward, "label": label})
