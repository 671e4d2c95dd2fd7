from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from django.http import HttpRequest
from pydantic import BaseModel, Field

from games.api.schemas import Page
from games.reading.paging import Rows, read_page

T = TypeVar("T")


class Paging(BaseModel):
    limit: Annotated[int, Field(ge=1, le=100)] = 50
    offset: Annotated[int, Field(ge=0, le=1_000_000)] = 0

    def page(self, request: HttpRequest, rows: Rows, present: Callable[[list[Any]], Sequence[T]]) -> Page[T]:
        found, has_next = read_page(rows, self.offset, self.limit)
        query = request.GET.copy()
        query["offset"] = str(self.offset + self.limit)
        following = request.build_absolute_uri(f"?{query.urlencode()}") if has_next else None
        return Page(items=list(present(found)), next=following)
