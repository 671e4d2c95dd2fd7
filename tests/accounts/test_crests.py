import pytest

from accounts.crests import COLOURS, SHAPES, crest_of
from games.reading.values import SeenSeat
from games.web.tags import crest


@pytest.mark.parametrize(
    ("name", "initials"),
    [("wren", "WR"), ("ann_lee", "AL"), ("Recruit (bot)", "RE"), ("Recruit 2 (bot)", "R2"), ("___", "?")],
)
def test_initials_come_from_the_name(name, initials):
    assert crest_of(name).initials == initials


def test_players_get_every_colour_and_shape():
    crests = [crest_of(f"player{number}") for number in range(200)]
    assert {own.colour for own in crests} == set(range(COLOURS))
    assert {own.shape for own in crests} == set(range(SHAPES))


def test_in_a_match_a_crest_keeps_its_shape_and_takes_the_seats_colour():
    own = crest_of("wren")
    seat = SeenSeat((own.colour + 1) % COLOURS, "wren", is_you=False)
    assert f"s{own.colour} shape{own.shape}" in crest("wren")
    assert f"s{seat.number} shape{own.shape}" in crest(seat)
