"""An OpenID Connect provider on loopback, and trips to it through the pages."""

import os
from contextlib import contextmanager
from unittest.mock import patch

import httpx
from django.test import Client
from oidc_provider_mock import run_server_in_thread

http = httpx.Client(trust_env=False)


class Issuer:
    def __init__(self, url):
        self.url = url
        self.settings = {"key": "oidc", "name": "Club", "client_id": "site", "secret": "hush", "issuer": url}

    def knows(self, sub, **claims):
        http.put(f"{self.url}/users/{sub}", json=claims).raise_for_status()


@contextmanager
def issuer_on_loopback():
    variables = {"AUTHLIB_INSECURE_TRANSPORT": "1", "no_proxy": "localhost,127.0.0.1"}
    with patch.dict(os.environ, variables), run_server_in_thread() as server:
        yield Issuer(f"http://localhost:{server.server_port}")


def set_out(browser, path="/accounts/provider/", **fields):
    return browser.post(path, {"provider": "oidc", **fields})


def destination(leaving):
    return leaving["Refresh"].removeprefix("0; url=")


def callback(leaving, **form):
    """Fills in the provider's form, and returns the address to which it sends the browser."""
    address = destination(leaving)
    assert address.startswith("http://localhost:")
    return http.post(address, data=form).headers["Location"]


def come_back(browser, leaving, **form):
    return browser.get(callback(leaving, **form), follow=True)


def arrive(sub, browser=None, **fields):
    """Returns the browser, and the page on which it ends."""
    browser = browser or Client()
    return browser, come_back(browser, set_out(browser, **fields), sub=sub)


def choose_name(browser, name, **fields):
    return browser.post("/accounts/provider/signup/", {"username": name, **fields}, follow=True)


def confirm(browser, asked, sub):
    """`asked` is the redirect with which a sensitive step was answered."""
    page = browser.get(asked.url)
    leaving = set_out(browser, "/accounts/provider/confirm/", next=page.wsgi_request.GET["next"])
    return come_back(browser, leaving, sub=sub)
