"""API tokens. They are 256 random bits, so a plain hash keeps them as safe as a slow one would."""

import hashlib
import secrets

from accounts.models import Token, User


def issue(*, user: User, label: str) -> str:
    """Returns the token itself, which can never be read again."""
    token = f"op_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, label=label, digest=_digest(token))
    return token


def owner(authorization: str) -> User | None:
    """The active player whose token is in this Authorization header."""
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    return User.objects.filter(tokens__digest=_digest(token.strip()), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
