"""What a chat program makes of a link."""

import io
import re

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from accounts import crests
from accounts.models import User
from core import limits
from games.rules import GAMES
from games.services import lobby, play
from games.web.previews import picture
from tests.support.matches import allocate, browser_of, finish, open_room, start

pytestmark = pytest.mark.once


def tags(path, user=None):
    return dict(re.findall(r'property="og:([\w:]+)" content="(.*?)"', browser_of(user).get(path).text))


def picture_of(match):
    return browser_of(None).get(tags(match.get_absolute_url())["image"])


def test_a_room_and_then_its_result_unfold_each_into_a_picture_of_its_own(ann, bob):
    match = open_room(ann)
    room, room_picture = tags(match.get_absolute_url()), picture_of(match)
    assert (room["title"], room["description"][:23]) == ("Play Outpost with Ann", "1 of 2 seats are taken.")
    lobby.join(match_id=match.id, user=bob)
    lobby.start(match_id=match.id, host=ann)
    play.resign(match_id=match.id, user=ann)
    result, result_picture = tags(match.get_absolute_url(), bob), picture_of(match)
    assert result["description"] == "Bob won · The match ended by resignation."
    assert (room["image"] != result["image"], room_picture.content != result_picture.content) == (True, True)
    with Image.open(io.BytesIO(result_picture.content)) as image:
        assert (image.format, image.size) == ("PNG", (1200, 630))
    assert "max-age" in result_picture["Cache-Control"]
    assert not result_picture.cookies


def test_a_game_of_a_series_tells_its_own_players_the_same_score_as_anyone(ann, bob):
    path = finish(ann, bob, first_to=2).get_absolute_url()
    assert tags(path, ann) == tags(path)
    assert tags(path)["description"] == "Ann won · Ann leads the series with 1 win."


def test_a_move_changes_neither_the_tags_nor_the_picture(ann, bob):
    match = start(ann, bob)
    before = tags(match.get_absolute_url()), picture_of(match).content
    allocate(match, ann, 37, 21)
    assert (tags(match.get_absolute_url(), ann), picture_of(match).content) == before


def test_a_private_match_gets_the_sites_own_preview_whoever_asks(ann, bob):
    general, over = tags("/learn/"), finish(ann, bob, private=True)
    room = open_room(ann, private=True).get_absolute_url()
    paths = [room, f"{room}screen/", over.get_absolute_url(), f"{over.get_absolute_url()}replay/"]
    for user in (ann, None):
        assert [tags(path, user) for path in paths] == [general] * 4
        answer = browser_of(user).get(f"{over.get_absolute_url()}preview.png")
        assert (answer.status_code, general["image"].endswith(answer.url)) == (302, True)


@pytest.mark.parametrize(
    "name", ["مرحبا\u202eevil", "山田太郎", "Łukasz Żółć", "👩\u200d👩\u200d👧", "\u0301\n\t", "W" * 30]
)
def test_a_name_in_any_script_stays_inside_the_picture(ann, bob, name):
    User.objects.filter(pk=ann.pk).update(username=name)
    with Image.open(io.BytesIO(picture_of(finish(ann, bob)).content)) as image:
        margin = image.convert("L").crop((1150, 150, 1200, 300))
        assert margin.getextrema()[1] < 220  # The headline is the brightest thing there could be.


def test_letters_that_the_typeface_lacks_become_ones_that_it_has():
    assert picture.drawable("Zoë Žižek \u202e山田") == "Zoë Zizek ··"


def test_every_game_and_crest_has_its_art():
    for name in ("site", *GAMES):
        with Image.open(finders.find(f"art/previews/{name}.png")) as image:
            assert image.size == picture.SIZE
    assert (len(picture._crest_colours()), len(picture._crest_shapes())) == (crests.COLOURS, crests.SHAPES)


def test_pictures_are_drawn_once_and_limited(settings, clock, client, ann):
    settings.RATE_LIMITS = True
    path = f"{open_room(ann).get_absolute_url()}preview.png"
    picture.draw.cache_clear()
    statuses = [client.get(path, {"v": number}).status_code for number in range(limits.PICTURES.most + 1)]
    assert (set(statuses[:-1]), statuses[-1], picture.draw.cache_info().misses) == ({200}, 429, 1)
