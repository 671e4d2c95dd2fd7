"""A player's rating and reliability, as rooms show them, and the limits that a host can set on both."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from accounts.models import User
from core.refusals import NotAllowed
from games.reading.reliability import reliabilities
from games.terms import Terms

# Where a player with no rated match stands.
FIRST_RATING = 1500

# Takes a game and some users' ids, and gives the rating of each one who has one.
RatingSource = Callable[[str, Collection[int]], Mapping[int, int]]
_sources: list[RatingSource] = []


@dataclass(frozen=True, slots=True)
class Record:
    """Each is None for a player who has none yet. Reliability is the percentage of moves made on time."""

    rating: int | None
    reliability: int | None


def take_ratings_from(source: RatingSource) -> None:
    """The app that keeps ratings calls this, since `games` may not import it."""
    _sources.append(source)


def ratings(game: str, user_ids: Collection[int]) -> dict[int, int]:
    return {user_id: rating for source in _sources for user_id, rating in source(game, user_ids).items()}


def records(game: str, user_ids: Collection[int]) -> dict[int, Record]:
    rated, reliable = ratings(game, user_ids), reliabilities(user_ids)
    return {user_id: Record(rated.get(user_id), reliable[user_id].percent) for user_id in user_ids}


def record_of(game: str, user: User) -> Record:
    return records(game, [user.pk])[user.pk]


def require_within_limits(terms: Terms, user: User) -> None:
    """A newcomer counts as having the first rating and no lapse. The caller lets invited players pass."""
    if not terms.has_limits:
        return
    if user.is_guest:  # Otherwise anyone whom a limit keeps out could come back as a guest.
        raise NotAllowed(
            "This room is limited by rating or reliability, so it needs an account. Sign up to join it.",
            code="limited_room",
        )
    record = record_of(terms.game, user)
    rating = FIRST_RATING if record.rating is None else record.rating
    # As text, ratings are not grouped in thousands.
    if terms.min_rating is not None and rating < terms.min_rating:
        raise NotAllowed(
            "This room is for ratings of %(limit)s and above. Yours is %(rating)s.",
            code="rating_too_low",
            limit=str(terms.min_rating),
            rating=str(rating),
        )
    if terms.max_rating is not None and rating > terms.max_rating:
        raise NotAllowed(
            "This room is for ratings up to %(limit)s. Yours is %(rating)s.",
            code="rating_too_high",
            limit=str(terms.max_rating),
            rating=str(rating),
        )
    if record.reliability is not None and record.reliability < (terms.min_reliability or 0):
        raise NotAllowed(
            "This room is for players who make %(limit)s%% of their moves on time. You make %(percent)s%%.",
            code="reliability_too_low",
            limit=terms.min_reliability,
            percent=record.reliability,
        )
