"""Playing series through the services."""

from games.models import Match
from games.reading.series import game_of
from games.services import play
from games.services.series_score import LOOK_AT_THE_RESULT
from tests.support.matches import allocate, fresh, look


def latest(match):
    return game_of(match.id)


def games_of(match):
    return list(Match.objects.filter(series_id=match.id).order_by("series_number"))


def win(game, winner):
    """Every other person resigns this game only."""
    for seat in game.seats.exclude(user=winner).filter(user__isnull=False, is_out=False):
        play.resign(match_id=game.id, user=seat.user)
    return fresh(game)


def draw(game):
    """In Outpost, everyone stays at home up to the round limit."""
    while waiting := game.seats.exclude(decision="").first():
        allocate(game, waiting.user, 0)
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
    return {seat.name: seen.series.wins[seat.number] for seat in seen.seats}


def champions(game):
    return sorted(seat.name for seat in look(game).series_winners)
