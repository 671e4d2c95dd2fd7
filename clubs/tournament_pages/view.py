"""Which part of a tournament a tab is looking at. It is the key of the page's live region."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode
from uuid import UUID

from core.urls import url_of

STANDINGS_A_PAGE = 25
TABLES_A_PAGE = 12
ENTRIES_A_PAGE = 50
ROUTES = {
    "overview": "tournament",
    "cross_table": "cross_table",
    "bracket": "bracket",
    "log": "tournament_log",
    "screen": "tournament_screen",
}


@dataclass(frozen=True, slots=True)
class View:
    tournament_id: UUID
    name: str = "overview"
    # The stage whose tables are shown. With 0 it is the latest, whichever that becomes.
    stage: int = 0
    # The page of the standings or the log, and the page of the tables.
    page: int = 1
    tables: int = 1
    # The number of the entrant whose record is shown.
    entrant: int = 0

    @classmethod
    def of_key(cls, key: str) -> "View":
        tournament_id, name, *numbers = key.split()
        return cls(UUID(tournament_id), name, *map(int, numbers))

    @property
    def key(self) -> str:
        return f"{self.tournament_id} {self.name} {self.stage} {self.page} {self.tables} {self.entrant}"

    @property
    def template(self) -> str:
        return f"tournaments/_{self.name}.html"

    @property
    def address(self) -> str:
        usual = View(self.tournament_id)
        numbers = {name: getattr(self, name) for name in ("stage", "page", "tables")}
        query = urlencode({name: value for name, value in numbers.items() if value != getattr(usual, name)})
        path = url_of(ROUTES[self.name], self.tournament_id)
        return f"{path}?{query}" if query else path


@dataclass(frozen=True, slots=True)
class Pages:
    """One page of a list, with the addresses of its neighbours."""

    number: int
    rows: slice
    previous: str
    next: str


def pages_of(view: View, field: str, *, size: int, count: int, anchor: str) -> Pages:
    """`field` names the view's number for this list. A page past the end stands for the last."""
    last = max(1, -(-count // size))
    number = min(getattr(view, field), last)

    def address(other: int) -> str:
        if not 1 <= other <= last:
            return ""
        turned = replace(view, page=other) if field == "page" else replace(view, tables=other)
        return f"{turned.address}#{anchor}"

    return Pages(number, slice((number - 1) * size, number * size), address(number - 1), address(number + 1))
