"""What an operator does with sign-in providers: set them, check them, and back up their links."""

import os
import subprocess
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from operations import doctor
from operations.configuration import providers
from tests.support.providers import issuer_on_loopback
from tests.support.servers import OUTPOST, clean_environment, free_port

pytestmark = pytest.mark.once
OIDC = {"OIDC_ID": "site", "OIDC_SECRET": "hush", "OIDC_URL": "https://id.example.org/club"}


def turned_on(variables):
    with patch.dict(os.environ, {f"OUTPOST_{name}": value for name, value in variables.items()}):
        return providers.turned_on()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"DISCORD_ID": "1"}, "OUTPOST_DISCORD_SECRET must be too"),
        ({"GOOGLE_SECRET": "hush"}, "OUTPOST_GOOGLE_ID must be too"),
        ({"GITHUB_ID": "1", "GITHUB_SECRET": '"hush"'}, "quotes"),
        ({"GITHUB_ID": "1", "GITHUB_SECRET": "hush hush"}, "has a space"),
        ({"OIDC_NAME": "Club"}, "OUTPOST_OIDC_URL must be too"),
        ({**OIDC, "OIDC_URL": ""}, "OUTPOST_OIDC_URL must be too"),
        ({**OIDC, "OIDC_URL": "id.example.org"}, "must start with https://"),
        ({**OIDC, "OIDC_URL": "http://id.example.org"}, "must start with https://"),
        ({**OIDC, "OIDC_URL": "https://me:hush@id.example.org"}, "a host and a path"),
        ({**OIDC, "OIDC_URL": "https://id.example.org/" + "a" * 200}, "at most 200"),
        ({**OIDC, "OIDC_NAME": "a" * 41}, "at most 40"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_their_cause(variables, cause):
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        turned_on(variables)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [" HTTPS://ID.example.org:443/club/ ", "https://id.example.org/club/.well-known/openid-configuration"],
)
def test_an_issuer_is_the_same_however_it_was_copied(url):
    [provider] = turned_on({**OIDC, "OIDC_URL": url})
    assert (provider["issuer"], provider["name"]) == ("https://id.example.org/club", "id.example.org")


@pytest.mark.django_db
def test_the_doctor_prints_callback_addresses_and_tries_the_issuer(settings):
    settings.SITE_URL = site = f"http://127.0.0.1:{free_port()}"
    with issuer_on_loopback() as issuer:
        lost = {**issuer.settings, "name": "Lost", "issuer": f"{issuer.url}/lost"}
        discord = turned_on({"DISCORD_ID": "1", "DISCORD_SECRET": "hush"})
        settings.SIGN_IN_PROVIDERS = [*discord, issuer.settings, lost]
        found = dict(doctor.examine())
    assert [found[f"Sign-in by {name}"].verdict for name in ("Discord", "Club", "Lost")] == [
        "ok",
        "ok",
        "FAULT",
    ]
    assert found["Sign-in by Discord"].seen.endswith(f"{site}/accounts/discord/login/callback/")
    assert found["Sign-in by Club"].seen.endswith(f"{site}/accounts/oidc/login/callback/")


LINK = """
import sys
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from accounts.models import User
SocialAccount.objects.create(user=User.objects.create_user("Pat"), provider="discord", uid="7")
SocialAccount.objects.update(date_joined="2020-02-02T00:00Z")
assert Client(headers={"host": "localhost"}).get("/accounts/login/").status_code == 200
assert not {"jwt", "oauthlib", "allauth.socialaccount.providers.oauth2"} & set(sys.modules)
"""
READ = """
from allauth.socialaccount.models import SocialAccount
print(*SocialAccount.objects.values_list("user__username", "uid", "date_joined__year").get())
"""


@pytest.mark.slow
def test_a_site_with_no_provider_loads_none_and_still_restores_links(site_folder):
    def run(folder, *arguments):
        environment = clean_environment(OUTPOST_DATA_DIR=str(site_folder / folder))
        done = subprocess.run([OUTPOST, *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("data", "shell", "--no-imports", "-c", LINK)
    run("data", "backup", site_folder / "backup")
    run("restored", "restore", site_folder / "backup")
    assert run("restored", "shell", "--no-imports", "-c", READ) == "Pat 7 2020\n"
