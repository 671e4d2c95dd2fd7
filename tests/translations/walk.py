"""Walks the site in the pseudo-language. Players type Cyrillic here, which never counts as English."""

from django.db import transaction
from django.test import Client

from tests.support.matches import (
    browser_of,
    seat,
)
from tests.support.routes import paths
from tests.translations.pseudo import english_in

NOT_FOR_PLAYERS = ("/admin/", "/api/", "/healthz", "/metrics")


class Walk:
    """Opens pages, and keeps each English text with the first address that showed it."""

    def __init__(self):
        self.english = {}

    def read(self, response):
        assert response.status_code < 500
        path = response.request["PATH_INFO"]
        if response.get("Content-Type", "").startswith("text/html") and not path.startswith(NOT_FOR_PLAYERS):
            for text in english_in(response.text):
                self.english.setdefault(text, path)
        return response

    def get(self, user, *addresses):
        browser = browser_of(user)
        for address in addresses:
            self.read(browser.get(address, follow=True))

    def post(self, user, address, **form):
        browser = user if isinstance(user, Client) else browser_of(user)
        return self.read(browser.post(address, form, follow=True))

    def match(self, match, *users):
        for user in users:
            self.get(user, match.get_absolute_url())

    def press(self, match, user, button, **form):
        form = {"decision": seat(match, user).decision, **form}
        return self.post(user, f"{match.get_absolute_url()}{button}/", **form)

    def every_route(self, match, user, *, of_the_match_only=False):
        """Each is opened, then sent a form with nothing useful in it. Whatever that changes is undone."""
        for path in sorted(set(paths(match, match.seats.exclude(user=None).first().user))):
            if path.startswith(NOT_FOR_PLAYERS) or (of_the_match_only and match.code not in path):
                continue
            with transaction.atomic():
                self.get(user, path)
                self.post(user, path, nothing="")
                transaction.set_rollback(True)
