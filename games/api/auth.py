"""Who is calling. The API takes tokens only, so it needs no CSRF check."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts import tokens
from accounts.models import User


class PlayerRequest(HttpRequest):
    auth: User


class ReaderRequest(HttpRequest):
    auth: User | bool


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return tokens.owner(request.headers["Authorization"])


def _no_token(request: HttpRequest) -> bool:
    """A wrong token is an error even where none is needed, or its owner would silently be a spectator."""
    return "Authorization" not in request.headers


PLAYER = Bearer()
ANYONE = [PLAYER, _no_token]


def reader(request: ReaderRequest) -> User | None:
    return request.auth if isinstance(request.auth, User) else None
