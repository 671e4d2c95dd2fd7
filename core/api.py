"""What all of the API’s routes share: strict bodies, pages of a list, and the one shape of an error."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.http import HttpRequest, JsonResponse
from pydantic import BaseModel, ConfigDict, Field

from core.paging import Rows, read_page
from core.refusals import Refusal, TooMany

T = TypeVar("T")


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Problem(BaseModel):
    detail: str
    code: str


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None


def problem(refusal: Refusal) -> JsonResponse:
    response = JsonResponse({"detail": str(refusal), "code": refusal.code}, status=refusal.status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after
    return response


class Paging(BaseModel):
    limit: Annotated[int, Field(ge=1, le=100)] = 50
    offset: Annotated[int, Field(ge=0, le=1_000_000)] = 0

    def page(self, request: HttpRequest, rows: Rows, present: Callable[[list[Any]], Sequence[T]]) -> Page[T]:
        found, has_next = read_page(rows, self.offset, self.limit)
        query = request.GET.copy()
        query["offset"] = str(self.offset + self.limit)
        following = request.build_absolute_uri(f"?{query.urlencode()}") if has_next else None
        return Page(items=list(present(found)), next=following)
