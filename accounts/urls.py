from django.urls import include, path

from accounts import token_views, views

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("settings/", views.profile_settings, name="settings"),
    path("settings/blocked/", views.blocked_players, name="blocked"),
    path("settings/tokens/", token_views.manage_tokens, name="tokens"),
]
