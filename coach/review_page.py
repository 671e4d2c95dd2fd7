"""The page of a match's review, and the button that asks for one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from heapq import nlargest
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import guests
from accounts.crests import crest_of
from accounts.http import asker, reader
from coach import reviews
from coach.analysis import SHOWN
from coach.findings import Grade
from coach.models import Review
from coach.reports import Moment, Report
from core import regions
from core.charts import Series, line_chart
from core.regions import Region, Stamp, Watch
from games.bots import BOTS
from games.reading import access, seen
from games.reading.replay import Replay
from games.reading.values import SeenMatch


def show_review(request: HttpRequest, code: str) -> HttpResponse:
    key = f"{access.by_code(request, code)} {request.GET.get('seat', '')[:3]}"
    region = replace(REVIEW, read=partial(_read_review, asker=asker(request, reader(request))))
    return render(request, "coach/review.html", region.context(request, key))


def _match_id(key: str) -> UUID:
    """A review's key is its match's id and the seat that was chosen, if any."""
    return UUID(key.partition(" ")[0])


def _review_stamps(watches: Sequence[Watch]) -> list[Stamp]:
    asked = Review.objects.filter(match__in=[_match_id(watch.key) for watch in watches])
    percents = dict(asked.values_list("match", "percent"))
    return [(percents.get(_match_id(watch.key)),) for watch in watches]


def _read_review(request: HttpRequest, key: str, stamp: Stamp, asker: object = None) -> dict[str, Any]:
    """`asker` is charged for going through a long match. A live update of an open page has none."""
    match = seen.read(_match_id(key), reader(request))
    access.require_still_open(match.id, match.club, reader(request))
    progress = reviews.progress(match)
    context: dict[str, Any] = {"match": match, "progress": progress}
    if progress and progress.report:
        context |= _report_context(match, progress.report, key.partition(" ")[2] or str(match.viewer.seat))
        # The pictures come from the log, since the oldest stored reviews hold only words.
        context["replay"] = Replay.of_match(match.id, None, asker=asker)
    return context


REVIEW = regions.register(
    Region(
        "review",
        "coach/_review.html",
        lambda watch: [reviews.group(_match_id(watch.key))],
        _review_stamps,
        _read_review,
    )
)


@guests.open_to_visitors
def ask_for_review(request: HttpRequest, code: str) -> HttpResponse:
    match = seen.read(access.by_code(request, code), reader(request))
    if not reviews.progress(match):  # A visitor need not become a guest just to read one.
        with guests.playing(request) as user:
            reviews.ask(match=match, user=user)
    return redirect("review", code)


def _report_context(match: SeenMatch, report: Report, chosen: str) -> dict[str, Any]:
    """`chosen` is the number of the seat whose decisions are shown. Any other text shows everyone's."""
    seat = next((seat for seat in match.seats if str(seat.number) == chosen), None)
    seat_reports = [report.seats[seat.number]] if seat else report.seats
    moments = sorted(
        (moment for each in seat_reports for moment in each.moments), key=lambda moment: -moment.cost
    )
    highlights = [moment for each in seat_reports for moment in each.highlights]
    shown = [*_largest(highlights, "good"), *moments[:SHOWN], *_largest(highlights, "unlucky")]
    series = [
        Series(crest_of(s.name).initials, s.number, [100 * row[s.number] for row in report.chances])
        for s in match.seats
    ]
    # The last point of a match that was cut short shows the resignation or the forfeit, and no round.
    last = pgettext("the end of a match", "End") if match.was_cut_short else match.round_label(match.round)
    return {
        "chosen": seat,
        "levels": list(BOTS[match.rules.game]),
        "chart": line_chart(
            series,
            description=_("Each player’s chance to win, in percent"),
            first=pgettext("the beginning of a match", "Start"),
            last=last,
            from_zero=True,
        ),
        "seat_reports": list(zip(match.seats, report.seats, strict=True)),
        "marks": [(one, report.seats[one.number].marks) for one in ([seat] if seat else match.seats)],
        "grades": ("good", "sound", "unlucky", "mistake"),
        "is_graded": any(each.marks for each in seat_reports),
        "found_mistakes": bool(moments),
        "moments": [(match.seats[moment.seat], moment) for moment in shown],
    }


def _largest(highlights: Sequence[Moment], grade: Grade) -> list[Moment]:
    """The one of this grade with the largest swing, or none."""
    return nlargest(1, (each for each in highlights if each.grade == grade), key=lambda each: each.swing)
