import os
from importlib import import_module
from typing import Any, cast

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "outpost_site.settings")
django.setup(set_prefix=False)

from accounts.sockets.base import Socket  # noqa: E402
from accounts.sockets.tabs import TabSocket  # noqa: E402
from games.api.player_socket import PlayerSocket  # noqa: E402
from games.api.sockets import MatchSocket  # noqa: E402
from operations.assets import StaticFiles  # noqa: E402
from operations.handler import PooledHandler  # noqa: E402

# A tab may ask for a live region before any request has loaded the pages that register it.
import_module(settings.ROOT_URLCONF)

http = StaticFiles(PooledHandler())
sockets: list[Any] = [
    path("ws/matches/<uuid:match_id>/", cast(Any, MatchSocket.as_asgi())),
    path("ws/me/", cast(Any, PlayerSocket.as_asgi())),
    path("ws/site/", cast(Any, TabSocket.as_asgi())),
    re_path("", cast(Any, Socket.as_asgi())),  # Refuses the handshake.
]
application = ProtocolTypeRouter({"http": http, "websocket": URLRouter(sockets)})
