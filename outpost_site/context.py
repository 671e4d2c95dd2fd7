from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    # The header's links to sign in and up lead back, so that an invitation survives them.
    back = request.GET.get("next") if request.path.startswith("/accounts/") else request.path
    return {
        "has_mail_server": settings.HAS_MAIL_SERVER,
        "back_here": f"?{urlencode({'next': back})}" if back and back != "/" else "",
    }
