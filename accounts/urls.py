from django.urls import include, path, re_path

from accounts import claiming, language_switch, person_menu, security_views, token_views, verification, views
from accounts.providers import offered, signup
from accounts.providers import views as provider_views

urlpatterns = [
    # These stand in front of allauth's own views, at the same addresses.
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", verification.follow_link),
    path("accounts/signup/", claiming.sign_up),
    path("accounts/email/", verification.manage_address),
    path("accounts/password/change/", security_views.change_password),
    path("accounts/password/set/", security_views.set_password),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", security_views.reset_password
    ),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/provider/", provider_views.sign_in, name="provider_sign_in"),
    path("accounts/provider/signup/", signup.choose_a_name, name="provider_signup"),
    path("accounts/provider/confirm/", provider_views.confirm, name="provider_confirm"),
    *(
        path(f"accounts/{key}/login/callback/", provider_views.come_back, {"key": key}, f"{key}_callback")
        for key in offered.KEYS
    ),
    path("invitation/<slug:key>/", views.follow_signup_link, name="signup_link"),
    path("language/", language_switch.switch, name="language"),
    path("settings/", views.profile_settings, name="settings"),
    path("settings/blocked/", views.blocked_players, name="blocked"),
    path("settings/blocked/<str:name>/", person_menu.person_page, name="person"),
    path("settings/linked/", provider_views.manage, name="providers"),
    path("settings/sign-out-everywhere/", security_views.sign_out_everywhere, name="sign_out_everywhere"),
    path("settings/tokens/", token_views.manage_tokens, name="tokens"),
]
