from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from django.http import HttpRequest, QueryDict


class Rows(Protocol):
    def __getitem__(self, part: slice, /) -> Iterable[Any]: ...


@dataclass(frozen=True, slots=True)
class Page:
    items: list[Any]
    number: int
    has_next: bool


def number_in(form: QueryDict, name: str) -> int:
    """Anything but a whole number is taken as 0."""
    text = str(form.get(name, "")).strip()
    return int(text) if text.isdecimal() and len(text) < 16 else 0


def paginate(request: HttpRequest, rows: Rows, *, size: int = 20, name: str = "page") -> Page:
    """Django's paginator counts every row. Reading one more than is shown tells as much as we need."""
    number = max(1, number_in(request.GET, name))
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number, has_next=len(found) > size)
