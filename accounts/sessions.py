"""Django's sessions, with the two queries that begin every request compiled."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware as auth_middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from core.compiled import compiled
from core.times import DAY

# Anyone can start a session, so one in which nobody has signed in is not kept for long.
VISITORS_SESSION_SECONDS = 7 * DAY


class SessionStore(db.SessionStore):
    """Django signs sessions with the name of this class, so renaming it would sign everyone out."""

    def load(self) -> dict[str, Any]:
        found = _session_data(self.session_key, timezone.now())
        return self.decode(found[0]) if found else super().load()

    def get_session_cookie_age(self) -> int:
        return super().get_session_cookie_age() if auth.SESSION_KEY in self else VISITORS_SESSION_SECONDS


def user_of(request: HttpRequest) -> User | AnonymousUser:
    """As `auth.get_user`, to which it leaves every case but that of a session in good order."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        for user in _active_user(int(session[auth.SESSION_KEY])):
            if constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
                return user
    return auth.get_user(request)


@compiled
def _session_data(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data", flat=True)


@compiled
def _active_user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


class AuthenticationMiddleware(auth_middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(lambda: user_of(request))  # type: ignore[assignment]


class SessionMiddleware(middleware.SessionMiddleware):
    """Leaves alone the cookie of a session that no longer exists.

    Changing a password replaces the session. Django would answer a request that another tab had sent with
    the old cookie by deleting the cookie, which by then is the new one.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.is_empty() and not request.session.modified:
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return super().process_response(request, response)
