"""Reading a long list a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from django.http import HttpRequest

from core.http import number_in


class Rows(Protocol):
    def __getitem__(self, part: slice, /) -> Iterable[Any]: ...


def read_page(rows: Rows, start: int, size: int) -> tuple[list[Any], bool]:
    """The page, and whether another follows. Django's paginator would count every row to learn that."""
    found = list(rows[start : start + size + 1])
    return found[:size], len(found) > size


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    items: list[Any]
    has_next: bool


def paginate(request: HttpRequest, rows: Rows, *, size: int = 20, name: str = "page") -> Page:
    number = max(1, number_in(request.GET, name))
    return Page(number, *read_page(rows, (number - 1) * size, size))
