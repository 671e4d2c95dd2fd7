"""Playing series through the services."""

from games.models import Match
from games.reading.series import game_of
from games.services import play
from games.services.series_score import LOOK_AT_THE_RESULT
from tests.support.matches import HOUR, allocate, fresh, look, seat


def latest(match):
    return game_of(match.id)


def games_of(match):
    return list(Match.objects.filter(series_id=match.id).order_by("series_number"))


def win(game, winner):
    """Every other person resigns this game only."""
    for rival in game.seats.exclude(user=winner).filter(user__isnull=False, is_out=False):
        play.resign(match_id=game.id, user=rival.user)
    return fresh(game)


def draw(game):
    """In Outpost, everyone stays at home up to the round limit."""
    while waiting := game.seats.exclude(decision="").first():
        allocate(game, waiting.user, 0)
    return fresh(game)


def give_up(game, user):
    play.resign(match_id=game.id, user=user, series=True)


def let_time_run_out(clock, game, *present):
    """Those who are present stay at home every round, and the others never move."""
    while not fresh(game).has_ended:
        for user in present:
            if seat(game, user).decision:
                allocate(game, user, 0)
        if not fresh(game).has_ended:
            clock.sweep_after(seconds=HOUR)
    return fresh(game)


def go_on(clock, game):
    """The pause between two games passes. Returns the latest game."""
    clock.sweep_after(seconds=LOOK_AT_THE_RESULT.seconds)
    return latest(game)


def play_games(clock, game, *winners):
    """None stands for a draw. Returns the latest game, which is running unless the series is over."""
    for winner in winners:
        game = go_on(clock, win(game, winner) if winner else draw(game))
    return game


def wins(game):
    seen = look(game)
    return {player.name: seen.series.wins[player.number] for player in seen.seats}


def champions(game):
    return sorted(winner.name for winner in look(game).series_winners)
