from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from accounts.http import number_in
from games.reading.paging import Rows, read_page


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    items: list[Any]
    has_next: bool


def paginate(request: HttpRequest, rows: Rows, *, size: int = 20, name: str = "page") -> Page:
    number = max(1, number_in(request.GET, name))
    return Page(number, *read_page(rows, (number - 1) * size, size))
