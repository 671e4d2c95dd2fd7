"""Setting up and playing tournaments through the services."""

from accounts.models import User
from clubs import competition
from clubs.models import Table, Tournament, competition_of
from clubs.tournaments import creating, entries, job, organising
from clubs.tournaments.plans import Settings
from games.reading.series import game_of
from games.terms import DAY, Terms
from notifications.models import Notice
from notifications.telling import tell
from tests.support.series import win


def people(count):
    return User.objects.bulk_create(User(username=f"p{number}") for number in range(1, count + 1))


def settings_for(terms=None, **settings):
    terms = Terms(**{"game": "outpost", "turn_seconds": DAY, **(terms or {})})
    return Settings(**{"name": "Winter league", "format": "swiss", "terms": terms, **settings})


def set_up(organiser, *players, club=None, **settings):
    """An open tournament that these players have joined, in this order."""
    tournament = creating.create(organiser=organiser, settings=settings_for(**settings), club=club)
    for player in players:
        entries.join(tournament_id=tournament.pk, user=player)
    return run(tournament)


def begin(organiser, *players, **settings):
    tournament = set_up(organiser, *players, **settings)
    organising.start(tournament_id=tournament.pk, user=organiser)
    return run(tournament)


def run(tournament):
    """The job has its turn. Returns the tournament as it then is."""
    job.move_due_tournaments()
    return Tournament.objects.get(pk=tournament.pk)


def run_at(clock, at, tournament):
    clock.set(at)
    return run(tournament)


def entrant(tournament, user):
    return tournament.entrants.get(user=user)


def table_of(tournament, user):
    """The player's latest table."""
    number = entrant(tournament, user).number
    return [table for table in tournament.tables.all() if number in table.players][-1]


def game_at(tournament, user):
    return game_of(table_of(tournament, user).match_id)


def seated(tournament, stage):
    """The names at each table of a stage."""
    names = {one.number: one.name for one in tournament.entrants.all()}
    return [[names[number] for number in table.players] for table in tournament.tables.filter(stage=stage)]


def play_stage(tournament):
    """At each running table, whoever joined the tournament first wins."""
    for table in Table.objects.filter(tournament=tournament, rule=""):
        if not (game := game_of(table.match_id)).has_ended:
            win(game, tournament.entrants.get(number=min(table.players)).user)
    return run(tournament)


def play_out(tournament):
    for _ in range(tournament.stage_count - tournament.stage + 1):
        tournament = play_stage(tournament)
    return tournament


def points(tournament):
    entrants = {one.number: one for one in tournament.entrants.all()}
    rows = competition.standings(competition_of(tournament, entrants.values(), tournament.tables.all()))
    return {entrants[row.player].name: row.points for row in rows}


def winners(tournament):
    return [one.name for one in tournament.entrants.filter(place=1)]


def acts(tournament):
    return list(tournament.log.values_list("act", flat=True))


def told(user, kind):
    """The texts of a player's current notices of one kind."""
    notices = Notice.objects.filter(user=user, kind=f"tournament_{kind}").current().order_by("pk")
    return [one.text for one in tell(list(notices), user)]
