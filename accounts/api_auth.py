"""Who is calling. The API takes tokens only, so it needs no CSRF check."""

from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts import tokens
from accounts.http import asker
from accounts.models import User
from core import limits


class PlayerRequest(HttpRequest):
    auth: User


class ReaderRequest(HttpRequest):
    auth: User | bool


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = tokens.owner(request.headers["Authorization"])
        # Here rather than in ninja's throttles, which skip requests whose token is wrong.
        limits.API_CALLS.spend(asker(request, user))
        return user


def _no_token(request: HttpRequest) -> bool:
    """A wrong token is an error even where none is needed, or its owner would silently be a spectator."""
    limits.API_CALLS.spend(asker(request, None))
    return "Authorization" not in request.headers


PLAYER = Bearer()
# For a route that needs no token. In OpenAPI, an empty requirement says so.
PUBLIC: dict[str, Any] = {"auth": [PLAYER, _no_token], "openapi_extra": {"security": [{}]}}


def reader(request: ReaderRequest) -> User | None:
    return request.auth if isinstance(request.auth, User) else None
