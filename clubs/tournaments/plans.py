"""What an organiser chooses, checked and with its defaults filled in. Nothing here is stored."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from clubs import competition
from clubs.models import Tournament
from clubs.models.tournaments import LONGEST_NAME
from clubs.names import clean_name
from clubs.tournaments import timing
from core.refusals import Illegal
from core.sentences import sentence
from core.text import TextKind
from core.times import duration_phrase
from games.terms import Terms

Format = Tournament.Format

MOST_PLAYERS: dict[str, int] = {Format.SWISS: 256, Format.ROUND_ROBIN: 20, Format.KNOCKOUT: 256}
# The stages of a round robin and a knockout depend on the field, so a limit on it fixes their last day.
USUAL_MOST_PLAYERS: dict[str, int] = {Format.SWISS: 256, Format.ROUND_ROBIN: 12, Format.KNOCKOUT: 32}
# The usual number of stages of a Swiss is enough to find one winner among its field, up to this many.
USUAL_SWISS_FIELD = 32
MOST_STAGES = 20
LARGEST_FINAL = 16
FURTHEST_START = timedelta(days=365)
# A form gives its time to the minute, so "now" may arrive as a moment ago.
JUST_PAST = timedelta(minutes=2)
NAME = TextKind(
    sentence("A tournament’s name can have %(limit)s characters, and this has %(length)s."),
    sentence("A tournament’s name cannot hold control characters."),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """None stands for the default."""

    name: str
    format: str
    terms: Terms
    # The stages before any final. A Swiss has exactly this many. A knockout or a round robin takes as many
    # players as fit in them, and a round robin of one stage plays all its games at once.
    stages: int | None = None
    most_players: int | None = None
    # How many go through to a final.
    final: int = 0
    all_at_once: bool = False
    set_times: bool = False
    starts_at: datetime | None = None
    stage_seconds: int | None = None

    @classmethod
    def of(cls, tournament: Tournament) -> "Settings":
        """Those for running it again, which leave the start to the default."""
        return cls(
            name=tournament.name,
            format=tournament.format,
            terms=tournament.terms,
            stages=None if tournament.fits_stages_to_field else tournament.planned_stages,
            most_players=tournament.most_players,
            final=tournament.final,
            all_at_once=tournament.all_at_once,
            set_times=tournament.set_times,
            stage_seconds=tournament.stage_seconds,
        )


def draft(settings: Settings) -> Tournament:
    """An unsaved tournament, whose `stage_count` and `ends_by` a form can show. `Illegal` refuses it."""
    terms, now = settings.terms, timezone.now()
    terms.to_store()
    _check_format(settings)
    is_round_robin = settings.format == Format.ROUND_ROBIN
    all_at_once = is_round_robin and (settings.all_at_once or settings.stages == 1)
    tournament = Tournament(
        name=_name(settings.name),
        format=settings.format,
        game=terms.game,
        match_terms=terms.model_dump(mode="json"),
        most_players=_most_players(settings, all_at_once=all_at_once),
        fits_stages_to_field=settings.format == Format.SWISS and settings.stages is None,
        final=settings.final,
        all_at_once=all_at_once,
        set_times=settings.set_times,
        stage_seconds=_stage_seconds(settings),
        created_at=now,
        starts_at=_start(settings, now),
    )
    _check_final(tournament)
    tournament.planned_stages = _planned_stages(tournament, settings.stages)
    count_stages(tournament, tournament.most_players)
    tournament.next_stage_at = tournament.starts_at
    tournament.ends_by = timing.ends_by(tournament, None)
    return tournament


def count_stages(tournament: Tournament, players: int) -> None:
    """Never more than were announced, so the last possible day can only come sooner."""
    if tournament.format != Format.SWISS:
        tournament.league_stages = competition.league_stages(tournament.plan, players)
        tournament.stage_count = competition.stage_count(tournament.plan, players)
        return
    tournament.league_stages = tournament.planned_stages
    if tournament.fits_stages_to_field:
        tournament.league_stages = _usual_swiss_stages(tournament, players)
    # Late entrants may yet fill the final.
    tournament.stage_count = competition.stage_count(tournament.plan, tournament.most_players)


def _usual_swiss_stages(tournament: Tournament, players: int) -> int:
    open_plan = competition.Plan(competition.Format.SWISS, seats=tournament.terms.seats)
    return competition.league_stages(open_plan, min(players, USUAL_SWISS_FIELD))


def _name(text: str) -> str:
    if name := clean_name(text, kind=NAME, limit=LONGEST_NAME):
        return name
    raise Illegal("A tournament needs a name.", code="tournament_needs_name")


def _check_format(settings: Settings) -> None:
    if settings.format not in Format.values:
        raise Illegal(
            "The format must be one of: %(formats)s.",
            code="unknown_tournament_format",
            formats=", ".join(Format.values),
        )
    if settings.format != Format.SWISS and settings.terms.seats != 2:
        raise Illegal(
            "A round robin and a knockout are for duels. Choose 2 seats, or Swiss.", code="duels_only"
        )
    if settings.stages is not None and not 1 <= settings.stages <= MOST_STAGES:
        raise Illegal(
            "The number of stages must be from 1 to %(most)s.", code="wrong_stages", most=MOST_STAGES
        )


def _most_players(settings: Settings, *, all_at_once: bool) -> int:
    most, stages = MOST_PLAYERS[settings.format], settings.stages
    if settings.most_players is not None:
        if not 2 <= settings.most_players <= most:
            raise Illegal("This format takes from 2 to %(most)s players.", code="wrong_field", most=most)
        return settings.most_players
    if stages is None or all_at_once or settings.format == Format.SWISS:
        return USUAL_MOST_PLAYERS[settings.format]
    return min(most, 2**stages if settings.format == Format.KNOCKOUT else stages + stages % 2)


def _planned_stages(tournament: Tournament, chosen: int | None) -> int:
    if tournament.format == Format.SWISS:
        return chosen or _usual_swiss_stages(tournament, tournament.most_players)
    is_knockout = tournament.format == Format.KNOCKOUT
    count = competition.knockout_stages if is_knockout else competition.league_stages
    needed = count(tournament.plan, tournament.most_players)
    if chosen is not None and chosen < needed:
        raise Illegal(
            "That many players need more stages. Allow at least %(needed)s, or take fewer players.",
            code="wrong_stages",
            needed=needed,
        )
    return needed


def _check_final(tournament: Tournament) -> None:
    if tournament.final and tournament.format == Format.KNOCKOUT:
        raise Illegal("A knockout already ends in a final, so it cannot have another.", code="wrong_final")
    most = min(LARGEST_FINAL, tournament.most_players)
    if tournament.final and not 2 <= tournament.final <= most:
        raise Illegal("From 2 to %(most)s players can go through to a final.", code="wrong_final", most=most)


def _stage_seconds(settings: Settings) -> int:
    if settings.stage_seconds is None:
        return int(timing.usual_stage_length(settings.terms).total_seconds())
    shortest, longest = (int(one.total_seconds()) for one in (timing.SHORTEST_STAGE, timing.LONGEST_STAGE))
    if not shortest <= settings.stage_seconds <= longest:
        raise Illegal(
            "A stage must last from %(shortest)s to %(longest)s.",
            code="wrong_stage_length",
            shortest=duration_phrase(shortest),
            longest=duration_phrase(longest),
        )
    return settings.stage_seconds


def _start(settings: Settings, now: datetime) -> datetime:
    start = settings.starts_at
    if start is None:
        return timing.usual_start(settings.terms, now)
    if timezone.is_naive(start):
        raise Illegal("The start needs a time zone, as in 2027-01-04T18:00:00Z.", code="wrong_start")
    if start < now - JUST_PAST:
        raise Illegal("That start has already passed.", code="wrong_start")
    if start > now + FURTHEST_START:
        raise Illegal("The start can be at most a year away.", code="wrong_start")
    return max(start, now).astimezone(now.tzinfo)
