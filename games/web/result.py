"""What the result screen and the replay show of a match as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import template
from django.utils.translation import pgettext

from accounts.crests import crest_of
from core.charts import Chart, Series, line_chart
from games.narration import NARRATORS
from games.narration.stories import story_of
from games.narration.stories.base import Story, TurningPoint
from games.reading import course
from games.reading.values import SeenMatch, SeenSeat

register = template.Library()


@dataclass(frozen=True, slots=True)
class Summary:
    story: Story
    # A match in which no round was played out has nothing to chart.
    chart: Chart | None


@register.simple_tag
def summary_of(match: SeenMatch) -> Summary:
    story = story_of(match, course.read(match))
    if len(story.course.standings) == 1:
        return Summary(story, None)
    points = [story.turning_point] if story.turning_point else []
    return Summary(story, chart_of(story, points, marked_round=points[0].round if points else None))


@register.filter
def finish_of(story: Story, seat: SeenSeat) -> str:
    return story.finish_of(seat.number)


def chart_of(story: Story, points: Sequence[TurningPoint], *, marked_round: int | None) -> Chart:
    """Every seat's score after each round, with a diamond for each of the points."""
    match, standings = story.match, story.course.standings

    def position(round_number: int) -> int:
        """A round that was never played out is shown at the end of the one before."""
        return min(round_number, standings[-1].round) - standings[0].round

    series = [
        Series(
            label=crest_of(seat.name).initials,
            colour=seat.number,
            values=[standing.scores[seat.number] for standing in standings],
            stands_out=story.winners == [seat.number],
        )
        for seat in match.seats
    ]
    return line_chart(
        series,
        description=NARRATORS[match.rules.game].score_name,
        first=pgettext("the beginning of a match", "Start"),
        last=match.round_label(standings[-1].round) if len(standings) > 1 else "",
        marked=None if marked_round is None else position(marked_round),
        flagged=[position(point.round) for point in points],
        from_zero=True,
    )
