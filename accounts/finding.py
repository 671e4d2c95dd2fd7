"""Finding a player by name, and the refusals when there is none."""

from accounts.models import User
from core.json_text import quote
from core.refusals import Illegal, NotFound


def player_called(name: str) -> User:
    """For a name that someone typed to invite, befriend or challenge. A banned player is not found."""
    player = User.objects.named(name)
    if player is None or not player.is_active:
        raise no_player_called(name)
    return player


def player_in_address(name: str) -> User:
    """For a page about a player, whose address may be from before they changed their name."""
    if player := User.objects.named(name):
        return player
    raise NotFound("No player has that name. They may have changed it.", code="unknown_player")


def no_player_called(name: str) -> NotFound:
    return NotFound("No player is called %(name)s.", code="unknown_player", name=quote(name.strip()))


def own_name() -> Illegal:
    return Illegal("That is your own name.", code="own_name")
