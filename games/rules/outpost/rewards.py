"""What a region gives its winner."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from core.sentences import Sentence, sentence

RewardId = Literal["plus20", "plus50", "times1_5", "times0_8_plus20", "refund"]


@dataclass(frozen=True, slots=True)
class Reward:
    id: RewardId
    weight: int
    times: Fraction = Fraction(1)
    plus: int = 0
    refund: bool = False

    @property
    def name(self) -> Sentence | str:
        """Only the refund has a word to translate. The others are figures, such as "×0.8 +20"."""
        if self.refund:
            return sentence("Refund ½")
        plus = f"+{self.plus}" if self.plus else ""
        if self.times == 1:
            return plus
        # The factor is a value, so that it gets the reader's decimal mark.
        return Sentence(f"×%(times)s {plus}".strip(), {"times": float(self.times)})

    @property
    def label(self) -> str:
        """The name in English."""
        return str(self.name)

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
