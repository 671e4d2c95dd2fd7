"""Who made a request."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from allauth.account.adapter import get_adapter
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest

from accounts.models import User
from accounts.refusals import signed_out


class SignedInRequest(HttpRequest):
    """The request in a view behind `login_required`."""

    user: User


def reader(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def player(request: HttpRequest) -> User:
    """For a live region that only a signed-in player has."""
    if user := reader(request):
        return user
    raise signed_out()


def client_address(request: HttpRequest) -> str:
    """As allauth's own limits see it: X-Forwarded-For counts only as far as OUTPOST_PROXIES says."""
    return str(get_adapter().get_client_ip(request))


def client_network(request: HttpRequest) -> str:
    """The client's address, except that an IPv6 client counts as its /64, as it owns all of that."""
    try:
        address = ip_address(client_address(request))
    except (ImproperlyConfigured, PermissionDenied, ValueError):
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def asker(request: HttpRequest, user: User | None) -> int | str:
    """Whom a limit counts the request against: the account, or else the client's network."""
    return user.pk if user else client_network(request)
