"""A player's orders on the board: reading the fields, and the plans that one press fills in."""

import re
from collections.abc import Sequence

from core.refusals import Illegal
from core.sentences import Sentence
from core.typed import may_be_a_fraction, unspaced, whole_number
from games.rules.outpost.battle import Orders, spread
from games.rules.outpost.values import Fought


def as_last_round(fought: Fought, seat: int, *, army: int, regions: int, all_in: bool) -> Orders | None:
    """The same numbers in the same places, or the same shares if the army must send another total."""
    sent = [battle.forces[seat] for battle in fought.battles[:regions]]
    if not any(sent):
        return None
    return _scaled(sent, army) if all_in or sum(sent) > army else tuple(sent)


def _scaled(sent: Sequence[int], total: int) -> Orders:
    """The soldiers that rounding leaves over go to the largest forces."""
    shares = [soldiers * total // sum(sent) for soldiers in sent]
    largest_first = sorted(range(len(sent)), key=lambda at: -sent[at])
    for at, extra in zip(largest_first, spread(total - sum(shares), len(sent)), strict=True):
        shares[at] += extra
    return tuple(shares)


def read_number(typed: str, region: Sentence) -> int:
    """A blank is no soldiers."""
    text = unspaced(typed) or "0"
    if (number := whole_number(text)) is not None:
        return number
    if may_be_a_fraction(text):
        raise Illegal(
            "%(region)s: “%(typed)s” could be thousands or a fraction. Type it with no comma or point.",
            code="malformed",
            region=region,
            typed=text,
        )
    if re.fullmatch(r"[-−–][\d.,]+", text):
        raise Illegal(
            "%(region)s: you cannot send a negative number of soldiers.",
            code="negative_soldiers",
            region=region,
        )
    if text.isascii() and text.isdecimal():
        raise Illegal(
            "%(region)s: that is more soldiers than any army has.", code="too_many_soldiers", region=region
        )
    raise Illegal(
        "%(region)s: “%(typed)s” is not a whole number of soldiers.",
        code="malformed",
        region=region,
        typed=typed.strip()[:20],
    )
