"""Outpost's board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from accounts.crests import crest_of
from core.charts import Chart, Series, line_chart
from core.sentences import sentence
from core.templating import intcomma
from core.translation import translate
from core.typed import WholeNumberField
from games.narration.outpost import round_summary
from games.narration.outpost_regions import region_name
from games.reading.history import SeenMove, SeenRound
from games.reading.values import SeenMatch, SeenSeat
from games.rules.outpost.battle import spread
from games.rules.outpost.values import ROUND_LIMITS, SOLDIERS, Allocate, Fought, Options, View
from games.web.boards.base import Board, Scene
from games.web.boards.outpost import pictures, rules_page
from games.web.boards.outpost.island import Island, Region, island_of, squad
from games.web.boards.outpost.orders import as_last_round, read_number
from games.web.boards.outpost.reveal import reveal

DEFAULTS = Options()


def _within(allowed: range, **options: Any) -> forms.IntegerField:
    hint = sentence("Give a whole number from %(least)s to %(most)s.", least=allowed[0], most=allowed[-1])
    problem = lazy(translate, str)(hint)
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), problem)
    return WholeNumberField(min_value=allowed[0], max_value=allowed[-1], error_messages=messages, **options)


class OptionsForm(forms.Form):
    soldiers = _within(SOLDIERS, label=gettext_lazy("Soldiers"), initial=DEFAULTS.soldiers)
    round_limit = _within(
        ROUND_LIMITS,
        label=gettext_lazy("Rounds"),
        initial=DEFAULTS.round_limit,
        required=False,
        help_text=gettext_lazy("Blank for no limit (unrated only)."),
    )
    all_in = forms.BooleanField(label=gettext_lazy("All in: every soldier must be sent"), required=False)


@dataclass(frozen=True, slots=True)
class Posting:
    """A region, with what the viewer has sent there."""

    region: Region
    soldiers: int
    typed: str
    squad: str
    # In a replay or a puzzle, everyone's orders that the viewer may see.
    forces: list[tuple[SeenSeat, int]]

    @property
    def field_name(self) -> str:
        """What a screen reader calls its field. A template would word this far more slowly."""
        values = {"region": self.region.name, "reward": self.region.label}
        if not self.forces:
            return _("Soldiers to %(region)s, %(reward)s") % values
        values["soldiers"] = intcomma(max(force for _seat, force in self.forces))
        return _("Soldiers to %(region)s, %(reward)s, against %(soldiers)s") % values

    @property
    def unopposed(self) -> str:
        if not self.soldiers or self.region.reward.refund or self.forces:
            return ""
        back = self.region.reward.applied_to(self.soldiers)
        return _("Unopposed: %(soldiers)s back") % {"soldiers": intcomma(back)}


class OutpostBoard(Board):
    game = "outpost"
    tagline = gettext_lazy("Split your army in secret. The largest force takes each region.")
    shows_moves = False
    options_form = OptionsForm

    def draw(self, scene: Scene) -> dict[str, Any]:
        match, seat = scene.match, scene.match.viewer.seat
        view: View = match.decision.preview.view if match.decision else match.view  # type: ignore[assignment]
        orders = (view.orders[seat] if seat is not None else None) or (0,) * len(view.regions)
        army = view.armies[seat] if seat is not None else 0
        typed = scene.typed.getlist("soldiers") if scene.typed else []
        # A replay shows the battles only at the step that fought them.
        fought = _last_fought(scene.moves[-1:] if scene.is_replay else scene.rounds[-2:])
        island = island_of(match.id, view.round, view.regions)
        return {
            "view": view,
            "island": island,
            "postings": _postings(match, island, view, army, orders, typed),
            "is_locked": seat is not None and view.locked[seat],
            "unplayed": ", ".join(typed) if _is_form_stale(scene) else "",
            "army": army,
            "sent": sum(orders),
            "home": army - sum(orders),
            "presets": _presets(view, seat, fought) if match.decision and seat is not None else {},
            "commanders": list(zip(match.seats, view.armies, view.locked, strict=True)),
            "just_left": [rival for rival in match.rivals if _left_this_round(rival, scene, view)],
            "reveal": reveal(fought, match.seats, match.id) if fought else None,
            "is_replay": scene.is_replay,
            **(_story_so_far(scene, fought) if fought and not scene.is_replay else {}),
        }

    def draw_round(self, match: SeenMatch, past: SeenRound) -> dict[str, Any]:
        fought = _last_fought([past])
        return {"reveal": reveal(fought, match.seats, match.id)} if fought else {}

    def draw_rules(self) -> dict[str, Any]:
        return rules_page.context()

    def draw_decision(
        self, match: SeenMatch, seat: int, played: Sequence[Allocate], better: Sequence[Allocate]
    ) -> dict[str, Any]:
        return pictures.decision(match, seat, played, better)

    def read(self, match: SeenMatch, form: QueryDict, *, as_draft: bool) -> Any:
        soldiers = [
            read_number(typed, region_name(match.round, at))
            for at, typed in enumerate(form.getlist("soldiers"))
        ]
        return [{"type": "allocate", "soldiers": soldiers}]

    def doubt(self, match: SeenMatch, actions: Sequence[Allocate]) -> str | None:
        if match.rules.is_empty(actions) and not match.terms.options["all_in"]:
            return _("You are sending nobody, so you cannot win a region this round.")
        return None

    def describe_options(self, options: Options) -> list[str]:
        soldiers, rounds = options.soldiers, options.round_limit
        labels = [ngettext("%(count)s soldier", "%(count)s soldiers", soldiers) % {"count": soldiers}]
        if rounds:
            labels.append(ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds})
        else:
            labels.append(_("No round limit"))
        if options.all_in:
            labels.append(_("All in"))
        return labels


def _postings(
    match: SeenMatch, island: Island, view: View, army: int, orders: Sequence[int], typed: Sequence[str]
) -> list[Posting]:
    """A field shows what was typed in a refused form, and otherwise the saved order."""
    shown = [*typed, *map(str, orders[len(typed) :])]
    others = [
        (seat, sent)
        for seat, sent in zip(match.seats, view.orders, strict=True)
        if sent and seat.number != match.viewer.seat
    ]
    return [
        Posting(
            region=region,
            soldiers=orders[at],
            typed=shown[at],
            squad=squad(orders[at], army),
            forces=[(seat, sent[at]) for seat, sent in others],
        )
        for at, region in enumerate(island.regions)
    ]


def _story_so_far(scene: Scene, latest: Fought) -> dict[str, Any]:
    """What a match's own page shows of its earlier rounds. Once it is over, the result has the chart."""
    match = scene.match
    return {
        "fought_rounds": range(scene.rounds[0].number, latest.round + 1),
        "chart": None if match.ended_at else _chart(match, scene.rounds),
        "announcement": round_summary(latest, match.seats),
    }


