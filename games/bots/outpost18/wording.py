"""The coach's reasons in words. Stored reviews hold these codes and their values, so neither may change."""

from collections.abc import Sequence
from dataclasses import replace

from core.listing import listed
from core.sentences import Sentence, plural_sentence, sentence
from games.bots.base import Reason
from games.rules.outpost18.cards import RESOURCE_NAMES, name_of

# "It" is the better plan, or the played one if that is praised. The page shows it just above.
_SENTENCES = {
    "nothing_better": sentence("Nothing better was found."),
    "close_enough": sentence("Nothing clearly better was found."),
    "wins_now": sentence("This wins on the spot."),
    "found_win": sentence("This win was easy to miss: simply attacking with every ship falls short."),
    "beats_ordinary": sentence("This is clearly better than what an ordinary player would do."),
    "avoids_loss": sentence("An ordinary turn would have made it much easier for the rival to win at once."),
    "keep_hyperdrive": sentence(
        "Keeping %(cards)s rather than %(others)s holds on to a ship that can attack at once."
    ),
    "keep_defender": sentence(
        "Keeping %(cards)s rather than %(others)s holds on to a defender for the core."
    ),
    "keep_for_station": sentence("Keeping %(cards)s rather than %(others)s suits the station better."),
    "keep_ship": sentence(
        "Keeping %(cards)s rather than %(others)s gives a better ship to launch next turn."
    ),
    "keep_for_later": sentence(
        "Keeping %(cards)s rather than %(others)s is worth more in the turns to come."
    ),
    "risks_loss": sentence(
        "After the turn played, about %(was)s in 10 of the rival’s possible hands win at once, "
        "against %(now)s in 10 after the better one."
    ),
    "core_in_danger": sentence(
        "The turn played left a core that falls to %(needed)s damage facing a fleet with %(power)s power."
    ),
    # What to change.
    "launch": sentence("It launches %(card)s."),
    "build": sentence("It builds %(card)s."),
    "destroy": sentence("It destroys %(card)s."),
    "strike": sentence("It uses %(card)s on %(target)s."),
    "discard_for": sentence("It discards %(cards)s for %(card)s."),
    "attack": sentence("It attacks with %(card)s."),
    "not_launch": sentence("It does not launch %(card)s."),
    "not_build": sentence("It does not build %(card)s."),
    "not_destroy": sentence("It does not destroy %(card)s."),
    "not_strike": sentence("It does not use %(card)s on %(target)s."),
    "not_discard_for": sentence("It does not discard %(cards)s for %(card)s."),
    "not_attack": sentence("It does not attack with %(card)s."),
    "hold_back": sentence("It holds back %(cards)s."),
    "reorder": sentence("It takes the same actions in another order."),
    # What that gains.
    "safer_core": sentence("That means the core takes %(now)s damage to destroy instead of %(was)s."),
    "weaker_rival": sentence("That leaves the rival’s fleet with %(now)s power instead of %(was)s."),
    "threatens_to_win": plural_sentence(
        "That threatens to win next turn, with %(power)s power against %(count)s shield.",
        "That threatens to win next turn, with %(power)s power against %(count)s shields.",
        count=0,
    ),
    "stronger_fleet": sentence("That leaves a fleet with %(now)s power for next turn instead of %(was)s."),
    "cards_for_later": sentence("That leaves %(cards)s in hand for later."),
    "adds_resources": sentence("That adds the resources of %(cards)s to the station."),
    "adds_defender": sentence("That adds the shields and resources of %(cards)s to the station."),
    "adds_draw": sentence("That adds the shields, resources and extra draw of %(cards)s to the station."),
    "ships_for_later": sentence("That leaves %(cards)s in the fleet for a later attack."),
    "rival_loses_upgrades": sentence("That takes %(cards)s out of the rival’s station."),
    "rival_loses_ships": sentence("That takes %(cards)s out of the rival’s fleet."),
    "holds_up": sentence("That holds up better against the likely replies."),
    # Only reviews that are already stored have these.
    "fewer_rival_upgrades": sentence("That cuts the rival’s upgrades to %(now)s instead of %(was)s."),
    "more_draws": plural_sentence(
        "That draws %(count)s card a turn instead of %(was)s.",
        "That draws %(count)s cards a turn instead of %(was)s.",
        count=0,
    ),
    "more_resources": sentence("That gives more %(resources)s for the ships’ abilities."),
}

# Only `in_english` uses these, and they are never translated.
_CHANGES_IN_ENGLISH = {
    "launch": "launching %(card)s",
    "build": "building %(card)s",
    "destroy": "destroying %(card)s",
    "strike": "using %(card)s on %(target)s",
    "discard_for": "discarding %(cards)s for %(card)s",
    "attack": "attacking with %(card)s",
    "hold_back": "holding back %(cards)s",
    "reorder": "taking the same actions in this order",
}
_CHANGES_IN_ENGLISH |= {f"not_{code}": f"not {text}" for code, text in _CHANGES_IN_ENGLISH.items()}


def word(reason: Reason) -> Sentence:
    values = dict(reason.values)
    for key in values.keys() & {"card", "target"}:
        values[key] = name_of(values[key])
    for key in values.keys() & {"cards", "others"}:
        values[key] = listed(map(name_of, values[key]))
    if "resources" in values:
        values["resources"] = listed(RESOURCE_NAMES[kind] for kind in values["resources"])
    return replace(_SENTENCES[reason.code], values=values)


def in_english(reasons: Sequence[Reason]) -> str:
    """The released text of `Assessment.reason`, in which the changes are the subject of the gain's sentence.

    "It builds Lotus. That means…" becomes "Building Lotus means…". No page uses this.
    """
    changes = [
        _CHANGES_IN_ENGLISH[reason.code] % word(reason).values
        for reason in reasons
        if reason.code in _CHANGES_IN_ENGLISH
    ]
    sentences = [str(word(reason)) for reason in reasons if reason.code not in _CHANGES_IN_ENGLISH]
    if changes:
        subject = str(listed(changes))
        sentences[-1] = subject[0].upper() + subject[1:] + sentences[-1].removeprefix("That")
    return " ".join(sentences)
