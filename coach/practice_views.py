"""Starting a practice match: from a step of a replay, or as a lesson."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import guests
from accounts.http import asker, reader
from coach.lessons import LESSONS
from core.http import number_in
from games.reading import access
from games.reading.replay import Replay
from games.services import practice


@guests.open_to_visitors
def play_on(request: HttpRequest, code: str = "", upload_id: UUID | None = None) -> HttpResponse:
    who = asker(request, reader(request))
    if upload_id:
        replay = Replay.of_upload(upload_id, asker=who)
    else:
        replay = Replay.of_match(access.by_code(request, code), None, asker=who)
    origin = replay.position(number_in(request.POST, "step"))
    with guests.playing(request) as user:
        match = practice.start(
            user=user,
            rules=replay.match.rules,
            options=replay.match.terms.options,
            origin=origin,
            seat=number_in(request.POST, "seat"),
            level=request.POST.get("level", "captain"),
        )
    return redirect(match)


@guests.open_to_visitors
def start_lesson(request: HttpRequest, game: str) -> HttpResponse:
    if game not in LESSONS:
        raise Http404
    lesson = LESSONS[game]
    rules = lesson.rules
    with guests.playing(request) as user:
        match = practice.start(
            user=user,
            rules=rules,
            options=lesson.options,
            origin=rules.states.dump(lesson.position),
            seat=0,
            level=lesson.rival,
            is_lesson=True,
        )
    return redirect(match)
