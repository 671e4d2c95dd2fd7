"""Outpost's page of rules."""

import html
import re

import pytest

pytestmark = pytest.mark.once


def figures(client):
    """The words of each picture and its caption."""
    found = re.findall(r"<figure.*?</figure>", client.get("/learn/outpost/").text, re.DOTALL)
    assert all("art/islands/" in figure for figure in found)
    return [" ".join(html.unescape(re.sub(r"<[^>]+>", " ", figure)).split()) for figure in found]


def test_each_kind_of_battle_and_each_reward_has_a_picture_with_its_sum(client):
    _, plan, worked, *battles = figures(client)
    assert "30 Safe at home" in plan
    assert "30 At home + 10 Ties + 70 From wins = 110" in worked
    sums = [
        "45 − 30 + 20 = 35",
        "1 + 20 = 21",
        "nobody dies and nobody gets the reward",
        "65 − 15 + 20 = 70",
        "65 − 15 + 50 = 100",
        "( 65 − 15 ) × 1.5 = 75",
        "( 65 − 15 ) × 0.8 + 20 = 60",
        "Here that is 7 of 15.",
    ]
    assert [told for told, figure in zip(sums, battles, strict=True) if told not in figure] == []
