"""What the boards say of events, to the player who caused them and to everyone else."""

import pytest

from games.narration import NARRATORS
from games.narration.outpost_regions import NAMES, region_name
from games.reading.history import SeenMove
from games.reading.values import SeenSeat
from games.rules.outpost.values import LockedIn
from games.rules.outpost18.actions import Attack, Destroy, EndTurn, Play
from games.rules.outpost18.events import Attacked, Destroyed, Discarded, Drew, Played, Shuffled

pytestmark = pytest.mark.once


def told(game, *events, kind="move", movers=(0,), reader=None):
    seats = [SeenSeat(at, name, is_you=at == reader) for at, name in enumerate(("Ann", "Bob", "Cat"))]
    return " ".join(NARRATORS[game].narrate(SeenMove(1, 1, kind, movers, events), seats))


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (Played(0, "helix", "ship"), "{} launched Helix as a ship."),
        (Played(0, "helix", "upgrade"), "{} built Helix as an upgrade."),
        (Destroyed(0, "lotus"), "{} destroyed Lotus."),
        (Destroyed(0, "core"), "{} destroyed the Station Core."),
        (Drew(0, ("lotus", "epoch")), "{} drew Lotus and Epoch."),
        (Drew(0, 1), "{} drew 1 card."),
        (Drew(0, ()), "{} drew 0 cards."),
        (Discarded(0, ("lotus",)), "{} discarded Lotus."),
        (Shuffled(9), "The discards were shuffled into a new deck of 9 cards."),
        (
            Attacked(0, "centurion", (2, 1), 2, (), None, None),
            "{} attacked with Centurion for 2 + 1 = 3. Centurion gave 2 more plays.",
        ),
        (
            Attacked(0, "ionblazer", (2,), 0, ("lotus",), "wreck_ship", "helix"),
            "{0} attacked with Ionblazer for 2. {0} discarded Lotus. Ionblazer wrecked Helix.",
        ),
    ],
)
def test_a_duels_event_is_told_to_its_player_and_to_others(event, text):
    assert told("outpost18", event, reader=0) == text.format("You")
    assert told("outpost18", event, reader=1) == text.format("Ann")


def test_a_missed_deadline_is_told_before_what_was_played():
    assert told("outpost", LockedIn(0, None), kind="miss") == "Ann missed the deadline. Ann locked in."
    assert told("outpost", LockedIn(0, (4, 0)), kind="miss", reader=0) == (
        "You missed the deadline. You locked in: 4, 0."
    )


def test_the_reader_is_never_one_name_in_a_list():
    assert (
        told("outpost", kind="forfeit", movers=(0, 1, 2), reader=1) == "You forfeited. Ann and Cat forfeited."
    )


def test_a_turn_is_described_as_one_instruction_for_each_action():
    actions = [
        Play("falcon", "upgrade"),
        Attack("ionblazer", "helix", ("lotus",)),
        Destroy("epoch"),
        EndTurn(),
    ]
    assert NARRATORS["outpost18"].describe_move(None, actions) == (
        "Build Falcon. Attack with Ionblazer, targeting Helix and discarding Lotus. "
        "Destroy Epoch. End the turn."
    )


def test_regions_keep_the_names_that_old_reviews_use():
    assert [str(region_name(1, at)) for at in range(3)] == ["Iron Ridge", "Salt Flats", "North Pass"]
    assert [str(region_name(2, at)) for at in range(3)] == ["Glass Quarry", "Red Marsh", "Fog Dunes"]
    assert len({str(name) for names in NAMES for name in names}) == 130
