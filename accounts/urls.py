from django.urls import include, path, re_path

from accounts import claiming, person_menu, security_views, token_views, verification, views

urlpatterns = [
    # These stand in front of allauth's own views, at the same addresses.
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", verification.follow_link),
    path("accounts/signup/", claiming.sign_up),
    path("accounts/email/", verification.manage_address),
    path("accounts/password/change/", security_views.change_password),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", security_views.reset_password
    ),
    path("accounts/", include("allauth.urls")),
    path("invitation/<slug:key>/", views.follow_signup_link, name="signup_link"),
    path("settings/", views.profile_settings, name="settings"),
    path("settings/blocked/", views.blocked_players, name="blocked"),
    path("settings/blocked/<str:name>/", person_menu.person_page, name="person"),
    path("settings/sign-out-everywhere/", security_views.sign_out_everywhere, name="sign_out_everywhere"),
    path("settings/tokens/", token_views.manage_tokens, name="tokens"),
]
