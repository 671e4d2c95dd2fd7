"""A program written against the released code must keep working, so its names and addresses must stay.

If a test here fails, put the old name or parameter back, if only as an alias. Never remake the list.
"""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.urls import Resolver404, resolve

from games import refusals
from games.rules import errors
from tests.fixtures.released.make_interface import field_names, parameters, plain

pytestmark = pytest.mark.once
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/released/interface.json").read_text("utf-8"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
NAMED = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
# These views take every address that no other route does, so only their own samples may lead to them.
CATCH_ALLS = {"no_such_route": ["/api/"], "catch_all_view": ["/admin/1", "/admin/1/"]}


def losses(released, today):
    """What a released program could do with a function, a class or a constant, and now cannot."""
    if "parameters" in released:
        yield from lost_calls(released["parameters"], parameters(today))
    if "value" in released and not is_kept(released["value"], plain(today)):
        yield f"it was {released['value']!r} and is {plain(today)!r}"
    for base in released.get("bases", ()):
        if base not in [cls.__name__ for cls in today.__mro__]:
            yield f"it is no longer a {base}"
    for field in released.get("fields", ()):
        if field not in field_names(today) and not hasattr(today, field):
            yield f"the field {field} is gone"
    for name, member in released.get("members", {}).items():
        if hasattr(today, name):
            yield from (f"{name}: {loss}" for loss in losses(member, getattr(today, name)))
        else:
            yield f"{name} is gone"


def lost_calls(released, today):
    by_name = {parameter["name"]: parameter for parameter in today}
    for position, old in enumerate(released):
        new = by_name.pop(old["name"], None)
        if new is None:
            yield f"the parameter {old['name']} is gone"
        elif old["kind"] in POSITIONAL and (new["kind"] not in POSITIONAL or today.index(new) != position):
            yield f"the parameter {old['name']} has moved"
        elif old["kind"] in NAMED and new["kind"] not in NAMED:
            yield f"the parameter {old['name']} can no longer be named"
        elif "default" in old and not ("default" in new and is_kept(old["default"], new["default"])):
            yield f"the parameter {old['name']} has lost its default"
    for new in by_name.values():
        if "default" not in new and not new["kind"].startswith("VAR_"):
            yield f"the new parameter {new['name']} has no default"


def is_kept(released, today):
    """A table may gain keys, and a list may grow at its end."""
    if isinstance(released, dict) and isinstance(today, dict):
        return all(key in today and is_kept(value, today[key]) for key, value in released.items())
    if isinstance(released, list) and isinstance(today, list):
        return len(today) >= len(released) and all(map(is_kept, released, today))
    return released in ("…", today)


@pytest.mark.parametrize("module_name", RELEASED["modules"])
def test_every_released_name_is_in_its_old_place_and_takes_its_old_parameters(module_name):
    module, lost = import_module(module_name), []
    for place, released in RELEASED["names"].items():
        home, name = place.split(":")
        if home == module_name:
            found = losses(released, getattr(module, name)) if hasattr(module, name) else ["it is gone"]
            lost += [f"{name}: {loss}" for loss in found]
    assert not lost, "\n".join(lost)


@pytest.mark.parametrize(
    ("today", "loss"),
    [
        (lambda match, seat=0, *, why, added=1: None, None),
        (lambda match, *, why: None, "the parameter seat is gone"),
        (lambda match, *, seat=0, why: None, "the parameter seat has moved"),
        (lambda match, added=1, seat=0, *, why: None, "the parameter seat has moved"),
        (lambda match, /, seat=0, *, why: None, "the parameter match can no longer be named"),
        (lambda match, seat=1, *, why: None, "the parameter seat has lost its default"),
        (lambda match, seat=0, *, why, added: None, "the new parameter added has no default"),
    ],
)
def test_the_check_notices_each_way_of_breaking_a_call(today, loss):
    released = {"parameters": parameters(lambda match, seat=0, *, why: None)}
    assert list(losses(released, today)) == ([loss] if loss else [])


def leads_somewhere(address):
    try:
        view = getattr(resolve(address).func, "__name__", "")
    except Resolver404:
        return False
    return view not in CATCH_ALLS or address in CATCH_ALLS[view]


def test_every_released_address_still_leads_to_a_view():
    assert not leads_somewhere("/api/v1/never-released")
    assert [address for address in RELEASED["addresses"] if not leads_somewhere(address)] == []


def test_refusals_are_raised_and_caught_as_released():
    assert refusals.Illegal is errors.Illegal
    for kind in (refusals.NotAllowed, refusals.NotFound, refusals.NotNow, refusals.Illegal):
        assert (str(kind("100% sure.")), kind("100% sure.").args, str(kind())) == (
            "100% sure.",
            ("100% sure.",),
            "",
        )
        assert refusals.status_of(kind("No.")) == refusals.STATUSES[kind]
    assert refusals.TooMany(message="Wait.", retry_after=5).retry_after == 5
