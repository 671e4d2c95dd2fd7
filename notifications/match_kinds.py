"""The kinds of notice about a match. Each goes to the player whom the match's announcement names."""

from collections.abc import Callable
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import User
from core import times
from games.models import Invitation, Seat
from games.reading.seen import SeenMatch
from games.rules.words import some_of
from notifications import kinds
from notifications.kinds import Kind, Wording
from notifications.models import Notice

_seat = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
IS_STILL_INVITED = Q(Exists(Invitation.objects.filter(match=OuterRef("match"), user=OuterRef("user"))))
HAS_NEVER_MOVED = Q(Exists(_seat.filter(last_moved=0, match__ended_at=None)))
HAS_YET_TO_MOVE = Q(
    Exists(
        _seat.exclude(decision="").filter(match__round=OuterRef("round"), last_moved__lt=OuterRef("round"))
    )
)

Sentence = Callable[[Notice, SeenMatch], str]


def describe(match: SeenMatch) -> str:
    return f"{match.rules.name} with {some_of([seat.name for seat in match.rivals]) or 'nobody yet'}"


def _kind(name: str, label: StrOrPromise, **options: Any) -> Callable[[Sentence], Sentence]:
    """Registers the function below it as the wording of a kind."""

    def register(sentence: Sentence) -> Sentence:
        def word(notice: Notice, match: SeenMatch | None) -> Wording:
            assert match
            deadline_at = match.you.deadline_at if match.you else None
            return Wording(describe(match), sentence(notice, match), match.url, deadline_at)

        kinds.register(Kind(name=name, label=label, word=word, **options))
        return sentence

    return register


def _round(notice: Notice, match: SeenMatch) -> str:
    return f"{match.rules.round_name} {notice.round}"


@_kind("invitation", gettext_lazy("Invitation"), still_current=IS_STILL_INVITED)
def _invitation(notice: Notice, match: SeenMatch) -> str:
    pace = f"{times.duration(match.terms.turn_seconds)} a {match.rules.round_name}"
    return f"You are invited to {'a rated match' if match.terms.rated else 'play'}, with {pace}."


@_kind("declined", gettext_lazy("Challenge declined"))
def _declined(notice: Notice, match: SeenMatch) -> str:
    if player := User.objects.filter(pk=notice.subject).first():
        return _("%(name)s declined your challenge.") % {"name": player}
    return _("A player whom you challenged has left the site.")


@_kind("removed", gettext_lazy("Removed from a room"))
def _removed(notice: Notice, match: SeenMatch) -> str:
    return _("The host has removed you from the room.")


@_kind("room_closed", gettext_lazy("Room closed"))
def _room_closed(notice: Notice, match: SeenMatch) -> str:
    if match.ending == "expired":
        return _("The room expired before its match began.")
    return _("The room was cancelled before its match began.")


@_kind("started", gettext_lazy("Match started"), still_current=HAS_NEVER_MOVED)
def _started(notice: Notice, match: SeenMatch) -> str:
    return _("The match has started.")


@_kind("your_move", gettext_lazy("Your move"), still_current=HAS_YET_TO_MOVE, per_move=True)
def _your_move(notice: Notice, match: SeenMatch) -> str:
    return f"It is your move in {_round(notice, match)}."


@_kind("reminder", gettext_lazy("Reminder"), still_current=HAS_YET_TO_MOVE, per_move=True)
def _reminder(notice: Notice, match: SeenMatch) -> str:
    if not (match.decision and match.you and match.round == notice.round):
        return f"Time was running out in {_round(notice, match)}."
    if not match.decision.is_untouched:
        then = "Your saved draft is played if you do nothing."
    elif match.reserve_to_come:
        then = f"After that, your reserve of {times.span(match.reserve_to_come)} starts."
    else:
        then = "Another miss forfeits the match." if match.you.misses else "You have nothing planned yet."
    what = "Your reserve" if match.you.is_on_reserve else "Time"
    return f"{what} is running out in {_round(notice, match)}. {then}"


@_kind("missed", gettext_lazy("Missed deadline"), per_move=True)
def _missed(notice: Notice, match: SeenMatch) -> str:
    is_last_chance = match.you and match.you.misses == 1 and not match.ended_at
    warning = " Miss the next one too and you forfeit." if is_last_chance else ""
    return f"You missed the deadline in {_round(notice, match)}.{warning}"


@_kind("eliminated", gettext_lazy("Eliminated"))
def _eliminated(notice: Notice, match: SeenMatch) -> str:
    return _("You are out. The others are playing on.")


@_kind("finished", gettext_lazy("Match over"))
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


@_kind("mention", gettext_lazy("Chat mention"))
def _mention(notice: Notice, match: SeenMatch) -> str:
    assert notice.message
    text = " ".join(notice.message.text.split())
    return f"{notice.message.author} wrote: “{text if len(text) <= 140 else text[:139] + '…'}”"
