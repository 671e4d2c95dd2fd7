from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

from games.api.schemas import Page

T = TypeVar("T")


class Paging(BaseModel):
    limit: Annotated[int, Field(ge=1, le=100)] = 50
    offset: Annotated[int, Field(ge=0, le=1_000_000)] = 0

    def page(
        self, request: HttpRequest, rows: QuerySet[Any, Any], present: Callable[[list[Any]], Sequence[T]]
    ) -> Page[T]:
        """Reads one row more than it shows, which tells of a next page without counting them all."""
        found = list(rows[self.offset : self.offset + self.limit + 1])
        query = request.GET.copy()
        query["offset"] = str(self.offset + self.limit)
        following = request.build_absolute_uri(f"?{query.urlencode()}") if len(found) > self.limit else None
        return Page(items=list(present(found[: self.limit])), next=following)
