import re
from collections import Counter
from dataclasses import replace

from django.test import Client
from ninja.openapi.schema import OpenAPISchema

from accounts.models import Token
from core import limits
from outpost_site.api import api as site_api
from tests.support.matches import Api, allocate, browser_of, start


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(ann, bob):
    browser = browser_of(ann)
    token = re.search(r"op_[\w-]+", browser.post("/settings/tokens/", {"label": "My bot"}).text)[0]
    assert token not in browser.get("/settings/tokens/").text + str(Token.objects.values())

    def status():
        return Client().get("/api/v1/notifications", headers={"Authorization": f"Bearer {token}"}).status_code

    for revoker, expected in ((browser_of(bob), 200), (browser, 401)):
        revoker.post("/settings/tokens/", {"revoke": Token.objects.get().pk})
        assert status() == expected


def test_the_log_is_listed_through_the_readers_eyes(ann, bob):
    match = start(ann, bob)
    allocate(match, ann, 37, 21, 42)
    shown = [Api(user).get(f"/matches/{match.id}/moves").json()["items"][0] for user in (ann, bob, None)]
    assert [move["events"][0]["soldiers"] for move in shown] == [[37, 21, 42, 0], None, None]


def test_requests_are_limited_for_each_player_and_say_when_to_retry(clock, ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "API_CALLS", replace(limits.API_CALLS, most=2))
    api = Api(ann)
    answers = [api.get("/matches") for _ in range(3)]
    assert [answer.status_code for answer in (*answers, Api(bob).get("/matches"))] == [200, 200, 429, 200]
    assert answers[2]["Retry-After"] == "60"


def test_the_docs_page_has_every_route_of_the_openapi_document(db, client):
    page, paths = client.get("/api/v1/docs").text, client.get("/api/v1/openapi.json").json()["paths"]
    assert "/api/v1/matches/{match_id}/moves" in paths
    assert [path for path in paths if path not in page] == []


def test_no_two_schemas_share_a_name(monkeypatch):
    """Ninja would keep only the later one, and so describe the other's routes wrongly."""
    shapes, add = set(), OpenAPISchema.add_schema_definitions

    def note(self, definitions):
        shapes.update((name, frozenset(one.get("properties", ()))) for name, one in definitions.items())
        add(self, definitions)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", note)
    schemas = OpenAPISchema(site_api, "/api/v1/")["components"]["schemas"]
    assert "rating" in schemas["Standing"]["properties"]
    names = Counter(name for name, _ in shapes)
    assert set(names.values()) == {1}, names.most_common(3)


def test_a_wrong_method_is_explained_like_any_other_error(ann):
    answer = Api(ann).get("/matches/join")
    assert (answer.status_code, answer.json()) == (
        405,
        {"detail": "This route takes POST, not GET.", "code": "wrong_method"},
    )


def test_chat_comes_in_pages(ann, bob):
    api, path = Api(ann), f"/matches/{start(ann, bob).id}/chat"
    for text in ("One", "Two"):
        api.post(path, {"text": text})
    page = api.get(f"{path}?limit=1").json()
    assert ([said["text"] for said in page["items"]], "offset=1" in page["next"]) == (["Two"], True)
