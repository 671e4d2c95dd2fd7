"""No route shows unmarked text, and the walk would find any that did."""

import json

import pytest
from django.template.loader import render_to_string
from django.utils.translation import gettext

from core import times
from core.listing import listed
from core.refusals import NotNow
from core.translation import translate
from games.services import talk
from tests.support.matches import (
    Api,
    start,
)
from tests.translations.pseudo import disguise, english_in

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language", "clock")]


def test_the_walk_finds_text_that_is_unmarked_or_missing_from_the_catalogue(walk, monkeypatch, ann):
    walk.get(ann, "/settings/tokens/")
    assert walk.english == {}
    monkeypatch.setattr("accounts.views._", lambda text: text)
    walk.post(ann, "/settings/blocked/", name="Ann")
    monkeypatch.setattr("accounts.views._", lambda text: gettext(text + " Really."))
    walk.post(ann, "/settings/blocked/", name="Ann")
    assert list(walk.english) == ["You cannot block yourself.", "You cannot block yourself. Really."]


def test_hidden_text_and_a_word_dropped_into_a_sentence_are_found():
    sentence = disguise("It is your %(what)s.") % {"what": "turn"}
    page = '<img alt="Map" title="Tip"><input placeholder="Name" aria-label="Code" data-done="Saved.">'
    assert english_in(page + sentence) == ["Tip", "Map", "Code", "Name", "Saved.", sentence]


def test_a_refusals_durations_and_lists_are_english_for_programs_and_translated_for_pages():
    refusal = NotNow("%(start)s, %(next)s", start=times.duration_phrase(7200), next=listed(["1", "2"]))
    assert (str(refusal), translate(refusal)) == ("2 hours, 1 and 2", disguise("2 hours, 1 and 2"))


def test_the_api_stays_in_english(ann, bob):
    match = start(ann, bob, bots=2)
    talk.say(match_id=match.id, user=bob, text="@Ann")
    api = Api(ann)
    answers = [
        api.get("/notifications"),
        api.get(f"/matches/{match.id}"),
        api.post(f"/matches/{match.id}/moves", {"decision": "old", "actions": []}),
        api.post("/matches", {"game": "outpost", "turn_seconds": 1}),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 409, 422]
    for answer in answers:
        assert disguise("e") not in json.dumps(answer.json(), ensure_ascii=False)


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_every_route(walk, ann, bob, is_signed_in):
    walk.every_route(start(ann, bob), ann if is_signed_in else None)
    walk.get(ann if is_signed_in else None, "/nowhere/", "/m/ZZZZZZ/", "/play/code/?code=1", "/players/11/")
    assert walk.english == {}


@pytest.mark.parametrize("status", ["400", "403", "403_csrf", "404", "429", "500", "503"])
def test_error_pages(status):
    assert english_in(render_to_string(f"{status}.html")) == []
