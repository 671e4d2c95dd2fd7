"""A tournament as one reader may see it, in a number of queries that does not depend on its size."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from uuid import UUID

from accounts.models import User
from clubs import competition
from clubs.models import Entrant, Stage, Table, Tournament, competition_of
from clubs.reading import access
from clubs.reading.values import Meeting, Result, SeenEntrant, SeenStanding, SeenTable
from clubs.tournaments.holding import may_organise
from core.sentences import sentence


class SeenTournament:
    """`row` has the settings and the times, none of which is secret. The rest is worked out on demand."""

    def __init__(self, row: Tournament, reader: User | None) -> None:
        self.row, self.reader = row, reader
        # The tables are read first, so that each of their players is among the entrants.
        self._tables = list(row.tables.all())
        entrants = list(row.entrants.select_related("user"))
        self._catch_up(entrants)
        self.competition = competition_of(row, entrants, self._tables)
        self.entrants = {one.number: _see_entrant(one, reader) for one in entrants}
        self._winners = [one.number for one in entrants if one.place == 1]
        self.own_entry = next((one for one in entrants if reader and one.user_id == reader.pk), None)

    def _catch_up(self, entrants: list[Entrant]) -> None:
        """If the tournament started between two of the queries, its row is read again."""
        if not self.row.stage and (self._tables or any(one.seed for one in entrants)):
            self.row.refresh_from_db()

    @property
    def you(self) -> SeenEntrant | None:
        return self.entrants[self.own_entry.number] if self.own_entry else None

    @cached_property
    def playing(self) -> list[SeenEntrant]:
        """Those who have not left: in the order of joining, and after the start by seed."""
        return [self.entrants[number] for number in self.competition.active]

    @cached_property
    def standings(self) -> list[SeenStanding]:
        """Best first. Before the start, everyone shares the first place."""
        return [
            SeenStanding(
                entrant=self.entrants[row.player],
                place=row.place,
                points=row.points,
                tiebreak=row.tiebreak,
                played=row.played,
                separated=row.separated,
                is_struck=row.struck,
                rivals=self._meetings(row.rivals),
                between=self._meetings(row.between),
            )
            for row in _standings(self.competition)
        ]

    @property
    def own_standing(self) -> SeenStanding | None:
        return next((row for row in self.standings if row.entrant.is_you), None)

    @property
    def winners(self) -> list[SeenEntrant]:
        """There are none until it has finished, or if no match had a result."""
        return [self.entrants[number] for number in self._winners]

    @cached_property
    def tables(self) -> list[SeenTable]:
        """By stage and number."""
        return [self._see_table(table) for table in self._tables]

    @cached_property
    def results(self) -> dict[int, list[Result]]:
        """Each entrant's results by stage, under their number."""
        results = defaultdict(list)
        for table in self.tables:
            for result in table.results:
                results[result.entrant.number].append(result)
        return results

    @cached_property
    def stages(self) -> dict[int, Stage]:
        """Those that have begun, by number."""
        return {stage.number: stage for stage in self.row.stages.all()}

    @cached_property
    def is_organised_by_you(self) -> bool:
        return may_organise(self.row, self.reader)

    def _meetings(self, parts: Iterable[competition.Part]) -> list[Meeting]:
        return [Meeting(part.stage, self.entrants[part.rival], part.value) for part in parts]

    def _see_table(self, table: Table) -> SeenTable:
        value = table.value
        results = [
            Result(
                entrant=self.entrants[player],
                stage=table.stage,
                table_size=len(value.players),
                is_over=value.over,
                place=value.place(player),
                points=value.points(player),
                table_id=table.pk,
                has_match=table.match_id is not None,
            )
            for player in value.players
        ]
        return SeenTable(
            id=table.pk,
            stage=table.stage,
            number=table.number,
            results=results,
            rule=table.rule,
            figures=table.figures,
            match_id=table.match_id,
            is_replay=table.is_replay,
        )


def read(tournament_id: UUID, reader: User | None) -> SeenTournament:
    """Raises `NotFound` if there is none that this reader may see."""
    return SeenTournament(access.find(tournament_id, reader), reader)


@lru_cache(maxsize=16)
def _standings(field: competition.Competition) -> list[competition.Standing]:
    """Each result redraws every open page of its tournament, and they all have the same standings."""
    return competition.standings(field)


def _see_entrant(entrant: Entrant, reader: User | None) -> SeenEntrant:
    user = entrant.user
    return SeenEntrant(
        number=entrant.number,
        called=user.username if user else sentence("Former player"),
        is_you=user is not None and user == reader,
        user_id=entrant.user_id,
        kind=user.kind if user else User.Kind.PERSON,
        seed=entrant.seed,
        left_because=entrant.left_because,
    )
