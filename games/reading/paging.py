from collections.abc import Iterable
from typing import Any, Protocol


class Rows(Protocol):
    def __getitem__(self, part: slice, /) -> Iterable[Any]: ...


def read_page(rows: Rows, start: int, size: int) -> tuple[list[Any], bool]:
    """The page, and whether another follows. Django's paginator would count every row to learn that."""
    found = list(rows[start : start + size + 1])
    return found[:size], len(found) > size
