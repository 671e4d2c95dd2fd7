"""Tournaments played on paper, with dice for results."""

from dataclasses import replace

from clubs.competition import (
    Competition,
    Format,
    Plan,
    Table,
    is_complete,
    league_stages,
    next_stage,
    replays,
)


def field(players, kind=Format.SWISS, **plan):
    """A tournament that is about to start. Each player's number is their seed."""
    plan = Plan(kind, **plan)
    return Competition(replace(plan, stages=league_stages(plan, players)), tuple(range(1, players + 1)))


def result(stage, *players, places=None, **more):
    """A finished table whose players are given in the order in which they finished."""
    places = places or tuple(range(1, len(players) + 1))
    return Table(stage, more.pop("number", players[0]), players, places, over=True, **more)


def add(competition, *tables):
    return replace(competition, tables=(*competition.tables, *tables))


def withdraw(competition, *players):
    played = seated(table for table in competition.tables if not table.is_bye and not table.walkover)
    games = {**competition.games_at_leaving, **{player: played.count(player) for player in players}}
    return replace(competition, withdrawn=competition.withdrawn | set(players), games_at_leaving=games)


def better_seed_wins(table):
    return table.players


def drawn(table):
    return (1,) * len(table.players)


def by_dice(dice):
    """Results of every kind: wins, equal places, and now and then a match that is abandoned."""

    def places(table):
        if dice.random() < 0.03:
            return None
        return tuple(dice.randrange(3 * len(table.players)) for _ in table.players)

    return places


def finish(competition, tables, places):
    return add(competition, *(t if t.over else replace(t, places=places(t), over=True) for t in tables))


def play_stage(competition, places=better_seed_wins, absent=()):
    competition = finish(competition, next_stage(competition, absent), places)
    return finish(competition, replays(competition), places)


def play_out(competition, places=better_seed_wins):
    while not is_complete(competition):
        before = competition.stage
        competition = play_stage(competition, places)
        assert competition.stage == before + 1
    return competition


def seated(tables):
    return sorted(player for table in tables for player in table.players)
