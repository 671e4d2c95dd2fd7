"""Starting a club, and changing its words, its code and its channel."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.db import transaction

from accounts.models import User
from clubs import channel, channel_delivery, club_notices
from clubs.models import Club
from clubs.models.clubs import LONGEST_DESCRIPTION, LONGEST_NAME, new_code
from clubs.names import clean_name
from core import limits
from core.refusals import Illegal, NotAllowed, NotNow
from core.sentences import sentence
from core.text import TextKind, clean_text
from core.translation import require_offered
from notifications.transports import webhook

NAME = TextKind(
    sentence("A club’s name can have %(limit)s characters, and this has %(length)s."),
    sentence("A club’s name cannot hold control characters."),
)
DESCRIPTION = TextKind(
    sentence("A description can have %(limit)s characters, and this has %(length)s."),
    sentence("A description cannot hold control characters."),
)


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """The club as it is now. Its lock is taken last, after those of tournaments, matches and players."""
    with transaction.atomic():
        yield Club.objects.select_for_update(no_key=True).get(pk=club.pk)


@contextmanager
def as_organiser(club: Club, user: User) -> Iterator[Club]:
    with locked(club) as current:
        require_organiser(current, user)
        yield current


def require_organiser(club: Club, user: User) -> None:
    if not club.has_organiser(user):
        raise NotAllowed("Only the club’s organisers can do that.", code="not_club_organiser")


@transaction.atomic
def create(
    *,
    user: User,
    name: str,
    is_private: bool = False,
    description: str = "",
    language: str = "",
    club_id: UUID | None = None,
) -> Club:
    """A caller that chooses the `club_id` may ask twice, and gets the same club.

    The channel has the founder's language, unless another is given.
    """
    if user.is_guest:
        raise NotAllowed("A guest cannot organise a club. Sign up first.", code="guest_cannot_organise")
    words = _clean_words(name, description)
    language = require_offered(language) if language else user.language_of_notices
    club, is_new = Club.objects.get_or_create(
        pk=club_id or uuid4(), defaults={**words, "is_private": is_private, "language": language}
    )
    if is_new:
        limits.CLUBS.allow(user.memberships.count())
        limits.NEW_CLUBS.spend(user.pk)
        club.memberships.create(user=user, is_organiser=True)
    return club


def describe(*, club: Club, organiser: User, name: str, description: str) -> None:
    with as_organiser(club, organiser) as current:
        words = _clean_words(name, description)
        Club.objects.filter(pk=club.pk).update(**words)
        if current.is_private and words["name"] != current.name:
            # These notices would tell the new name to players who may no longer know it.
            club_notices.take_back_removals(current, current.removed.all())


def change_code(*, club: Club, organiser: User) -> None:
    with as_organiser(club, organiser):
        Club.objects.filter(pk=club.pk).update(code=new_code())


def set_webhook(*, club: Club, organiser: User, url: str) -> None:
    """An empty address removes the webhook. Posts that were waiting for the old one are dropped."""
    with as_organiser(club, organiser):
        if url := url.strip():
            webhook.check_address(url)
        Club.objects.filter(pk=club.pk).update(webhook_url=url)
        club.posts.exclude(due_at=None).delete()


def set_language(*, club: Club, organiser: User, language: str) -> None:
    with as_organiser(club, organiser):
        Club.objects.filter(pk=club.pk).update(language=require_offered(language))


def test_webhook(*, club: Club, organiser: User) -> None:
    with as_organiser(club, organiser) as current:
        if not current.webhook_url:
            raise NotNow("Webhook is not set up yet.", code="transport_not_set_up")
        limits.TESTS.spend(organiser.pk)
        channel_delivery.retry_now(current)
        channel.post(current, channel_delivery.TEST, str(club.pk))


def _clean_words(name: str, description: str) -> dict[str, str]:
    name = clean_name(name, kind=NAME, limit=LONGEST_NAME)
    if not name:
        raise Illegal("A club needs a name.", code="no_club_name")
    return {"name": name, "description": clean_text(description, kind=DESCRIPTION, limit=LONGEST_DESCRIPTION)}
