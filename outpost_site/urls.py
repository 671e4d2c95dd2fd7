from django.urls import include, path, re_path

from accounts.sockets import tabs
from operations import player_data
from operations.health import healthz, metrics
from outpost_site.api import api, no_such_route
from outpost_site.api_docs import api_docs

handler500 = "operations.unavailable.server_error"

urlpatterns = [
    path("", include("clubs.urls")),
    path("", include("games.web.urls")),
    path("", include("accounts.urls")),
    path("", include("leaderboards.urls")),
    path("", include("notifications.urls")),
    path("settings/data/", player_data.your_data, name="your_data"),
    path("settings/data/download/", player_data.download, name="download_data"),
    path("", include("moderation.urls")),
    path("", include("coach.urls")),
    path("", include("matchmaking.urls")),
    path("", include("people.urls")),
    path("", include("puzzles.urls")),
    path("api/v1/docs", api_docs, name="api_docs"),
    path("api/v1/", api.urls),
    re_path("^api/", no_such_route),
    path("live/", tabs.poll),
    path("healthz", healthz),
    path("metrics", metrics),
]