def _presets(view: View, seat: int, fought: Fought | None) -> dict[str, str]:
    """The orders behind each of the buttons that fill in a whole plan."""
    army, regions = view.armies[seat], len(view.regions)
    again = fought and as_last_round(fought, seat, army=army, regions=regions, all_in=view.all_in)
    plans = {"clear": spread(0, regions), "spread": spread(army, regions), "again": again or ()}
    return {name: " ".join(map(str, orders)) for name, orders in plans.items()}


def _is_form_stale(scene: Scene) -> bool:
    """Whether the refused form was for a decision that has passed."""
    if not scene.typed:
        return False
    decision = scene.match.decision
    return decision is None or decision.token != scene.typed.get("decision")


def _left_this_round(seat: SeenSeat, scene: Scene, view: View) -> bool:
    began_the_round = scene.rounds[-1].scores[seat.number] > 0 if scene.rounds else view.round == 1
    return seat.is_out and began_the_round


def _last_fought(history: Sequence[SeenRound | SeenMove]) -> Fought | None:
    """A round that ends the match by a resignation is never fought."""
    fought = [event for past in history for event in past.events if isinstance(event, Fought)]
    return fought[-1] if fought else None


def _chart(match: SeenMatch, rounds: Sequence[SeenRound]) -> Chart:
    armies = [past.scores for past in rounds]
    if rounds[0].number == 1:
        armies.insert(0, (match.terms.options["soldiers"],) * len(match.seats))
        first = pgettext("the beginning of a match", "Start")
    else:  # A practice match can begin in a later round.
        first = _("Round %(number)s") % {"number": rounds[0].number}
    last = _("Round %(number)s") % {"number": rounds[-1].number}
    series = [
        Series(crest_of(seat.name).initials, seat.number, [row[seat.number] for row in armies])
        for seat in match.seats
    ]
    return line_chart(series, description=_("Armies after each round"), first=first, last=last)
