"""Why one allocation is better than another, in a casual player's words."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.sentences import Sentence, plural_sentence, sentence
from games.bots.base import Reason
from games.bots.outpost.causes import find_reasons
from games.bots.outpost.plans import Array, Mix
from games.bots.outpost.yardstick import Yardstick
from games.rules.outpost.rewards import REWARDS, RewardId
from games.rules.outpost.values import View

# A released name. The sentences use `_REGION_NAMES`.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# A smaller change in the chance to take a region is not given as a reason for praise.
NOTICEABLE = 0.1

# The first is for a region whose reward is the only one of its kind. The others tell equal rewards apart.
_REGION_NAMES = (
    sentence("the %(reward)s region"),
    sentence("the first %(reward)s region"),
    sentence("the second %(reward)s region"),
    sentence("the third %(reward)s region"),
    sentence("the fourth %(reward)s region"),
    sentence("the fifth %(reward)s region"),
    sentence("the sixth %(reward)s region"),
    sentence("the seventh %(reward)s region"),
    sentence("the eighth %(reward)s region"),
    sentence("the ninth %(reward)s region"),
    sentence("the tenth %(reward)s region"),
)

# Stored reviews hold these codes and their values, so neither may change, and a code that the coach no
# longer gives stays here. "It" is the better allocation.
_SENTENCES = {
    "sound": sentence("No allocation does clearly better against what the rivals were likely to send."),
    "more_likelier": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, which lifts the chance of "
        "taking it from about %(took)s%% to %(takes)s%%.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, which lifts the chance of "
        "taking it from about %(took)s%% to %(takes)s%%.",
        count=0,
    ),
    "some_likelier": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of none, which lifts the chance of taking it "
        "from about %(took)s%% to %(takes)s%%.",
        "It sends %(count)s soldiers to %(region)s instead of none, which lifts the chance of taking it "
        "from about %(took)s%% to %(takes)s%%.",
        count=0,
    ),
    "more_multiplied": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, where every extra survivor is "
        "multiplied.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, where every extra survivor is "
        "multiplied.",
        count=0,
    ),
    "some_multiplied": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of none, where every extra survivor is multiplied.",
        "It sends %(count)s soldiers to %(region)s instead of none, where every extra survivor is "
        "multiplied.",
        count=0,
    ),
    "more_dearer": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, so that rivals must pay more to "
        "fight for it.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, so that rivals must pay more "
        "to fight for it.",
        count=0,
    ),
    "some_dearer": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of none, so that rivals must pay more to fight "
        "for it.",
        "It sends %(count)s soldiers to %(region)s instead of none, so that rivals must pay more to fight "
        "for it.",
        count=0,
    ),
    "fewer_hopeless": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, since the larger force seldom "
        "takes it anyway.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, since the larger force seldom "
        "takes it anyway.",
        count=0,
    ),
    "nobody_hopeless": sentence(
        "It sends nobody to %(region)s instead of %(instead)s, since the larger force seldom takes it anyway."
    ),
    "fewer_enough": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, and still takes it about "
        "%(takes)s%% of the time.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, and still takes it about "
        "%(takes)s%% of the time.",
        count=0,
    ),
    "fewer_spared": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, giving up ground there to spare "
        "soldiers.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, giving up ground there to "
        "spare soldiers.",
        count=0,
    ),
    "nobody_spared": sentence(
        "It sends nobody to %(region)s instead of %(instead)s, giving up ground there to spare soldiers."
    ),
    "more_at_home": plural_sentence(
        "That keeps %(count)s more safe at home.", "That keeps %(count)s more safe at home.", count=0
    ),
    "more_tied": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, to match a force that a rival is "
        "likely to send. After a tie, nobody takes the reward.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, to match a force that a rival is "
        "likely to send. After a tie, nobody takes the reward.",
        count=0,
    ),
    "fewer_risked": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, so that fewer die there when a "
        "rival sends more.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, so that fewer die there when a "
        "rival sends more.",
        count=0,
    ),
    "fewer_shrunk": plural_sentence(
        "It sends %(count)s soldier to %(region)s instead of %(instead)s, since one in five survivors there "
        "does not come back.",
        "It sends %(count)s soldiers to %(region)s instead of %(instead)s, since one in five survivors there "
        "does not come back.",
        count=0,
    ),
    # These praise the allocation that was played.
    "good_likelier": plural_sentence(
        "Sending %(count)s soldier to %(region)s takes it about %(takes)s%% of the time, where an ordinary "
        "move takes it about %(took)s%% of the time.",
        "Sending %(count)s soldiers to %(region)s takes it about %(takes)s%% of the time, where an ordinary "
        "move takes it about %(took)s%% of the time.",
        count=0,
    ),
    "good_fewer": plural_sentence(
        "Sending only %(count)s soldier to %(region)s saves the others for better use. An ordinary move "
        "sends about %(usual)s.",
        "Sending only %(count)s soldiers to %(region)s saves the others for better use. An ordinary move "
        "sends about %(usual)s.",
        count=0,
    ),
    "good_nobody": sentence(
        "Sending nobody to %(region)s saves the soldiers for better use. An ordinary move sends about "
        "%(usual)s."
    ),
    "good_force": plural_sentence(
        "Sending %(count)s soldier to %(region)s matters most here. An ordinary move sends about %(usual)s.",
        "Sending %(count)s soldiers to %(region)s matters most here. An ordinary move sends about %(usual)s.",
        count=0,
    ),
}


def region_name(reward: RewardId, ordinal: int) -> Sentence:
    return replace(_REGION_NAMES[ordinal], values={"reward": REWARDS[reward].name})


def word(reason: Reason) -> Sentence:
    values = dict(reason.values)
    if "reward" in values:
        values["region"] = region_name(values["reward"], values["ordinal"])
    return replace(_SENTENCES[reason.code], values=values)


def in_english(reasons: Iterable[Reason]) -> str:
    return " ".join(str(word(reason)) for reason in reasons)


def explain(view: View, played: Array, better: Array, guesses: Array, seat: int | None = None) -> str:
    """Without a seat, the plans are taken to be those of the first seat that could send both."""
    if seat is None:
        needed = max(1, played.sum(), better.sum())
        seat = int(np.argmax(np.array(view.armies) >= needed))
    yardstick = Yardstick(view, seat, Mix.evenly(better[None]), Mix.evenly(guesses))
    return in_english(find_reasons(yardstick, played, better))
