"""What a club's Discord or Slack channel is told. `clubs.channel_delivery` sends it.

PAIRINGS = channel.register(Topic("pairings", _("Pairings"), word=_word_pairings))
channel.post(club, PAIRINGS, f"{tournament.pk} {stage}")
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from clubs.models import ChannelPost, Club


@dataclass(frozen=True, slots=True)
class Words:
    """Plain text, which the transport escapes. Lines that do not fit in one message are counted instead."""

    heading: str
    lines: Sequence[str]
    # The page that has the whole of it.
    path: str


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    # Organisers see this in the list of what was posted.
    label: StrOrPromise
    # It is given the subject when the post is sent, so no sentence is stored. None drops the post.
    word: Callable[[str], Words | None]


TOPICS: dict[str, Topic] = {}


def register(topic: Topic) -> Topic:
    TOPICS[topic.name] = topic
    return topic


def post(club: Club | None, topic: Topic, subject: str = "") -> None:
    """Queue a post in the caller's transaction, if there is a club and it has a webhook. It takes no lock."""
    if club and club.webhook_url:
        ChannelPost.objects.create(club=club, topic=topic.name, subject=subject)
