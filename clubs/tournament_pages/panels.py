"""What each panel of a tournament's page shows. Long lists come a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from clubs import competition
from clubs.reading import charts, log, play
from clubs.reading.seen import SeenTournament
from clubs.reading.values import Result, SeenStanding
from clubs.refusals import no_such_entrant
from clubs.tournament_pages import words
from clubs.tournament_pages.view import ENTRIES_A_PAGE, STANDINGS_A_PAGE, TABLES_A_PAGE, View, pages_of
from clubs.tournaments import wording

FORM_LENGTH = 5
MOST_ISLETS = 7
# The number of each islet's ground in css/island.css, and its scenery in art/scenery.svg.
ISLETS = ((7, "valley"), (5, "dunes"), (6, "mesa"), (4, "marsh"), (0, "ridge"), (9, "crater"), (8, "ford"))


@dataclass(frozen=True, slots=True)
class Stop:
    """A stage, as an islet of the voyage."""

    number: int
    name: str
    terrain: int
    scenery: str
    is_reached: bool
    is_current: bool
    # How the reader did there.
    result: Result | None


@dataclass(frozen=True, slots=True)
class Line:
    """A row of the standings."""

    standing: SeenStanding
    # The latest results, oldest first.
    form: Sequence[Result]
    goes_through: bool
    is_last_through: bool


def shown_stage(tournament: SeenTournament, view: View) -> int:
    return min(view.stage or tournament.row.stage, tournament.row.stage)


def voyage(tournament: SeenTournament, view: View) -> list[Stop]:
    """The stages around the one that is shown."""
    row = tournament.row
    last = row.stage if row.has_ended else row.stage_count
    first = max(1, min(shown_stage(tournament, view) - MOST_ISLETS // 2, last - MOST_ISLETS + 1))
    own = tournament.results[tournament.you.number] if tournament.you and not row.all_at_once else []
    results = {result.stage: result for result in own}
    return [
        Stop(
            number,
            words.stage_name(row, number),
            *ISLETS[(number - 1) % len(ISLETS)],
            is_reached=number <= row.stage,
            is_current=number == row.stage and not row.has_ended,
            result=results.get(number),
        )
        for number in range(first, last + 1)[:MOST_ISLETS]
    ]


def standings(tournament: SeenTournament, view: View, *, size: int = STANDINGS_A_PAGE) -> dict[str, Any]:
    """Before the start, these are the entrants. Afterwards the reader's own row is on every page."""
    row = tournament.row
    if not row.stage:
        pages = pages_of(view, "page", size=2 * size, count=len(tournament.playing), anchor="standings")
        return {"entrants": tournament.playing[pages.rows], "standings_pages": pages}
    everyone = tournament.standings
    pages = pages_of(view, "page", size=size, count=len(everyone), anchor="standings")
    on_page = {one.entrant.number for one in everyone[pages.rows]}
    is_final_ahead = row.final and row.stage <= row.league_stages and not row.has_ended
    through = competition.finalists(tournament.competition) if is_final_ahead else []
    lines = [
        Line(
            one,
            _form(tournament, one),
            goes_through=one.entrant.number in through,
            is_last_through=one.entrant.number in through[-1:],
        )
        for one in everyone
        if one.entrant.number in on_page or one.entrant.is_you
    ]
    return {"lines": lines, "standings_pages": pages}


def _form(tournament: SeenTournament, standing: SeenStanding) -> list[Result]:
    """A final adds no points, so its results are left out where points are shown."""
    last = tournament.row.league_stages or tournament.row.stage
    return [one for one in tournament.results[standing.entrant.number] if one.stage <= last][-FORM_LENGTH:]


def tables(tournament: SeenTournament, view: View, *, size: int = TABLES_A_PAGE) -> dict[str, Any]:
    number = shown_stage(tournament, view)
    of_stage = [table for table in tournament.tables if table.stage == number]
    # Pages go by the tables' numbers, as the stamps do, so a replay stays beside its first match.
    count = max((table.number for table in of_stage), default=0)
    pages = pages_of(view, "tables", size=size, count=count, anchor="tables")
    numbers = range(1, count + 1)[pages.rows]
    return {
        "stage": tournament.stages.get(number),
        "shown_stage_name": words.stage_name(tournament.row, number),
        "tables": play.at_tables([table for table in of_stage if table.number in numbers]),
        "tables_pages": pages,
    }


def cross_table(tournament: SeenTournament, view: View) -> dict[str, Any]:
    count = len(tournament.standings)
    pages = pages_of(view, "page", size=STANDINGS_A_PAGE, count=count, anchor="cross-table")
    return {
        "columns": charts.cross_columns(tournament),
        "cross_rows": charts.cross_table(tournament, pages.rows),
        "standings_pages": pages,
    }


def bracket(tournament: SeenTournament, view: View) -> dict[str, Any]:
    stages = charts.bracket(tournament)
    return {"bracket": [(words.stage_name(tournament.row, ties[0].stage), ties) for ties in stages]}


def log_entries(tournament: SeenTournament, view: View) -> dict[str, Any]:
    entries = log.entries(tournament)
    pages = pages_of(view, "page", size=ENTRIES_A_PAGE, count=entries.count(), anchor="log")
    return {"entries": [(one, wording.describe(one)) for one in entries[pages.rows]], "log_pages": pages}


def record(tournament: SeenTournament, view: View) -> dict[str, Any]:
    standing = next((one for one in tournament.standings if one.entrant.number == view.entrant), None)
    if standing is None:
        raise no_such_entrant()
    ids = {result.table_id for result in tournament.results[view.entrant]}
    return {
        "standing": standing,
        "tables": play.at_tables([one for one in tournament.tables if one.id in ids]),
    }
