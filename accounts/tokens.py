"""API tokens. They are 256 random bits, so a plain hash keeps them as safe as a slow one would."""

import hashlib
import secrets

from django.db.models import QuerySet

from accounts.models import Token, User
from core.compiled import compiled
from core.refusals import NotAllowed


def issue(*, user: User, label: str) -> str:
    """Returns the token itself, which can never be read again."""
    if user.is_guest:
        raise NotAllowed("A guest cannot have a token. Sign up first.", code="guest_has_no_tokens")
    token = f"op_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, label=label, digest=_digest(token))
    return token


def owner(authorization: str) -> User | None:
    """The active player whose token is in this Authorization header."""
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    return next(iter(_owners(_digest(token.strip()))), None)


@compiled
def _owners(digest: str) -> QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
