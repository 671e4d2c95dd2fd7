"""The names of Outpost's regions. They are only scenery, so they follow from the round and need no dice."""

from core.sentences import Sentence, sentence

# One group for each drawing in art/scenery.svg, in its order. Players' notes and old reviews use these
# names, so each must stay in its place.
# fmt: off
NAMES = (
    (sentence("Iron Ridge"), sentence("Salt Ridge"), sentence("North Ridge"), sentence("Old Ridge"),
     sentence("Black Ridge"), sentence("Glass Ridge"), sentence("Red Ridge"), sentence("Fog Ridge"),
     sentence("Deep Ridge"), sentence("Ash Ridge"), sentence("Far Ridge"), sentence("Pale Ridge"),
     sentence("Wolf Ridge")),
    (sentence("Iron Flats"), sentence("Salt Flats"), sentence("North Flats"), sentence("Old Flats"),
     sentence("Black Flats"), sentence("Glass Flats"), sentence("Red Flats"), sentence("Fog Flats"),
     sentence("Deep Flats"), sentence("Ash Flats"), sentence("Far Flats"), sentence("Pale Flats"),
     sentence("Wolf Flats")),
    (sentence("Iron Pass"), sentence("Salt Pass"), sentence("North Pass"), sentence("Old Pass"),
     sentence("Black Pass"), sentence("Glass Pass"), sentence("Red Pass"), sentence("Fog Pass"),
     sentence("Deep Pass"), sentence("Ash Pass"), sentence("Far Pass"), sentence("Pale Pass"),
     sentence("Wolf Pass")),
    (sentence("Iron Quarry"), sentence("Salt Quarry"), sentence("North Quarry"), sentence("Old Quarry"),
     sentence("Black Quarry"), sentence("Glass Quarry"), sentence("Red Quarry"), sentence("Fog Quarry"),
     sentence("Deep Quarry"), sentence("Ash Quarry"), sentence("Far Quarry"), sentence("Pale Quarry"),
     sentence("Wolf Quarry")),
    (sentence("Iron Marsh"), sentence("Salt Marsh"), sentence("North Marsh"), sentence("Old Marsh"),
     sentence("Black Marsh"), sentence("Glass Marsh"), sentence("Red Marsh"), sentence("Fog Marsh"),
     sentence("Deep Marsh"), sentence("Ash Marsh"), sentence("Far Marsh"), sentence("Pale Marsh"),
     sentence("Wolf Marsh")),
    (sentence("Iron Dunes"), sentence("Salt Dunes"), sentence("North Dunes"), sentence("Old Dunes"),
     sentence("Black Dunes"), sentence("Glass Dunes"), sentence("Red Dunes"), sentence("Fog Dunes"),
     sentence("Deep Dunes"), sentence("Ash Dunes"), sentence("Far Dunes"), sentence("Pale Dunes"),
     sentence("Wolf Dunes")),
    (sentence("Iron Mesa"), sentence("Salt Mesa"), sentence("North Mesa"), sentence("Old Mesa"),
     sentence("Black Mesa"), sentence("Glass Mesa"), sentence("Red Mesa"), sentence("Fog Mesa"),
     sentence("Deep Mesa"), sentence("Ash Mesa"), sentence("Far Mesa"), sentence("Pale Mesa"),
     sentence("Wolf Mesa")),
    (sentence("Iron Valley"), sentence("Salt Valley"), sentence("North Valley"), sentence("Old Valley"),
     sentence("Black Valley"), sentence("Glass Valley"), sentence("Red Valley"), sentence("Fog Valley"),
     sentence("Deep Valley"), sentence("Ash Valley"), sentence("Far Valley"), sentence("Pale Valley"),
     sentence("Wolf Valley")),
    (sentence("Iron Ford"), sentence("Salt Ford"), sentence("North Ford"), sentence("Old Ford"),
     sentence("Black Ford"), sentence("Glass Ford"), sentence("Red Ford"), sentence("Fog Ford"),
     sentence("Deep Ford"), sentence("Ash Ford"), sentence("Far Ford"), sentence("Pale Ford"),
     sentence("Wolf Ford")),
    (sentence("Iron Crater"), sentence("Salt Crater"), sentence("North Crater"), sentence("Old Crater"),
     sentence("Black Crater"), sentence("Glass Crater"), sentence("Red Crater"), sentence("Fog Crater"),
     sentence("Deep Crater"), sentence("Ash Crater"), sentence("Far Crater"), sentence("Pale Crater"),
     sentence("Wolf Crater")),
)
# fmt: on


def terrain(round_number: int, at: int) -> int:
    """Which drawing the region at this position has. Each round starts three drawings further on."""
    return (at + (round_number - 1) * 3) % len(NAMES)


def region_name(round_number: int, at: int) -> Sentence:
    names = NAMES[terrain(round_number, at)]
    return names[(at + (round_number - 1) * 5) % len(names)]
