"""Table chat and private notes."""

import re
from dataclasses import dataclass
from uuid import UUID

from accounts.models import User
from core import limits, live
from core.refusals import Illegal, NotNow
from core.text import MESSAGE, NOTE, clean_text
from games.models import ChatMessage, Note
from games.services import mentions
from games.services.lock import lock

MESSAGE_LIMIT = 1_000
NOTE_LIMIT = 10_000
BETWEEN_TEXTS = "\n\n---\n\n"
# This released name stays for other programs. The site itself uses `mentions.names_in`.
MENTION = re.compile(r"(?<![\w@])@([\w.-]+)")


@dataclass(frozen=True, slots=True)
class Edit:
    """Where a change to a note comes from."""

    # The revision of the note that the player was looking at.
    revision: int
    # The tab that sent it, and the change's number among that tab's own. A plain form has neither.
    writer: str = ""
    sequence: int = 0


def say(*, match_id: UUID, user: User, text: str, key: str = "") -> None:
    """The match's version stays as it is: spectators may not even learn that something was said.

    A message that comes again with the same `key` is stored once.
    """
    text = clean_text(text, kind=MESSAGE, limit=MESSAGE_LIMIT)
    if not text:
        raise Illegal("The message is empty.", code="empty_message")
    limits.CHAT.spend(user.pk)
    mentioned = mentions.names_in(text)
    with lock(match_id) as locked:
        locked.seat_of(user)
        talk_id = locked.match.talk_id
        if key and ChatMessage.objects.filter(match=talk_id, author=user, key=key).exists():
            return
        message = ChatMessage.objects.create(
            match_id=talk_id, author=user, text=text, key=key, sent_at=locked.now
        )
        for reader in (seat.user for seat in locked.seats if seat.user):
            live.publish(live.Hint(live.seat_group(talk_id, reader.pk), "chat"))
            if reader != user and reader.username.lower() in mentioned and not reader.has_blocked(user):
                locked.announce("mention", reader.pk, message=message)


def save_note(*, match_id: UUID, user: User, text: str, edit: Edit | None = None) -> Note:
    """If the note has changed elsewhere since the revision that was edited, both texts are kept."""
    text = clean_text(text, kind=NOTE, limit=NOTE_LIMIT)
    with lock(match_id) as locked:
        locked.seat_of(user)
        talk_id = locked.match.talk_id
        # The note has a lock of its own, because another device may be at another game of the series.
        note, _ = Note.objects.select_for_update().get_or_create(
            match_id=talk_id, user=user, defaults={"text": ""}
        )
        edit = edit or Edit(note.revision)
        is_from_last_writer = bool(edit.writer) and edit.writer == note.writer
        if is_from_last_writer and edit.sequence <= note.sequence:
            return note  # A later change from the same tab has overtaken this one.
        if is_from_last_writer or edit.revision == note.revision:
            note.text = text
        else:
            note.text = _both(note.text, text)
        # A tab that has not seen the whole text may not replace it with its next change.
        note.writer = edit.writer if note.text == text else ""
        note.revision, note.sequence = note.revision + 1, edit.sequence
        note.save()
        live.publish(live.Hint(live.seat_group(talk_id, user.pk), "chat"))
    return note


def pass_on(*, match_id: UUID, guest: User, account: User) -> None:
    """Give a guest's messages and note to an account. If that has a note here too, both texts are kept."""
    guest.chat_messages.filter(match=match_id).update(author=account)
    if note := guest.notes.filter(match=match_id).first():
        own, _ = account.notes.get_or_create(match_id=match_id)
        own.text = BETWEEN_TEXTS.join(text for text in (own.text, note.text) if text)
        own.revision, own.writer = max(own.revision, note.revision) + 1, ""
        own.save()


def _both(stored: str, new: str) -> str:
    if stored in new or new in stored:
        return max(stored, new, key=len)
    if len(stored) > NOTE_LIMIT:
        raise NotNow(
            "This note was changed on another device and is too long to add to. Shorten it there first.",
            code="note_conflict",
        )
    return f"{stored}{BETWEEN_TEXTS}{new}"
