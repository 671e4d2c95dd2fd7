"""What a room shows before its match starts, on its own page and on the big screen."""

from typing import Any

from accounts.models import User
from core.refusals import Refusal
from core.translation import translate
from games.models import Status
from games.reading import lists, records
from games.reading.values import SeenMatch
from games.web.boards import BOARDS


def seats_to_fill(match: SeenMatch) -> dict[str, Any]:
    """The players for whom a seat is held, and the seats that are free."""
    invited = lists.invited(match) if match.status == Status.OPEN else []
    return {"invited": invited, "free_seats": range(match.terms.seats - len(match.seats) - len(invited))}


def context(match: SeenMatch, user: User | None) -> dict[str, Any]:
    """The context of games/_room.html."""
    seats = seats_to_fill(match)
    invited: list[User] = seats["invited"]
    is_invited = user in invited
    may_start = match.is_hosted_by_you or bool(match.leader and match.leader.is_you)
    kept_out = "" if is_invited else _why_kept_out(match, user)
    invited_records = records.records(match.rules.game, [invitee.pk for invitee in invited])
    return {
        **seats,
        "invited_with_records": [(invitee, invited_records[invitee.pk]) for invitee in invited],
        "kept_out": kept_out,
        "must_sign_up": user and user.is_guest and (match.terms.rated or kept_out),
        "is_invited": is_invited,
        "may_start": may_start,
        # Someone alone in a room of their own cancels it instead.
        "may_leave": is_invited or bool(match.you and (match.rivals or match.is_games_night)),
        "main_button": _main_button(match, may_start=may_start),
        "bot_levels": BOARDS[match.rules.game].levels,
    }


def _why_kept_out(match: SeenMatch, user: User | None) -> str:
    """The refusal that the room's limits would give this reader, if any."""
    if user and not match.you and not match.is_hosted_by_you:
        try:
            records.require_within_limits(match.terms, user)
        except Refusal as refusal:
            return translate(refusal)
    return ""


def _main_button(match: SeenMatch, *, may_start: bool) -> str:
    """The one thing that the reader should do next in a room."""
    you = match.you
    if not you and not match.is_hosted_by_you:
        return "join"
    if you and not you.is_ready and not you.is_host:
        return "ready"
    if may_start and match.has_enough_to_start:
        return "start"
    if match.is_games_night:
        return "screen" if match.is_hosted_by_you else ""
    return "share" if match.is_hosted_by_you else ""
