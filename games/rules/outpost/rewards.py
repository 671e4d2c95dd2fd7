"""What a region gives its winner."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

RewardId = Literal["plus20", "plus50", "times1_5", "times0_8_plus20", "refund"]


@dataclass(frozen=True, slots=True)
class Reward:
    id: RewardId
    weight: int
    times: Fraction = Fraction(1)
    plus: int = 0
    refund: bool = False

    @property
    def label(self) -> str:
        times = f"×{float(self.times):g}" if self.times != 1 else ""
        plus = f"+{self.plus}" if self.plus else ""
        return "Refund ½" if self.refund else f"{times} {plus}".strip()

    def applied_to(self, survivors: int) -> int:
        return survivors * self.times.numerator // self.times.denominator + self.plus


REWARDS: dict[RewardId, Reward] = {
    reward.id: reward
    for reward in (
        Reward("plus20", weight=4, plus=20),
        Reward("plus50", weight=3, plus=50),
        Reward("times1_5", weight=2, times=Fraction(3, 2)),
        Reward("times0_8_plus20", weight=2, times=Fraction(4, 5), plus=20),
        Reward("refund", weight=2, refund=True),
    )
}
WEIGHTS = {reward.id: reward.weight for reward in REWARDS.values()}
