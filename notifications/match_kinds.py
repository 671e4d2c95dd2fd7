"""The kinds of notice about a match. Each goes to the player whom the match's announcement names."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from accounts.models import User
from core import times
from core.direction import isolated
from core.translation import ordinal, some_of
from games.models import Invitation, Seat
from games.narration import schedules, series
from games.reading.values import SeenMatch
from games.schedules import falls_in_sleep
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

LONGEST_QUOTE = 140

Writer = Callable[[Notice, SeenMatch], str]


def describe(match: SeenMatch) -> str:
    if not match.rivals and match.host and not match.host.is_you:  # The host of a games night has no seat.
        return _("%(game)s with %(names)s") % {"game": match.rules.name, "names": match.host.name}
    if not match.rivals:
        return _("%(game)s with nobody yet") % {"game": match.rules.name}
    names = some_of([seat.name for seat in match.rivals])
    values = {"game": match.rules.name, "names": names}
    if match.series and match.view is not None:
        return _("%(game)s with %(names)s, game %(number)s") % (values | {"number": match.series.number})
    return _("%(game)s with %(names)s") % values


def _person(notice: Notice, match: SeenMatch) -> str:
    """Whoever wrote the notice's message, or else the reader's first rival."""
    if notice.message:
        return notice.message.author.username
    return match.rivals[0].name if match.rivals else ""


def _kind(name: str, label: StrOrPromise, **options: Any) -> Callable[[Writer], Writer]:
    """Registers the function below it as the wording of a kind."""

    def register(write: Writer) -> Writer:
        def word(notice: Notice, match: SeenMatch | None) -> Wording:
            assert match
            deadline_at = match.you.deadline_at if match.you else None
            return Wording(
                describe(match), write(notice, match), match.url, deadline_at, _person(notice, match)
            )

        kinds.register(Kind(name=name, label=label, word=word, is_about_a_match=True, **options))
        return write

    return register


def _by_round_name(notice: Notice, match: SeenMatch, *, rounds: str, turns: str) -> str:
    """Chooses the sentence for a game of rounds or for a game of turns, and fills in its `%(number)s`."""
    return (turns if match.rules.round_name == "turn" else rounds) % {"number": notice.round}


@_kind("invitation", gettext_lazy("Invitation"), still_current=IS_STILL_INVITED)
def _invitation(notice: Notice, match: SeenMatch) -> str:
    if match.terms.schedule:
        rated = _("You are invited to a rated match, with fixed deadlines: %(time)s.")
        unrated = _("You are invited to play, with fixed deadlines: %(time)s.")
    elif match.rules.round_name == "turn":
        rated = _("You are invited to a rated match, with %(time)s a turn.")
        unrated = _("You are invited to play, with %(time)s a turn.")
    else:
        rated = _("You are invited to a rated match, with %(time)s a round.")
        unrated = _("You are invited to play, with %(time)s a round.")
    is_rated = match.terms.rated and not match.would_mix_with([notice.user])
    schedule = match.terms.schedule
    pace = schedules.for_reader_with_zone(schedule) if schedule else times.duration(match.terms.turn_seconds)
    said = [(rated if is_rated else unrated) % {"time": pace}]
    if schedule and falls_in_sleep(schedule, notice.user.sleep, timezone.now()):
        said.append(_("They fall in your sleep hours."))
    if match.series:
        said.append(_wins_needed(match))
    return " ".join([*said, *_record_of_host(match)])


def _record_of_host(match: SeenMatch) -> Iterator[str]:
    if not match.host:
        return
    values = {"name": match.host.name, "rating": match.host.rating, "percent": match.host.reliability}
    if match.host.rating is not None:
        yield _("%(name)s is rated %(rating)s.") % values
    if match.host.reliability is not None:
        yield _("%(name)s makes %(percent)s%% of moves on time.") % values


def _wins_needed(match: SeenMatch) -> str:
    count = match.terms.first_to
    needed = ngettext(
        "The first to win %(count)s game takes the series.",
        "The first to win %(count)s games takes the series.",
        count,
    )
    return needed % {"count": count}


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
    if not match.series:
        return _("The match has started.")
    started = _("Game %(number)s has started.") % {"number": match.series.number}
    return f"{started} {_wins_needed(match) if match.series.number == 1 else _score(match)}"


def _score(match: SeenMatch) -> str:
    score = _("The score is %(wins)s.") % {"wins": series.tally(match)}
    return f"{series.standing(match)} {score}"


@_kind("your_move", gettext_lazy("Your move"), still_current=HAS_YET_TO_MOVE, per_move=True)
def _your_move(notice: Notice, match: SeenMatch) -> str:
    return _by_round_name(
        notice,
        match,
        rounds=_("It is your move in round %(number)s."),
        turns=_("It is your move in turn %(number)s."),
    )


@_kind("reminder", gettext_lazy("Reminder"), still_current=HAS_YET_TO_MOVE, per_move=True)
def _reminder(notice: Notice, match: SeenMatch) -> str:
    if not (match.decision and match.you and match.round == notice.round):
        return _by_round_name(
            notice,
            match,
            rounds=_("Time was running out in round %(number)s."),
            turns=_("Time was running out in turn %(number)s."),
        )
    if match.you.is_on_reserve:
        warning = _by_round_name(
            notice,
            match,
            rounds=_("Your reserve is running out in round %(number)s."),
            turns=_("Your reserve is running out in turn %(number)s."),
        )
    else:
        warning = _by_round_name(
            notice,
            match,
            rounds=_("Time is running out in round %(number)s."),
            turns=_("Time is running out in turn %(number)s."),
        )
    return f"{warning} {_if_time_runs_out(match)}"


def _if_time_runs_out(match: SeenMatch) -> str:
    assert match.decision
    assert match.you
    if not match.decision.is_untouched:
        return _("Your saved draft is played if you do nothing.")
    if match.reserve_to_come:
        return _("After that, your reserve of %(time)s starts.") % {"time": times.span(match.reserve_to_come)}
    return _("Another miss forfeits the match.") if match.you.misses else _("You have nothing planned yet.")


@_kind("missed", gettext_lazy("Missed deadline"), per_move=True)
def _missed(notice: Notice, match: SeenMatch) -> str:
    is_last_chance = match.you and match.you.misses == 1 and not match.ended_at
    missed = _by_round_name(
        notice,
        match,
        rounds=_("You missed the deadline in round %(number)s."),
        turns=_("You missed the deadline in turn %(number)s."),
    )
    warning = _("Miss the next one too and you forfeit.")
    return f"{missed} {warning}" if is_last_chance else missed


@_kind("eliminated", gettext_lazy("Eliminated"))
def _eliminated(notice: Notice, match: SeenMatch) -> str:
    return _("You are out. The others are playing on.")


@_kind("finished", gettext_lazy("Match over"))
def _finished(notice: Notice, match: SeenMatch) -> str:
    if notice.subject == "series":  # It ended between two games.
        return _score(match)
    return f"{_outcome(match)} {_score(match)}" if match.series and match.round else _outcome(match)


def _outcome(match: SeenMatch) -> str:
    if not (match.result and match.you and match.you.place):
        if match.ending:
            return _("The match was voided by whoever runs this site, with no result.")
        return _("The match was abandoned, with no result.")
    if match.is_draw:
        outcome = _("It is a draw.")
    elif match.you.place == 1:
        outcome = _("You won!")
    else:
        values = {"place": ordinal(match.you.place), "players": len(match.seats)}
        outcome = _("You came %(place)s of %(players)s.") % values
    return f"{outcome} {match.how_it_ended}"


@_kind("mention", gettext_lazy("Chat mention"))
def _mention(notice: Notice, match: SeenMatch) -> str:
    assert notice.message
    text = " ".join(notice.message.text.split())
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    return _("%(name)s wrote: “%(text)s”") % {"name": notice.message.author, "text": isolated(text)}
