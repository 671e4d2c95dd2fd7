"""A table's chat and a player's own notes. Only the players can read them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from core.compiled import compiled
from core.refusals import NotAllowed
from games.models import ChatMessage, Match, Note, Seat
from games.reading.values import SeenMatch

SHOWN = 100


@dataclass(frozen=True, slots=True)
class SeenMessage:
    id: int
    author: str
    text: str
    sent_at: datetime
    # The `User.Kind` of its author.
    kind: str


@dataclass(frozen=True, slots=True)
class SeenNote:
    text: str = ""
    revision: int = 0


@dataclass(frozen=True, slots=True)
class Talk:
    """What one player has of a match's chat and notes."""

    # The match that the forms are sent to. In a series it is the latest game in which the player has a seat.
    code: str
    # Each message, the key that its sender's page gave it, and its sender's seat once the match has started.
    lines: list[tuple[SeenMessage, str, int | None]]
    note: SeenNote
    series_id: UUID | None = None


def chat(match: SeenMatch, reader: User) -> list[SeenMessage]:
    return [message for message, *_ in read(match.talk_id, reader).lines]


def read(match_id: UUID, reader: User) -> Talk:
    """`match_id` is a match's `talk_id`."""
    if not (found := _code_and_note(match_id, reader.pk)):
        raise NotAllowed("Only the players can read a table's chat.", code="not_playing")
    [(code, series_id, text, revision)] = found
    game_id = match_id
    if series_id:
        [(game_id, code)] = _latest_game(series_id, reader.pk)
    messages = _messages(match_id, game_id, reader.pk)
    lines = [(SeenMessage(*fields), key, seat) for *fields, key, seat in messages]
    return Talk(code, lines, SeenNote(text or "", revision or 0), series_id)


@compiled
def _latest_game(series_id: UUID, reader_id: int) -> QuerySet[Match, Any]:
    games = Match.objects.filter(series_id=series_id, seats__user=reader_id)
    return games.order_by("-series_number").values_list("id", "code")[:1]


@compiled
def _messages(match_id: UUID, game_id: UUID, reader_id: int) -> QuerySet[ChatMessage, Any]:
    """The latest, newest first, without those of players whom the reader has blocked.

    Each has its author's seat in the game, which in a series is not the match that holds the messages.
    """
    blocked = User.blocked.through.objects.filter(from_user=reader_id).values("to_user")
    messages = ChatMessage.objects.filter(match=match_id).exclude(author__in=blocked).order_by("-pk")
    seat = Seat.objects.filter(match=game_id, user=OuterRef("author")).order_by().values("number")
    columns = ("id", "author__username", "text", "sent_at", "author__kind", "key")
    return messages.values_list(*columns, Subquery(seat))[:SHOWN]


@compiled
def _code_and_note(match_id: UUID, reader_id: int) -> QuerySet[Seat, Any]:
    """One row if the reader has a seat. The note's text and revision are null until they write one."""
    note = Note.objects.filter(match=match_id, user=reader_id).order_by()
    seats = Seat.objects.filter(match=match_id, user=reader_id).order_by()
    return seats.values_list(
        "match__code", "match__series_id", Subquery(note.values("text")), Subquery(note.values("revision"))
    )
