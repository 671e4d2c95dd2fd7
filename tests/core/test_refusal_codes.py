"""Programs act on a refusal's code, so every code in the source is listed in docs/api.md, and no other."""

import ast
import re
from importlib import import_module

import pytest

from core.refusals import Refusal, TooMany
from tests.support.matches import Api, open_room
from translations.extract import ROOT, python_files

pytestmark = pytest.mark.once
# Its refusals never leave the module: they become the message of `outpost restore`.
FOR_THE_OPERATOR = ROOT / "operations/backup_file.py"
WORDED_AT_ONCE = ("_", "gettext", "ngettext", "pgettext", "translate", "format", "join")


def kinds_of(kind):
    for special in kind.__subclasses__():
        yield special
        yield from kinds_of(special)


import_module("outpost_site.api")  # It has kinds of its own.
STATUSES = {kind.__name__: kind.status for kind in kinds_of(Refusal)}
# What `Damaged` is given is a cause for the operator. Its sentence and its code are in its constructor.
del STATUSES["Damaged"]
# A limit holds the code of the refusal that it raises.
STATUSES |= {"Rate": TooMany.status, "Cap": TooMany.status}


def name_called(call):
    """`NotNow.__init__(self, …)` counts as a call of NotNow."""
    return ast.unparse(call.func).removesuffix(".__init__").rpartition(".")[2]


def refusals_in(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if name_called(call) in STATUSES]


def code_of(call):
    return next((keyword.value for keyword in call.keywords if keyword.arg == "code"), None)


def is_glued(node):
    if isinstance(node, ast.Call) and name_called(node) in ("sentence", "plural_sentence"):
        return any(map(is_glued, node.args))
    is_worded = isinstance(node, ast.Call) and name_called(node) in WORDED_AT_ONCE
    return is_worded or isinstance(node, ast.JoinedStr | ast.BinOp)


def faults_in(source):
    for call in refusals_in(source):
        if call.args and is_glued(call.args[0]):
            yield f"line {call.lineno} does not give one whole sentence with its values apart"
        # A limit passes on the code that it was made with.
        code = code_of(call)
        is_named = isinstance(code, ast.Constant) or (code and ast.unparse(code) == "self.code")
        if not is_named:
            yield f"line {call.lineno} names no code"


def sources():
    return {path: path.read_text() for path in python_files() if path != FOR_THE_OPERATOR}


def test_the_manual_lists_every_code_with_its_status():
    calls = [call for source in sources().values() for call in refusals_in(source)]
    named = [call for call in calls if isinstance(code_of(call), ast.Constant)]
    in_source = {(code_of(call).value, STATUSES[name_called(call)]) for call in named}
    section = (ROOT / "docs/api.md").read_text().partition("## Error codes")[2]
    rows = re.findall(r"^\| (`.*?`) \| (\d{3}) \|", section, re.MULTILINE)
    listed = [(code, int(status)) for codes, status in rows for code in re.findall(r"`(\w+)`", codes)]
    assert len(listed) == len(set(listed))
    unlisted, unused = sorted(in_source - set(listed)), sorted(set(listed) - in_source)
    assert not unlisted, f"docs/api.md lacks {unlisted}"
    assert not unused, f"docs/api.md lists {unused}, which the source never raises"


def test_every_refusal_has_a_code_and_one_whole_sentence():
    assert [f"{path}: {fault}" for path, source in sources().items() for fault in faults_in(source)] == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('raise NotNow("All %(n)s are taken.", code="room_full", n=n)', ""),
        ('raise NotNow(f"All {n} are taken.", code="room_full")', "whole sentence"),
        ('raise refusals.NotNow("All %s are taken." % n, code="room_full")', "whole sentence"),
        ('raise NotNow("All {} are taken.".format(n), code="room_full")', "whole sentence"),
        ('raise NotNow(plural_sentence("One.", f"{n}.", count=n), code="room_full")', "whole sentence"),
        ('raise NotNow(gettext("It is full."), code="room_full")', "whole sentence"),
        ('raise NotNow("It is full.")', "no code"),
        ('raise NotNow("It is full.", code=f"{what}_full")', "no code"),
    ],
)
def test_the_check_finds_what_it_is_for(source, fault):
    assert [fault in found for found in faults_in(source)] == ([True] if fault else [])


def test_the_api_gives_the_code_beside_the_sentence(ann, bob, cat):
    answer = Api(cat).post("/matches/join", {"code": open_room(ann, bob).code})
    assert answer.json() == {"detail": "This room is full: all 2 seats are taken.", "code": "room_full"}
