"""Outpost's island and reveal, as the server draws them."""

import re
from pathlib import Path
from random import Random
from uuid import UUID

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from games.reading.values import SeenSeat
from games.rules.outpost.battle import fight
from games.rules.outpost.rewards import REWARDS
from games.rules.outpost.values import Fought
from games.web.boards.outpost.island import VARIANTS, island_of, squad
from games.web.boards.outpost.orders import as_last_round
from games.web.boards.outpost.reveal import reveal
from tests.support.matches import allocate, browser_of, start

SEATS = [SeenSeat(number, name, is_you=number == 0) for number, name in enumerate(["Ann", "Bob", "Cat"])]


def fought(armies, regions, *orders):
    return Fought(1, *fight(armies, regions, orders))


def steps(round_fought):
    """What a sighted player reads at each step, in order."""
    drawing = reveal(round_fought, SEATS[: len(round_fought.tallies)]).drawing
    listed = drawing.partition('<ol class="steps">')[2].partition("</ol>")[0]
    visible = re.sub(r'<span class="(unseen|token)[^"]*">.*?</span>', "", listed)
    return [" ".join(strip_tags(step).split()) for step in visible.split("</li>")[:-1]]


@pytest.mark.parametrize("count", range(1, 11))
def test_every_island_has_a_drawing_and_a_place_for_each_region(count):
    files = set()
    layouts = Path(finders.find("css/island-layouts.css")).read_text()
    for number in range(1, VARIANTS + 1):
        island = island_of(UUID(int=7), number, ["plus20"] * count)
        parts = "".join([island.sea, *(region.land + region.scenery for region in island.regions)])
        for name, symbol in re.findall(r'href="[^"]*/(art/[^"#]+)#([^"]+)"', parts):
            files.add(name)
            assert f'<symbol id="{symbol}"' in Path(finders.find(name)).read_text()
    assert len(files - {"art/scenery.svg"}) == VARIANTS
    assert [layouts.count(f".of{count} .at{at} ") for at in range(count)] == [2] * count


@pytest.mark.parametrize(
    ("soldiers", "army", "pieces"), [(0, 100, 0), (1, 100, 1), (6, 100, 2), (60, 1000, 2), (100, 100, 9)]
)
def test_a_piece_stands_for_a_share_of_the_army(soldiers, army, pieces):
    assert f'#squad{pieces}"' in squad(soldiers, army)


def test_the_reveal_writes_out_each_sum_with_the_biggest_battle_last():
    regions = ["plus50", "plus20", "times1_5", "times0_8_plus20", "refund", "plus20"]
    assert steps(fought([100, 100], regions, (41, 15, 3, 10, 2, 0), (30, 15, 24, 0, 1, 0))) == [
        "Nobody came to Glass Dunes A single soldier would have won it.",
        "You take Old Quarry 10 × 0.8 + 20 = 28",
        "A tie at Salt Flats The largest forces are equal, so nobody dies and nobody gets the reward.",
        "You take Black Marsh 2 − 1 = 1 Half of the losses come back too.",
        "Bob takes North Pass (24 − 3) × 1.5 = 31 Rounded down.",
        "You take Iron Ridge 41 − 30 + 50 = 61",
        "You take the lead You 29 At home + 15 Ties + 90 From wins + 17 Refund = 151",
    ]


def test_every_written_sum_is_true():
    random = Random(1)
    for _ in range(60):
        regions = random.choices(list(REWARDS), k=5)
        orders = [tuple(random.choice([0, 1, 7, random.randrange(20)]) for _ in regions) for _ in SEATS]
        sums = [step for step in steps(fought([100] * 3, regions, *orders)) if "=" in step]
        assert sums
        for step in sums:
            left, right = (re.sub(r"[A-Za-z]+\.?", "", side) for side in step.split("="))
            worked_out = eval(left.strip().replace("−", "-").replace("×", "*"))
            assert int(worked_out + 1e-9) == int(right), step


@pytest.mark.parametrize(
    ("armies", "orders", "words"),
    [
        ([100, 100], [(0,), (0,)], "The lead is shared"),
        ([110, 100], [(0,), (0,)], "You keep the lead"),
        ([110, 100], [(0,), (1,)], "Bob takes the lead"),
        ([100, 200], [(1,), (0,)], "Bob keeps the lead"),
    ],
)
def test_the_reveal_ends_with_who_leads(armies, orders, words):
    assert steps(fought(armies, ["plus50"], *orders))[-1].startswith(words)


@pytest.mark.parametrize(
    ("army", "regions", "all_in", "orders"),
    [
        (150, 4, False, (40, 20, 0, 10)),
        (150, 3, False, (40, 20, 0)),
        (36, 4, False, (21, 10, 0, 5)),
        (141, 4, True, (81, 40, 0, 20)),
        (1, 4, False, (1, 0, 0, 0)),
    ],
)
def test_as_last_round_repeats_the_numbers_or_else_their_shares(army, regions, all_in, orders):
    last = fought([100, 100], ["plus20"] * 4, (40, 20, 0, 10), (0, 0, 0, 0))
    assert as_last_round(last, 0, army=army, regions=regions, all_in=all_in) == orders
    assert as_last_round(last, 1, army=army, regions=regions, all_in=all_in) is None


def test_a_rounds_page_says_how_far_its_reader_has_played(ann, bob, cat):
    match = start(ann, bob)
    for _ in range(2):
        allocate(match, ann, 1)
        allocate(match, bob, 1)
    allocate(match, bob, 1)
    pages = [browser_of(user).get(f"{match.get_absolute_url()}rounds/1/").text for user in (ann, bob, cat)]
    assert [re.search(r'data-last-played="(\d+)"', page)[1] for page in pages] == ["2", "3", "0"]
