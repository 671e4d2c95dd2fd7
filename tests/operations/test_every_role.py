"""Every route in every role, against the answers that are stated in roles.txt."""

import json
import re
from copy import deepcopy
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.urls import get_resolver

from core.refusals import NotAllowed, NotFound
from games.services import operator
from outpost_site.api import api
from tests.support.matches import Api, browser_of
from tests.support.roles import INSIDERS, ROLES, cast, scene
from tests.support.routes import fill, routes

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

SIGNED_IN = set(ROLES) - {"visitor", "banned"}
AUDIENCES = {
    "everyone": set(ROLES),
    "everyone who is not banned": set(ROLES) - {"banned"},
    "everyone who is not banned or blocked": set(ROLES) - {"banned", "blocked"},
    "players": SIGNED_IN,
    "players who are not blocked": SIGNED_IN - {"blocked"},
    "full accounts": SIGNED_IN - {"guest"},
    "full accounts that are not blocked": SIGNED_IN - {"guest", "blocked"},
    "those taking part": INSIDERS,
    "the owner": {"organiser"},
    "staff": {"staff"},
    "nobody": set(),
}
IN_A_CLUB = re.compile("club_id|tournament_id|match_id|^m/")
API_PAGES = ("api/v1/", "api/v1/docs", "api/v1/openapi.json")
ENTRANCES = ("/accounts/login/", "/accounts/signup/", "/admin/login/")
JSON, URLENCODED = "application/json", "application/x-www-form-urlencoded"
FORM = {
    "name": "Invitee",
    "level": "recruit",
    "text": "Hello",
    "game": "outpost",
    "pace": "daily",
    "sure": "yes",
}
VALUES = FORM | {
    "decision": "1",
    "actions": [],
    "names": "Invitee",
    "seconds": 60,
    "places": None,
    "url": "",
    "shown": True,
    "format": "swiss",
    "match": {"game": "outpost"},
    "up_to": 1,
}


def stated():
    """Each line's audience, method, route and further fields of its form."""
    for line in Path(__file__).with_name("roles.txt").read_text().splitlines():
        if line.startswith("["):
            audience = line.strip("[]")
        elif line and not line.startswith("#"):
            method, route, *fields = line.split()
            yield audience, method, route.removeprefix("/"), dict(field.split("=") for field in fields)


def api_operations():
    """By method and route, with a body that has what the route requires."""
    document = api.get_openapi_schema()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            name = schema.get("schema", {}).get("$ref", "").rpartition("/")[2]
            required = document["components"]["schemas"].get(name, {}).get("required", [])
            yield (method.upper(), path.removeprefix("/")), required


def test_every_route_has_a_stated_answer():
    pages = {route for route in routes(get_resolver().url_patterns) if not route.startswith("admin/")}
    pages = {route for route in pages if not route.startswith("api/v1/") or route in API_PAGES}
    lines = {(method, route) for _, method, route, _ in stated()}
    of_the_api = {
        (method, route) for method, route in lines if route.startswith("api/v1/") and route not in API_PAGES
    }
    assert of_the_api == dict(api_operations()).keys()
    assert {route for _, route in lines - of_the_api if not route.startswith("admin/")} == pages


@pytest.fixture
def refusals(monkeypatch):
    """A page may answer a refused form with a redirect or the form again, so refusals are noted as made."""
    made = []
    for kind in (NotAllowed, NotFound):

        def note(refusal, *args, original=kind.__init__, **values):
            original(refusal, *args, **values)
            made.append(refusal)

        monkeypatch.setattr(kind, "__init__", note)
    return made


class Walker:
    def __init__(self, users, refusals):
        self.users, self.refusals, self.required = users, refusals, dict(api_operations())
        self.browsers = {role: browser_of(user) for role, user in users.items()}
        # A guest has no token, so they try the API with their cookie.
        self.headers = {role: Api(None if role == "guest" else user).headers for role, user in users.items()}

    def let_in(self, roles, method, route, fields, room, known):
        fields = {name: value.format(**known) for name, value in fields.items()}
        known = known | ({"code": known["club_code"]} if route.startswith("c/") else {}) | fields
        path = fill(route.replace("{", "<").replace("}", ">"), room, self.users["member"], **known)
        if (method, route) in self.required:
            values = VALUES | {"code": room.code} | fields
            sent = path, json.dumps({name: values[name] for name in self.required[method, route]}), JSON
        elif method == "POST":
            sent = path, urlencode(FORM | fields), URLENCODED
        else:
            sent = f"{path}?{urlencode(fields)}", "", URLENCODED
        return {role for role in roles if self._is_let_in(role, method, *sent)}

    def _is_let_in(self, role, method, path, body, content_type):
        browser, is_api = self.browsers[role], path.startswith("/api/")
        cookies = deepcopy(browser.cookies)
        self.refusals.clear()
        with transaction.atomic():
            answer = browser.generic(
                method, path, body, content_type, headers=self.headers[role] if is_api else {}
            )
            transaction.set_rollback(True)
        browser.cookies = cookies
        assert answer.status_code < 500 or path == "/healthz", (role, method, path)
        is_sent_to_sign_in = answer.get("Location", "").startswith(ENTRANCES)
        return not (
            answer.status_code in (401, 403, 404, 405)
            or is_sent_to_sign_in
            or (method != "GET" and self.refusals)
        )


def test_each_route_lets_in_only_its_audience_and_a_private_clubs_only_its_members(clock, settings, refusals):
    settings.RATE_LIMITS = False
    users = cast()
    listed, private = scene(users, private=False), scene(users, private=True)
    walker = Walker(users, refusals)
    operator.ban(user=users["banned"])
    wrong = []
    for audience, method, route, fields in stated():
        expected = AUDIENCES[audience]
        trials = [("listed", listed, ROLES, expected)]
        if IN_A_CLUB.search(route) and "{open_to_all}" not in fields.values():
            # Whomever a listed club turns away is not tried again.
            trials.append(("private", private, expected, expected & INSIDERS))
        for kind, place, tried, welcome in trials:
            if mistreated := walker.let_in(tried, method, route, fields, *place) ^ welcome:
                wrong.append(f"{method} /{route} {fields} in a {kind} club: {sorted(mistreated)}")
    assert not wrong, "\n".join(wrong)
