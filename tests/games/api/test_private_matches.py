from uuid import uuid4

import pytest

from outpost_site.api import api
from tests.support.matches import Api, finish, open_room, start

BODIES = {
    "bots": {"level": "recruit"},
    "invitations": {"name": "Bob"},
    "chat": {"text": "Hello"},
    "draft": {"decision": "a", "actions": []},
    "moves": {"decision": "a", "actions": []},
}


@pytest.mark.parametrize("make", [open_room, start, finish])
def test_every_route_answers_a_stranger_as_if_a_private_match_did_not_exist(ann, bob, cat, make):
    match, stranger, tried = make(ann, bob, private=True), Api(cat), 0
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method in methods if "{match_id}" in path else ():
            route, body = path.removeprefix("/api/v1"), BODIES.get(path.rpartition("/")[2])
            real, missing = (
                getattr(stranger, method)(route.format(match_id=id_), body) for id_ in (match.id, uuid4())
            )
            assert (real.status_code, real.json()) == (404, missing.json()), (method, path)
            tried += 1
    assert tried >= 16
