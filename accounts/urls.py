from django.urls import include, path

from accounts import token_views, views

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("invitation/<slug:key>/", views.follow_signup_link, name="signup_link"),
    path("settings/", views.profile_settings, name="settings"),
    path("settings/blocked/", views.blocked_players, name="blocked"),
    path("settings/tokens/", token_views.manage_tokens, name="tokens"),
]
