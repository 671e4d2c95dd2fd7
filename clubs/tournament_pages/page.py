"""A tournament's live page, on a phone, a desktop or the big screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.http import reader
from clubs import competition, spreadsheet
from clubs.models import Tournament
from clubs.reading import access, lists, log, play, seen
from clubs.reading.seen import SeenTournament
from clubs.refusals import no_such_table
from clubs.tournament_pages import next_step, panels, stamps, words
from clubs.tournament_pages.view import View
from clubs.tournaments import wording
from core import regions
from core.http import number_in
from core.regions import Region, Stamp, Watch
from core.urls import url_of
from games.models import Match
from games.reading.access import require_access
from games.rules import rules_for
from games.rules.base import AnyRules
from games.terms import Terms
from games.web.boards import BOARDS

ANNOUNCEMENTS_SHOWN = 3
# What fits on a television.
SCREEN_STANDINGS, SCREEN_TABLES = 12, 6


@dataclass(frozen=True, slots=True)
class Setting:
    """It stands in for a match in the templates that word a match's terms."""

    rules: AnyRules
    terms: Terms


def show(request: HttpRequest, tournament_id: UUID, name: str = "overview", entrant: int = 0) -> HttpResponse:
    stage, page, tables = (number_in(request.GET, field) for field in ("stage", "page", "tables"))
    view = View(tournament_id, name, stage, page or 1, tables or 1, entrant)
    return render(request, "tournaments/page.html", PAGE.context(request, view.key))


def show_screen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    context = SCREEN.context(request, View(tournament_id, "screen").key)
    return render(request, "tournaments/screen.html", context)


def go_to_table(request: HttpRequest, tournament_id: UUID, table_id: int) -> HttpResponse:
    """Leads to the table's match, or the latest game of its series."""
    user = reader(request)
    first_id = lists.match_at(access.find(tournament_id, user), table_id)
    if first_id is None:
        raise no_such_table()
    match_id = play.latest_game_ids([first_id])[first_id]
    require_access(match_id, user)
    return redirect(Match.objects.get(pk=match_id))


def download(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return spreadsheet.standings_file(seen.read(tournament_id, reader(request)))


def _read_page(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    view = View.of_key(key)
    tournament = seen.read(view.tournament_id, reader(request))
    context = _frame(tournament, view) | next_step.context(tournament) | {"tabs": _tabs(tournament)}
    return context | PANELS[view.name](tournament, view)


def _read_screen(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    """Whoever is signed in only opens a private club's tournament. It is drawn as a stranger would see it."""
    view = View.of_key(key)
    tournament = SeenTournament(access.find(view.tournament_id, reader(request)), None)
    row = tournament.row
    context = _frame(tournament, view) | {"is_screen": True}
    context |= panels.standings(tournament, view, size=SCREEN_STANDINGS)
    context |= panels.tables(
        tournament, view, size=SCREEN_TABLES if row.terms.seats <= 4 else SCREEN_TABLES // 2
    )
    return context | {"announcements": log.announcements(tournament)[:1]}


def _frame(tournament: SeenTournament, view: View) -> dict[str, Any]:
    row = tournament.row
    return {
        "tournament": tournament,
        "row": row,
        "view": view,
        "setting": Setting(rules_for(row.game), row.terms),
        "voyage": panels.voyage(tournament, view),
        "shown_stage": panels.shown_stage(tournament, view),
        "current_stage": tournament.stages.get(row.stage),
        "unfinished_tables": sum(not table.over for table in tournament.competition.tables),
        "verdict": words.verdict(tournament) if row.status == Tournament.Status.FINISHED else "",
    }


def _overview(tournament: SeenTournament, view: View) -> dict[str, Any]:
    row, board = tournament.row, BOARDS[tournament.row.game]
    ending = log.cancellation(tournament)
    context = {
        "options": board.describe_options(board.rules.options.load(row.terms.options)),
        "announcements": log.announcements(tournament)[:ANNOUNCEMENTS_SHOWN],
        "may_withdraw": tournament.own_entry and tournament.own_entry.is_in and not row.has_ended,
        "why_cancelled": wording.describe(ending) if ending else "",
    }
    return context | panels.standings(tournament, view) | panels.tables(tournament, view)


def _tabs(tournament: SeenTournament) -> list[tuple[str, str, str]]:
    """Each has the name of its view, its label and its address."""
    row = tournament.row
    labels = {"overview": _("Overview")}
    if row.stage and row.league_stages:
        labels["cross_table"] = _("Cross table")
    if row.stage > row.league_stages and competition.bracket(tournament.competition):
        labels["bracket"] = _("Bracket")
    if log.may_read(tournament):
        labels["log"] = _("Log")
    tabs = [(name, label, View(row.pk, name).address) for name, label in labels.items()]
    if tournament.is_organised_by_you:
        tabs.append(("organise", _("Organise"), url_of("organise", row.pk)))
    return tabs


def _groups(watch: Watch) -> list[str]:
    """Moves at other tables send no hint here. They show at the sockets' next comparison of stamps."""
    return [Tournament(pk=View.of_key(watch.key).tournament_id).live_group, *regions.own_groups(watch)]


def _unchanging(watches: Sequence[Watch]) -> list[Stamp]:
    return [("here",)] * len(watches)


PANELS = {
    "overview": _overview,
    "cross_table": panels.cross_table,
    "bracket": panels.bracket,
    "log": panels.log_entries,
    "record": panels.record,
}
PAGE = regions.register(
    Region("tournament", "tournaments/_tournament.html", _groups, stamps.page_stamps, _read_page, patience=1)
)
SCREEN = regions.register(
    Region("league-screen", "tournaments/_screen.html", _groups, stamps.page_stamps, _read_screen, patience=1)
)
# This region is empty. Whoever has it in sight is at the tournament's place, which checks them in.
ATTENDING = regions.register(
    Region(
        "attending",
        "tournaments/_attending.html",
        lambda watch: [],
        _unchanging,
        lambda request, key, stamp: {},
        is_a_place=True,
    )
)
