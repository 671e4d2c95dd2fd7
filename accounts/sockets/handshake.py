"""Who opened a socket, and from where."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, parse_cookie

from accounts import languages, tokens
from accounts.http import client_network
from accounts.models import User
from accounts.sessions import SessionStore, user_of


@dataclass(frozen=True, slots=True)
class Handshake:
    is_from_this_site: bool
    host: str
    accept_language: str
    cookies: dict[str, str] = field(repr=False)
    query: dict[str, list[str]]
    authorization: str = field(repr=False)

    @classmethod
    def of(cls, scope: Any) -> "Handshake":
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
        host = headers.get("host")
        # Browsers always send an Origin, so a socket without one is a program that holds its own credentials.
        ours = (None, f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
        return cls(
            is_from_this_site=headers.get("origin") in ours,
            query=parse_qs(scope["query_string"].decode("latin1")),
            authorization=headers.get("authorization", ""),
            host=host or "",
            accept_language=headers.get("accept-language", ""),
            cookies=parse_cookie(headers.get("cookie", "")),
        )

    def as_request(self) -> HttpRequest:
        """Enough of a request to draw a page with."""
        request = HttpRequest()
        request.META["HTTP_HOST"], request.COOKIES = self.host, self.cookies
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.accept_language
        # A script cannot give a socket headers, so it names its page's language in the address.
        request.META[languages.OF_THE_PAGE] = self.query.get("language", [""])[0]
        return request

    def user(self) -> User | None:
        """Whom the credentials belong to now. They can be revoked while the socket is open."""
        if self.authorization:
            return tokens.owner(self.authorization)
        session_key = self.cookies.get(settings.SESSION_COOKIE_NAME, "")
        if not session_key.isalnum():
            return None
        request = HttpRequest()
        request.session = SessionStore(session_key)
        user = user_of(request)
        return user if isinstance(user, User) else None


def network_of(scope: Any) -> str:
    """Where the client is, found as for a page."""
    return client_network(ASGIRequest({**scope, "method": "GET"}, BytesIO()))
