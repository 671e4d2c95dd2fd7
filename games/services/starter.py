"""The one way in which a match starts. It knows no host, room, invitation or rate limit.

Whoever calls it decides who may play whom, and how often.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction

from accounts.models import User
from core.refusals import Illegal, NotNow
from core.sentences import plural_sentence
from games.bots import BOTS
from games.models import Match, Seat, Source
from games.models.match import InClub, club_columns, new_seeds, unused_code, unused_codes
from games.reading import records
from games.refusals import player_banned
from games.rules.base import AnyRules
from games.services import progress
from games.services.bots import TUTOR
from games.services.lock import Locked, lock, save_all
from games.terms import Terms

MAX_SALT = 64


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """A person, or else a built-in bot of some level. A salt that is given counts in every draw."""

    user: User | None = None
    bot: str = ""
    salt: str = ""

    def __post_init__(self) -> None:
        if self.user and self.bot:
            raise ValueError("A player is a user or a bot, not both.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Lineup:
    """The terms and the players of one of many matches that start together."""

    terms: Terms
    users: Sequence[User]
    club: InClub | None = None
    tournament_id: UUID | None = None
    # Whether the users take the seats in their order. Otherwise the seats are drawn.
    has_fixed_seats: bool = False


@transaction.atomic
def start_match(
    *,
    terms: Terms,
    players: Sequence[Player],
    source: Source,
    seating: Sequence[int] | None = None,
    origin: Any = None,
    rules_version: int | None = None,
    match_id: UUID | None = None,
    club: InClub | None = None,
) -> Match:
    """Start a match of these players, who count as having joined in this order.

    `seating` gives, for each seat in turn, its player's index in `players`. Without it the seats are drawn.
    `origin` is a state as JSON, to play on from. Its seats are never drawn, so it keeps the players' order.
    A caller that chooses the `match_id` may ask again after a crash, and gets the same match.
    With `terms.first_to` above 1 this is the first game of a series, which has its id and goes on by itself.
    """
    columns = terms.to_store(rules_version) | {
        **new_seeds(),
        **club_columns(club),
        "code": unused_code(),
        "source": source,
        "is_lesson": source == Source.LESSON,
        "seating": None if seating is None else list(seating),
        "origin": origin,
    }
    match, is_new = Match.objects.get_or_create(pk=match_id or uuid4(), defaults=columns)
    if not is_new:
        return match
    _check_players(match, players)
    if seating is not None and sorted(seating) != list(range(len(players))):
        raise Illegal("A fixed seating must give each player one seat.", code="wrong_seating")
    if origin is not None:
        _check_origin(match)
    return seat_and_start(match, dict(enumerate(players)))


@transaction.atomic
def start_many(lineups: Sequence[Lineup], *, source: Source) -> list[Match]:
    """As `start_match` for each, with all their rows written together.

    The accounts are not read again, so the caller holds their locks and has left out any that is banned.
    """
    tables = []
    for lineup, code in zip(lineups, unused_codes(len(lineups)), strict=True):
        match = Match(
            **lineup.terms.to_store() | club_columns(lineup.club),
            **new_seeds(),
            code=code,
            source=source,
            tournament_id=lineup.tournament_id,
            seating=list(range(len(lineup.users))) if lineup.has_fixed_seats else None,
        )
        _check_players(match, [Player(user=user) for user in lineup.users])
        seats = [Seat(match=match, joined=joined, user=user) for joined, user in enumerate(lineup.users)]
        tables.append((match, seats))
    # These rows are not stored yet, so they need no lock, and each is written only once.
    starting = [Locked(match, seats) for match, seats in tables]
    note_records(*starting)
    for locked in starting:
        progress.begin(locked)
    save_all(starting)
    return [match for match, _ in tables]


def seat_and_start(match: Match, players: Mapping[int, Player]) -> Match:
    """Start a match that has just been stored. Each player's key is their place in the order of joining."""
    Seat.objects.bulk_create(
        Seat(match=match, joined=joined, user=player.user, bot=player.bot, salt=player.salt)
        for joined, player in players.items()
    )
    with lock(match.id) as locked:
        # The lock has read each account afresh, so this sees a ban that the caller's copy does not.
        for seat in locked.seats:
            if seat.user and not seat.user.is_active:
                raise player_banned(seat.name)
        start_seated(locked)
    return locked.match


def start_seated(locked: Locked) -> None:
    """Start a match whose seats are already stored, as a room's are."""
    fewest = locked.match.rules.seat_counts[0]
    if len(locked.seats) < fewest:
        raise NotNow(
            plural_sentence(
                "A match needs at least %(count)s player. Invite someone or add a bot.",
                "A match needs at least %(count)s players. Invite someone or add a bot.",
                count=fewest,
            ),
            code="too_few_players",
        )
    note_records(locked)
    progress.begin(locked)


def note_records(*matches: Locked) -> None:
    """Give each seat its player's rating and reliability as they stand, in three queries for each game."""
    for game in {locked.match.game for locked in matches}:
        seats = [seat for locked in matches if locked.match.game == game for seat in locked.seats]
        found = records.records(game, [seat.user_id for seat in seats if seat.user_id])
        for seat in seats:
            if seat.user_id:
                seat.rating, seat.reliability = found[seat.user_id].rating, found[seat.user_id].reliability


def require_salt(salt: str) -> None:
    if len(salt) > MAX_SALT or not (salt.isascii() and salt.isprintable()):
        raise Illegal(
            "A salt is at most %(most)s printable ASCII characters.", code="wrong_salt", most=MAX_SALT
        )


def require_level(game: str, level: str) -> None:
    if level not in BOTS[game]:
        raise Illegal(
            "The level must be one of: %(levels)s.", code="unknown_level", levels=", ".join(BOTS[game])
        )


def require_unfinished(rules: AnyRules, state: Any) -> None:
    if rules.result(state):
        raise NotNow("The game is over at this step. Go back to an earlier one.", code="position_over")


def _check_players(match: Match, players: Sequence[Player]) -> None:
    users = [player.user.pk for player in players if player.user]
    if len(players) != match.seat_count or len(set(users)) < len(users):
        raise Illegal("A match needs a different player for each of its seats.", code="wrong_players")
    for player in players:
        require_salt(player.salt)
        is_tutor = match.is_lesson and player.bot == TUTOR
        if player.user is None and not is_tutor:
            require_level(match.game, player.bot)


def _check_origin(match: Match) -> None:
    state = match.rules.states.load(match.origin)
    require_unfinished(match.rules, state)
    if len(match.rules.scores(state)) != match.seat_count:
        raise Illegal("That position is for another number of players.", code="wrong_players")
    if match.rated:
        raise Illegal("A match that starts from a position cannot be rated.", code="rated_position")
    if match.first_to > 1:
        raise Illegal("A match that starts from a position cannot be a series.", code="wrong_first_to")
