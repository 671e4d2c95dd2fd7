import os
from importlib import import_module
from typing import Any, cast

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import path, re_path
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
django_application = get_asgi_application()

from accounts.sockets.base import Socket  # noqa: E402
from accounts.sockets.tabs import TabSocket  # noqa: E402
from games.api.sockets import MatchSocket  # noqa: E402
from operations import assets  # noqa: E402

# A tab may ask for a live region before any request has loaded the pages that register it.
import_module(settings.ROOT_URLCONF)

http = ServeStaticASGI(
    cast(Any, django_application), root=assets.prepared_folder(), prefix=settings.STATIC_URL
)
sockets: list[Any] = [
    path("ws/matches/<uuid:match_id>/", cast(Any, MatchSocket.as_asgi())),
    path("ws/site/", cast(Any, TabSocket.as_asgi())),
    re_path("", cast(Any, Socket.as_asgi())),  # Refuses the handshake.
]
application = ProtocolTypeRouter({"http": http, "websocket": URLRouter(sockets)})
