"""Browsing, watching, downloading and uploading replays."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.http import SignedInRequest, asker, reader
from core import limits
from core.direction import isolated
from core.http import in_english, is_from_script, number_in
from core.paging import paginate
from core.refusals import Illegal, Refusal
from core.translation import listing, translate
from games.narration import NARRATORS
from games.narration.stories import story_of
from games.reading import access, lists, seen
from games.reading.export import export
from games.reading.replay import Replay
from games.reading.values import SeenMatch
from games.rules import record
from games.rules.base import EVERYTHING, SPECTATOR, Viewer
from games.services import uploads
from games.web.boards import BOARDS
from games.web.boards.base import Scene
from games.web.forms import ReplayFilterForm
from games.web.result import chart_of


def browse(request: HttpRequest) -> HttpResponse:
    user, form = reader(request), ReplayFilterForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        page = paginate(request, lists.finished_ids(user, **form.cleaned_data))
        context |= {"page": page, "matches": seen.read_many(page.items, user)}
    return render(request, "games/replays.html", context)


@never_cache
def watch(request: HttpRequest, code: str) -> HttpResponse:
    match_id = access.by_code(request, code)
    return _draw(request, Replay.of_match(match_id, reader(request), asker=_asker(request)))


def watch_upload(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    replay = Replay.of_upload(upload_id, asker=_asker(request))
    # A file's names may be in any script, and they go into many sentences.
    seats = tuple(replace(seat, called=isolated(seat.name)) for seat in replay.match.seats)
    return _draw(request, replace(replay, match=replace(replay.match, seats=seats)), is_upload=True)


@in_english
def download(request: HttpRequest, code: str) -> HttpResponse:
    match_id = access.by_code(request, code)
    limits.spend_on_reading(_asker(request), moves=seen.read(match_id, None).steps)
    exported = export(match_id)
    name = f"{exported.game}-{access.normal_code(code)}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(record.write(exported), content_type="application/json", headers=headers)


@login_required
def upload(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/upload.html")
    try:
        if not (files := request.FILES.getlist("file")):
            raise Illegal("Choose a file first.", code="no_file")
        kept = uploads.keep(user=request.user, data=files[0].read(record.MAX_BYTES + 1))
    except Refusal as refusal:
        return render(request, "games/upload.html", {"problem": translate(refusal)}, status=refusal.status)
    return redirect("watch_upload", kept.id)


def _asker(request: HttpRequest) -> object:
    return asker(request, reader(request))


def _draw(request: HttpRequest, replay: Replay, **extra: Any) -> HttpResponse:
    whole, board = replay.match, BOARDS[replay.match.rules.game]
    step = min(number_in(request.GET, "step"), replay.length)
    viewers = {_key(viewer): viewer for viewer in replay.viewers}
    eyes = request.GET.get("eyes", "")
    eyes = eyes if eyes in viewers else next(iter(viewers))
    moment = replay.at(step, viewers[eyes])
    moves, rounds = replay.moves(moment), replay.rounds(step)
    end = replay.at(replay.length, SPECTATOR)
    story, round_ends = story_of(end, replay.course()), replay.round_ends
    points = story.turning_points
    narrator = NARRATORS[board.game]
    context = {
        "match": moment,
        "whole": whole,
        "summary": _summary(end),
        "frame": "games/_replay_frame.html",
        "board": board.draw(Scene(moment, rounds, moves, is_replay=True)),
        "board_template": board.template("board"),
        "step": step,
        "length": replay.length,
        # A move that closes a round leaves the match in the next one, but the step shows that move.
        "round_shown": moves[-1].round if moves else moment.round,
        "round_ends": round_ends,
        "jumps": _jumps(step, round_ends, has_turns=whole.rules.round_name == "turn"),
        "eyes": eyes,
        "link_to_step": f"{request.path}?step={step}&eyes={eyes}",
        "levels": board.levels,
        "all_eyes": {key: _label(viewer, whole) for key, viewer in viewers.items()},
        "narration": narrator.narrate(moves[-1], moment.seats) if moves else [_("The match begins.")],
        "decisive": story.turning_point,
        "turning_points": [(point, round(100 * point.step / replay.length, 1)) for point in points],
        "turning_point_here": next((point for point in points if point.step == step), None),
        "chart": chart_of(story, points, marked_round=story.course.standings[0].round + len(rounds)),
        **extra,
    }
    return render(request, "games/_replay.html" if is_from_script(request) else "games/replay.html", context)


def _jumps(step: int, round_ends: list[int], *, has_turns: bool) -> list[tuple[str, int, str]]:
    """Each button's name, the step that it leads to, and its label. js/replay.js knows the same names."""
    last = round_ends[-1]
    round_before = max((end for end in round_ends if end < step), default=0)
    round_after = min((end for end in round_ends if end > step), default=last)
    return [
        ("first", 0, _("First step")),
        ("last", last, _("Last step")),
        ("previous-round", round_before, _("Previous turn") if has_turns else _("Previous round")),
        ("previous", max(0, step - 1), _("Previous step")),
        ("next", min(last, step + 1), _("Next step")),
        ("next-round", round_after, _("Next turn") if has_turns else _("Next round")),
    ]


def _key(viewer: Viewer) -> str:
    return "all" if viewer.sees_all else "public" if viewer.seat is None else str(viewer.seat)


def _label(viewer: Viewer, match: SeenMatch) -> str:
    if viewer.seat is not None:
        return _("What %(name)s knew") % {"name": match.seats[viewer.seat].name}
    return _("Everything") if viewer == EVERYTHING else _("What spectators saw")


def _summary(end: SeenMatch) -> str:
    has_turns = end.rules.round_name == "turn"
    if end.result and end.is_draw:
        summary = _("Drawn in turn %(number)s.") if has_turns else _("Drawn in round %(number)s.")
    elif end.result and has_turns:
        summary = _("Won by %(names)s in turn %(number)s.")
    elif end.result:
        summary = _("Won by %(names)s in round %(number)s.")
    elif end.ended_at:
        summary = _("Abandoned in turn %(number)s.") if has_turns else _("Abandoned in round %(number)s.")
    elif has_turns:
        summary = _("Being played, in turn %(number)s.")
    else:
        summary = _("Being played, in round %(number)s.")
    summary %= {"names": listing([seat.name for seat in end.winners]), "number": end.round}
    return f"{summary} {end.how_it_ended}".strip()
