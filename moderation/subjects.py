"""What a report is about: the chat message, club or tournament that its address names."""

from dataclasses import dataclass

from django.http import QueryDict

from accounts.models import User
from clubs import finding
from clubs.models import Club, LogEntry, Tournament
from clubs.reading import access
from core.http import number_in
from games.models import ChatMessage

ANNOUNCEMENTS_QUOTED = 3


@dataclass(frozen=True, slots=True)
class Subject:
    message: ChatMessage | None
    club: Club | None
    tournament: Tournament | None
    # The player who answers for the words, and the words themselves.
    author: User | None
    words: str

    @property
    def quoted(self) -> str:
        return f"{self.author or 'Former player'}: {self.words}" if self.words else ""


def find(query: QueryDict, reporter: User) -> Subject:
    """Only what the reporter may read is found. Of several, a tournament is quoted first, and then a club."""
    readable = ChatMessage.objects.filter(match__seats__user=reporter)
    message = readable.filter(pk=number_in(query, "message")).first()
    club = finding.by_id(query.get("club", ""), reporter) if "club" in query else None
    tournament = access.find(query.get("tournament", ""), reporter) if "tournament" in query else None
    author: User | None = None
    words = ""
    if tournament:
        author, words = tournament.organiser, _words_of(tournament)
    elif club:
        # A report of a club names its first organiser, and quotes the club's own words.
        author, words = finding.organisers(club).first(), f"{club.name}\n{club.description}".strip()
    elif message:
        author, words = message.author, message.text
    return Subject(message, club, tournament, author, words)


def _words_of(tournament: Tournament) -> str:
    latest = tournament.log.filter(act=LogEntry.Act.ANNOUNCED).order_by("-pk")[:ANNOUNCEMENTS_QUOTED]
    return "\n".join([tournament.name, *(entry.text for entry in latest)])
