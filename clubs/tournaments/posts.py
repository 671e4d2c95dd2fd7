"""What a club's channel is told of its tournaments. Each post is worded when it is sent."""

from collections.abc import Callable, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from clubs import channel, competition
from clubs.channel import Topic, Words
from clubs.models import LogEntry, Stage, Tournament, competition_of
from clubs.tournaments import wording
from core import times
from core.direction import isolated


def _of_a_stage(name: str, label: StrOrPromise, write: Callable[[Stage], Sequence[str]]) -> Topic:
    def word(subject: str) -> Words | None:
        stage = Stage.objects.select_related("tournament").filter(pk=subject).first()
        return _words(stage.tournament, write(stage)) if stage else None

    return channel.register(Topic(name, label, word))


def _words(tournament: Tournament, lines: Sequence[str]) -> Words:
    return Words(isolated(tournament.name), lines, tournament.get_absolute_url())


def _when(tournament: Tournament, at: datetime) -> str:
    """A channel has no time zone of its own, so it gets that of the schedule if there is one."""
    schedule = tournament.terms.schedule
    with timezone.override(schedule.zone if schedule else None):
        return times.instant(at)


def _tables(stage: Stage) -> list[str]:
    names = wording.names_in(stage.tournament)
    return [wording.table_line(table, names) for table in stage.tournament.tables.filter(stage=stage.number)]


def _pairings(stage: Stage) -> list[str]:
    values = {"stage": stage.number, "when": _when(stage.tournament, stage.ends_at)}
    return [_("Stage %(stage)s has begun, and ends by %(when)s.") % values, *_tables(stage)]


def _results(stage: Stage) -> list[str]:
    return [_("Stage %(stage)s is over.") % {"stage": stage.number}, *_tables(stage)]


def _standings(stage: Stage) -> list[str]:
    tournament = stage.tournament
    entrants = {one.number: one for one in tournament.entrants.select_related("user")}
    tables = tournament.tables.filter(stage__lte=stage.number)
    lines = [_("These are the standings after stage %(stage)s.") % {"stage": stage.number}]
    for row in competition.standings(competition_of(tournament, entrants.values(), tables)):
        points = number_format(f"{round(float(row.points), 2):g}")
        values = {"place": row.place, "name": entrants[row.player].name, "points": points}
        # Translators: This is a row of the standings.
        lines.append(_("%(place)s. %(name)s: %(points)s") % values)
    return lines


def _news(subject: str) -> Words | None:
    entry = LogEntry.objects.select_related("tournament", "actor", "player").filter(pk=subject).first()
    if entry is None:
        return None
    tournament, lines = entry.tournament, [wording.describe(entry)]
    if entry.act == LogEntry.Act.CREATED:
        values = {
            "start": _when(tournament, tournament.starts_at),
            "end": _when(tournament, tournament.ends_by),
        }
        lines.append(_("It starts on %(start)s, and ends by %(end)s.") % values)
    if entry.act == LogEntry.Act.FINISHED:
        lines.append(wording.winners(tournament))
    return _words(tournament, lines)


PAIRINGS = _of_a_stage("pairings", gettext_lazy("Pairings"), _pairings)
RESULTS = _of_a_stage("stage_results", gettext_lazy("Results"), _results)
STANDINGS = _of_a_stage("standings", gettext_lazy("Standings"), _standings)
NEWS = channel.register(Topic("tournament_news", gettext_lazy("Tournament news"), _news))


def post(tournament: Tournament, topic: Topic, subject: Stage | LogEntry) -> None:
    channel.post(tournament.club, topic, str(subject.pk))
