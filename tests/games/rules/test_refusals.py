"""A refusal of the rules is a code for programs, and a sentence that can be translated."""

import json
from pathlib import Path

import pytest

from core.refusals import Illegal
from games.rules import GAMES, rules_for
from translations.extract import catalogue

pytestmark = pytest.mark.once


def refusals(game):
    for line in Path(__file__).with_name(f"{game}-cases.jsonl").read_text().splitlines():
        try:
            rules_for(game).referee(json.loads(line))
        except Illegal as refusal:
            yield refusal


def test_every_refusal_in_the_cases_has_its_own_code_and_a_marked_sentence():
    found, marked = [refusal for game in GAMES for refusal in refusals(game)], catalogue()
    assert {"too_many_soldiers", "no_plays_left", "defenders_first"} <= {refusal.code for refusal in found}
    assert [str(refusal) for refusal in found if refusal.code == Illegal.code] == []
    assert [str(refusal) for refusal in found if refusal.sentence.text not in marked] == []


def test_a_malformed_value_is_repeated_as_text_even_if_it_looks_like_a_placeholder():
    with pytest.raises(Illegal) as caught:
        rules_for("outpost").options.load({"soldiers": "%(path)s"})
    assert caught.value.code == "malformed"
    assert str(caught.value) == 'options.soldiers must be a whole number, not "%(path)s".'


def test_plain_text_still_makes_a_refusal():
    assert str(Illegal("100% wrong.")) == "100% wrong."


def test_endings_are_english_strings_as_released():
    assert rules_for("outpost18").endings["turn_limit"] == "Turn 200 ended with both cores standing."
