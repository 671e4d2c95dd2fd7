from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from core.refusals import NotAllowed
from games.models import ChatMessage
from games.reading.seen import SeenMatch

SHOWN = 100


@dataclass(frozen=True, slots=True)
class SeenMessage:
    id: int
    author: str
    text: str
    sent_at: datetime


def chat(match: SeenMatch, reader: User) -> list[SeenMessage]:
    """The latest messages, newest first, without those of players whom the reader has blocked."""
    if not match.you:
        raise NotAllowed("Only the players can read a table's chat.")
    messages = ChatMessage.objects.filter(match=match.id).exclude(author__in=reader.blocked.all())
    return [
        SeenMessage(message.pk, message.author.username, message.text, message.sent_at)
        for message in messages.select_related("author").order_by("-pk")[:SHOWN]
    ]


def note(match: SeenMatch, reader: User) -> str:
    return reader.notes.filter(match=match.id).values_list("text", flat=True).first() or ""
