from django.http import HttpRequest

from accounts.models import User


class SignedInRequest(HttpRequest):
    """The request in a view behind `login_required`."""

    user: User


def reader(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
