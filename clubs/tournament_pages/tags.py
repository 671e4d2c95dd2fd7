"""Template tags and filters for tournaments, available in every template."""

from dataclasses import dataclass
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.crests import crest_of
from accounts.http import reader
from clubs.models import Entrant, Table, Tournament
from clubs.reading import lists
from clubs.reading.values import Result
from clubs.tournament_pages import words
from core.qr import qr_svg
from core.urls import url_of
from games.reading.values import SeenMatch
from games.rules import GAMES
from games.web.tags import kind_mark

register = template.Library()
register.filter("points", words.points)
register.filter("outcome_label", words.outcome_label)
register.filter("why_placed", words.why_placed)
register.simple_tag(words.stage_name)
register.simple_tag(kind_mark, name="entrant_kind")


@dataclass(frozen=True, slots=True)
class Belonging:
    """The tournament and the stage of a match."""

    tournament: Tournament
    stage_name: str
    # Whether the tournament took this match's result before its end, or was cancelled.
    plays_on_outside: bool


@register.simple_tag(takes_context=True)
def tournament_of(context: template.Context, match: SeenMatch) -> Belonging | None:
    """A match that is in no tournament costs no query."""
    table = lists.table_of(match, reader(context["request"])) if match.tournament_id else None
    if table is None:
        return None
    is_settled = bool(table.rule) or table.tournament.has_ended
    name = words.stage_name(table.tournament, table.stage)
    return Belonging(table.tournament, name, plays_on_outside=is_settled and not match.ended_at)


@register.simple_tag
def result_mark(result: Result, tournament: Tournament | None = None) -> str:
    """With its tournament, the mark is a link to the match."""
    label, css = words.outcome_label(result), _shade_of(result)
    if not result.is_over:
        label = format_html('<span class="unseen">{}</span>', _("Playing"))
    if tournament and result.has_match:
        address = url_of("tournament_table", tournament.pk, result.table_id)
        return format_html('<a class="mark {}" href="{}">{}</a>', css, address, label)
    return format_html('<span class="mark {}">{}</span>', css, label)


def _shade_of(result: Result) -> str:
    if not result.is_over:
        return "pending"
    if result.points == 1:
        return "won"
    return "middling" if result.points and 2 * result.points >= 1 else ""


@register.simple_tag(takes_context=True)
def tournament_qr_code(context: template.Context, tournament: Tournament) -> str:
    address = context["address_to_share"]() + tournament.get_absolute_url()
    return qr_svg(address, _("QR code of the link to this tournament"))


@register.filter
def in_brief(tournament: Tournament) -> str:
    """For a link's preview."""
    values = {"game": GAMES[tournament.game], "day": day(tournament.ended_at or tournament.ends_by)}
    if tournament.has_ended:
        return _("A tournament of %(game)s that ended on %(day)s.") % values
    return _("A tournament of %(game)s that is over by %(day)s.") % values


@register.filter
def rule_label(rule: str) -> str:
    return str(Table.Rule(rule).label)


@register.filter
def leaving_label(because: str) -> str:
    return str(Entrant.Leaving(because).label)


@register.filter
def crest_colour(name: str) -> int:
    return crest_of(name).colour


@register.filter
def day(at: datetime) -> str:
    """In the reader's zone: "Monday 4 January 2027"."""
    return format_date(timezone.localtime(at), pgettext("date format", "l j F Y"))
