from django.urls import include, path

from accounts import views

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("settings/", views.profile_settings, name="settings"),
    path("settings/blocked/", views.blocked_players, name="blocked"),
]
