"""What a provisional player still needs in order to be ranked."""

from core.sentences import Sentence, plural_sentence, sentence
from leaderboards.models import ACTIVE_FOR, MATCHES_TO_RANK, Rating


def what_is_needed(rating: Rating, *, is_exact: bool) -> Sentence | None:
    """Exact figures would let a stranger count the player's private matches and rivals."""
    if rating.is_ranked:
        return None
    if rating.is_established:
        return plural_sentence(
            "Needs a rated match, after %(count)s day without one",
            "Needs a rated match, after %(count)s days without one",
            count=ACTIVE_FOR.days,
        )
    if not is_exact:
        return sentence("Needs more rated matches")
    return _matches_and_rivals(MATCHES_TO_RANK - rating.matches, rating.rivals_to_rank - len(rating.rivals))


def _matches_and_rivals(matches: int, rivals: int) -> Sentence:
    if matches <= 0:
        return plural_sentence("Needs %(count)s new rival", "Needs %(count)s new rivals", count=rivals)
    if rivals <= 0:
        return plural_sentence(
            "Needs %(count)s more rated match", "Needs %(count)s more rated matches", count=matches
        )
    # A sentence can have only one plural. Whoever has a rating has met a rival, so at most two are left.
    if rivals == 1:
        return plural_sentence(
            "Needs %(count)s more rated match and 1 new rival",
            "Needs %(count)s more rated matches and 1 new rival",
            count=matches,
        )
    return plural_sentence(
        "Needs %(count)s more rated match and %(rivals)s new rivals",
        "Needs %(count)s more rated matches and %(rivals)s new rivals",
        count=matches,
        rivals=rivals,
    )
