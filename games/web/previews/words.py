"""The words of a link's preview. They are the same whoever asks, but for their language."""

from dataclasses import dataclass, replace

from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.regions import digest
from core.translation import some_of
from core.urls import url_of
from games.models import Status
from games.narration import series
from games.reading.values import SeenMatch
from games.web.boards import BOARDS
from games.web.previews.serving import in_this_language


@dataclass(frozen=True, slots=True)
class Preview:
    title: str
    description: str
    # The picture's path on this site.
    picture: str


def site_picture() -> str:
    return static("art/previews/site.png")


def is_shown(match: SeenMatch) -> bool:
    """A match that was voided, or a room that was closed, has nothing to show."""
    return not match.terms.private and match.status != Status.CANCELLED


def of_site() -> Preview:
    return Preview(
        _("Outpost: two strategy games, live or over days"),
        _("Play Outpost and Outpost 18 with friends or bots, live or over days."),
        site_picture(),
    )


def of_match(match: SeenMatch, *, is_replay: bool = False, summary: str = "") -> Preview:
    if not is_shown(match):
        return of_site()
    match = replace(match, seats=tuple(replace(seat, is_you=False) for seat in match.seats))
    values = {"game": match.rules.name, "names": some_of([seat.name for seat in match.seats])}
    tagline = BOARDS[match.rules.game].tagline
    if is_replay:
        title, description = _("%(game)s replay: %(names)s") % values, summary
    elif match.status == Status.OPEN:
        title, description = headline(match), f"{seats_taken(match)} {tagline}"
    elif match.result:
        title, description = _("%(game)s with %(names)s") % values, f"{outcome(match)} · {aftermath(match)}"
    else:
        title, description = _("%(game)s with %(names)s") % values, str(tagline)
    # Chat programs keep a picture by its address, so the address changes whenever the picture would.
    drawn_from = [match.status, match.rules.game, match.terms.seats, title, [s.name for s in match.seats]]
    picture = f"{url_of('preview', match.code)}?v={digest(drawn_from)}"
    return Preview(title, description, in_this_language(picture))


def headline(match: SeenMatch) -> str:
    if match.status == Status.OPEN and match.host:
        return _("Play %(game)s with %(name)s") % {"game": match.rules.name, "name": match.host.name}
    if match.result:
        return outcome(match)
    return _("Abandoned") if match.ended_at else _("Being played now")


def aftermath(match: SeenMatch) -> str:
    """What there is to add to a finished match's outcome. The reader must be a spectator."""
    return series.standing(match) if match.series else match.how_it_ended


def seats_taken(match: SeenMatch) -> str:
    text = ngettext(
        "%(taken)s of %(count)s seat is taken.", "%(taken)s of %(count)s seats are taken.", match.terms.seats
    )
    return text % {"taken": len(match.seats), "count": match.terms.seats}


def outcome(match: SeenMatch) -> str:
    """How a finished match ended, for someone who did not play in it."""
    winners = some_of([seat.name for seat in match.winners])
    if match.is_draw:
        return _("A draw")
    if len(match.winners) > 1:
        return _("%(names)s share the win") % {"names": winners}
    return _("%(name)s won") % {"name": winners}
