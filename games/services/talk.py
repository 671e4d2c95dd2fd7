"""Table chat and private notes."""

import re
from uuid import UUID

from accounts.models import User
from core import limits, live
from core.refusals import Illegal
from core.text import clean_text
from games.models import ChatMessage, Note
from games.services import mentions
from games.services.lock import lock

MESSAGE_LIMIT = 1_000
NOTE_LIMIT = 10_000
# This released name stays for other programs. The site itself uses `mentions.names_in`.
MENTION = re.compile(r"(?<![\w@])@([\w.-]+)")


def say(*, match_id: UUID, user: User, text: str) -> None:
    """The match's version stays as it is: spectators may not even learn that something was said."""
    text = clean_text(text, what="A message", limit=MESSAGE_LIMIT)
    if not text:
        raise Illegal("The message is empty.")
    limits.CHAT.spend(user.pk)
    mentioned = mentions.names_in(text)
    with lock(match_id) as locked:
        locked.seat_of(user)
        message = ChatMessage.objects.create(match=locked.match, author=user, text=text, sent_at=locked.now)
        for reader in (seat.user for seat in locked.seats if seat.user):
            live.hint(reader.pk, "chat")
            if reader != user and reader.username.lower() in mentioned and not reader.has_blocked(user):
                locked.announce("mention", reader.pk, message=message)


def save_note(*, match_id: UUID, user: User, text: str) -> None:
    text = clean_text(text, what="A note", limit=NOTE_LIMIT)
    with lock(match_id) as locked:
        locked.seat_of(user)
        Note.objects.update_or_create(match=locked.match, user=user, defaults={"text": text})
