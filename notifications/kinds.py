"""Each kind of notice, and its wording."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from accounts.models import User
from games import wording
from games.reading import seen
from games.reading.seen import SeenMatch
from games.rules.words import some_of
from notifications.models import Notice


@dataclass(frozen=True, slots=True)
class Kind:
    label: str
    tell: Callable[[Notice, SeenMatch], str]
    # Whether a match can cause one in every round.
    per_move: bool = False


def _round(notice: Notice, match: SeenMatch) -> str:
    return f"{match.rules.round_name} {notice.round}"


def _invitation(notice: Notice, match: SeenMatch) -> str:
    pace = f"{wording.duration(match.terms.turn_seconds)} a {match.rules.round_name}"
    return f"You are invited to {'a rated match' if match.terms.rated else 'play'}, with {pace}."


def _reminder(notice: Notice, match: SeenMatch) -> str:
    if not (match.decision and match.you and match.round == notice.round):
        return f"Time was running out in {_round(notice, match)}."
    if not match.decision.is_untouched:
        then = "Your saved draft is played if you do nothing."
    elif match.reserve_to_come:
        then = f"After that, your reserve of {wording.span(match.reserve_to_come)} starts."
    else:
        then = "Another miss forfeits the match." if match.you.misses else "You have nothing planned yet."
    what = "Your reserve" if match.you.is_on_reserve else "Time"
    return f"{what} is running out in {_round(notice, match)}. {then}"


def _missed(notice: Notice, match: SeenMatch) -> str:
    is_last_chance = match.you and match.you.misses == 1 and not match.ended_at
    warning = " Miss the next one too and you forfeit." if is_last_chance else ""
    return f"You missed the deadline in {_round(notice, match)}.{warning}"


def _finished(notice: Notice, match: SeenMatch) -> str:
    if not (match.result and match.you and match.you.place):
        how = "voided by whoever runs this site" if match.ending else "abandoned"
        return f"The match was {how}, with no result."
    if match.is_draw:
        outcome = "It is a draw."
    else:
        outcome = (
            "You won!"
            if match.you.place == 1
            else f"You came {ordinal(match.you.place)} of {len(match.seats)}."
        )
    return f"{outcome} {match.how_it_ended}"


def _mention(notice: Notice, match: SeenMatch) -> str:
    assert notice.message
    text = " ".join(notice.message.text.split())
    return f"{notice.message.author} wrote: “{text if len(text) <= 140 else text[:139] + '…'}”"


KINDS = {
    "invitation": Kind("Invitation", _invitation),
    "started": Kind("Match started", lambda notice, match: "The match has started."),
    "your_move": Kind("Your move", lambda n, match: f"It is your move in {_round(n, match)}.", per_move=True),
    "reminder": Kind("Reminder", _reminder, per_move=True),
    "missed": Kind("Missed deadline", _missed, per_move=True),
    "eliminated": Kind("Eliminated", lambda notice, match: "You are out. The others are playing on."),
    "finished": Kind("Match over", _finished),
    "mention": Kind("Chat mention", _mention),
}


@dataclass(frozen=True, slots=True)
class Told:
    """A notice in words, in its reader's zone."""

    notice: Notice
    label: str
    about: str
    text: str
    path: str
    deadline_at: datetime | None = None
    deadline: str = ""


def tell(notices: Sequence[Notice], reader: User) -> list[Told]:
    """From the match as its reader may see it now, so no notice can hold a secret or a stale deadline."""
    matches = {m.id: m for m in seen.read_many({n.match_id for n in notices if n.match_id}, reader)}
    with timezone.override(reader.zone):
        return [
            _tell(notice, matches.get(notice.match_id) if notice.match_id else None) for notice in notices
        ]


def describe(match: SeenMatch) -> str:
    return f"{match.rules.name} with {some_of([seat.name for seat in match.rivals]) or 'nobody yet'}"


def _tell(notice: Notice, match: SeenMatch | None) -> Told:
    if match is None and notice.match_id:
        return Told(notice, KINDS[notice.kind].label, "A damaged match", "It cannot be loaded.", "/")
    if notice.kind == "answer":
        return Told(notice, "Answer", "Your report", "Whoever runs this site has answered it.", "/reports/")
    if match is None:
        return Told(
            notice, "Test", "A test from Outpost", "If you can read this, it works.", "/settings/notices/"
        )
    kind = KINDS[notice.kind]
    due = match.you.deadline_at if match.you else None
    deadline = f"Your deadline is {wording.instant(due)}." if due else ""
    return Told(notice, kind.label, describe(match), kind.tell(notice, match), match.url, due, deadline)
