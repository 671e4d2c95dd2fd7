"""The rules of every game, as pure functions over immutable values. They know no server and no clock."""

from core.refusals import Illegal
from core.sentences import Sentence, sentence
from games.rules.base import AnyRules
from games.rules.outpost.game import Outpost
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.game import Outpost18

# Matches pin their version, so a change of rules is a new line here and the old ones stay.
VERSIONS: list[AnyRules] = [
    Outpost(version=1),
    Outpost18(version=1, cards=CARDS),
]

GAMES = {rules.game: rules.name for rules in VERSIONS}


def which_games_exist() -> Sentence:
    """The sentence of the refusal `unknown_game`."""
    *others, last = GAMES
    return sentence("The game must be %(others)s or %(last)s.", others=", ".join(others), last=last)


def rules_for(game: str, version: int | None = None) -> AnyRules:
    """One version of a game's rules, by default the newest."""
    if game not in GAMES:
        raise Illegal(which_games_exist(), code="unknown_game")
    for rules in reversed(VERSIONS):
        if rules.game == game and version in (None, rules.version):
            return rules
    raise Illegal(
        "This site does not have version %(version)s of the rules of %(game)s.",
        code="unknown_rules_version",
        version=str(version),
        game=GAMES[game],
    )
