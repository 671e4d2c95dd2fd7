"""Outpost's board."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from core.charts import Chart, Series, line_chart
from core.refusals import Illegal
from games.reading.history import SeenRound
from games.reading.seen import SeenMatch, SeenSeat
from games.rules.outpost.battle import fight
from games.rules.outpost.rewards import REWARDS, WEIGHTS, RewardId
from games.rules.outpost.values import (
    ROUND_LIMITS,
    SOLDIERS,
    Allocate,
    Event,
    Fought,
    LockedIn,
    Options,
    View,
)
from games.rules.words import listing
from games.web.boards.base import Board, Scene, Share, Shares
from games.web.boards.outpost.reveal import Region, place_name, region_at, reveal

DEFAULTS = Options()
# 1200, or 1,200 as the page itself writes it. "1,2" and "1.200" may be fractions, so they are refused.
WHOLE_NUMBER = re.compile(r"\+?(\d{1,15}|\d{1,3}(,\d{3}){1,4})", re.ASCII)


def _within(allowed: range, **options: Any) -> forms.IntegerField:
    problem = f"Give a whole number from {allowed[0]} to {allowed[-1]}."
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), problem)
    return forms.IntegerField(min_value=allowed[0], max_value=allowed[-1], error_messages=messages, **options)


class OptionsForm(forms.Form):
    soldiers = _within(SOLDIERS, initial=DEFAULTS.soldiers)
    round_limit = _within(
        ROUND_LIMITS,
        label="Rounds",
        initial=DEFAULTS.round_limit,
        required=False,
        help_text="Blank for no limit (unrated only).",
    )
    all_in = forms.BooleanField(label="All in: every soldier must be sent", required=False)


@dataclass(frozen=True, slots=True)
class Posting:
    """A region, with what the viewer has sent there."""

    region: Region
    soldiers: int
    typed: str
    # In a replay, everyone's orders that the viewer may see.
    forces: list[tuple[SeenSeat, int]]

    @property
    def hint(self) -> str:
        reward = self.region.reward
        if self.soldiers and not reward.refund:
            return f"Unopposed: {reward.applied_to(self.soldiers):,} return"
        return self.region.effect


class OutpostBoard(Board):
    game = "outpost"
    tagline = "Split your army in secret. The largest force takes each region."
    score_name = "Armies"
    shows_moves = False
    options_form = OptionsForm

    def draw(self, scene: Scene) -> dict[str, Any]:
        match = scene.match
        view: View = match.decision.preview.view if match.decision else match.view  # type: ignore[assignment]
        seat = match.viewer.seat
        orders = (view.orders[seat] if seat is not None else None) or (0,) * len(view.regions)
        typed = scene.typed.getlist("soldiers") if scene.typed else []
        is_stale = scene.typed and not (
            match.decision and match.decision.token == scene.typed.get("decision")
        )
        shown = [*typed, *map(str, orders[len(typed) :])]
        army = view.armies[seat] if seat is not None else 0
        others = [
            (s, sent) for s, sent in zip(match.seats, view.orders, strict=True) if sent and s.number != seat
        ]
        latest = self.draw_round(match, *scene.rounds[-2:]).get("reveal")
        return {
            "view": view,
            "postings": [
                Posting(
                    region_at(view.round, at, reward),
                    orders[at],
                    shown[at],
                    [(seat, sent[at]) for seat, sent in others],
                )
                for at, reward in enumerate(view.regions)
            ],
            "is_locked": seat is not None and view.locked[seat],
            "unplayed": ", ".join(typed) if is_stale else "",
            "army": army,
            "sent": sum(orders),
            "home": army - sum(orders),
            "commanders": list(zip(match.seats, view.armies, view.locked, view.orders, strict=True)),
            "just_left": [
                rival
                for rival in match.rivals
                if rival.is_out
                and (scene.rounds[-1].scores[rival.number] if scene.rounds else view.round == 1)
            ],
            "largest": max(view.armies),
            "reveal": latest,
            "earlier": [
                (past.number, past.scores[seat] if seat is not None else None)
                for past in reversed(scene.rounds)
                if latest and past.number < latest.round and not scene.is_replay
            ],
            "chart": _chart(match, scene.rounds) if scene.rounds and not scene.is_replay else None,
            "is_just_fought": scene.is_replay
            and any(isinstance(e, Fought) for m in scene.moves[-1:] for e in m.events),
            "announcement": latest.summary if latest else "",
        }

    def draw_round(self, match: SeenMatch, *rounds: SeenRound) -> dict[str, Any]:
        """The last of these that was fought. A round that ends in a resignation is not."""
        fought = [event for past in rounds for event in past.events if isinstance(event, Fought)]
        return {"reveal": reveal(fought[-1], match.seats)} if fought else {}

    def teach(self) -> dict[str, Any]:
        regions: list[RewardId] = ["plus50", "plus20", "refund", "times1_5"]
        example = Fought(1, *fight([100, 100], regions, [(60, 10, 0, 0), (40, 10, 1, 49)]))
        seats = [SeenSeat(0, "You", is_you=True), SeenSeat(1, "Rival", is_you=False)]
        return {
            "rewards": [region_at(1, at, reward) for at, reward in enumerate(REWARDS)],
            "total_weight": sum(WEIGHTS.values()),
            "example": reveal(example, seats),
        }

    def read(self, match: SeenMatch, form: QueryDict, *, as_draft: bool) -> Any:
        soldiers = [
            _number(typed, place_name(match.round, at)) for at, typed in enumerate(form.getlist("soldiers"))
        ]
        return [{"type": "allocate", "soldiers": soldiers}]

    def doubt(self, match: SeenMatch, actions: Sequence[Allocate]) -> str | None:
        if match.rules.is_empty(actions) and not match.terms.options["all_in"]:
            return "You are sending nobody, so you cannot win a region this round."
        return None

    def if_time_runs_out(self, match: SeenMatch) -> str:
        assert match.decision
        sent = sum(sum(action.soldiers) for action in match.decision.draft)
        if match.terms.options["all_in"]:
            played = f"your {sent:,} go as drafted and the rest are" if sent else "your army is"
            return f"{played} spread evenly"
        return f"your saved draft is played ({sent:,} sent)" if sent else "your army stays at home"

    def tell(self, events: Sequence[Event], seats: Sequence[SeenSeat]) -> Iterator[str]:
        for event in events:
            if isinstance(event, LockedIn):
                orders = f": {', '.join(map(str, event.soldiers))}" if event.soldiers else ""
                yield f"{seats[event.seat].label} locked in{orders}."
            elif isinstance(event, Fought):
                yield reveal(event, seats).summary

    def describe_move(self, view: View, actions: Sequence[Allocate]) -> str:
        regions = [region_at(view.round, at, reward) for at, reward in enumerate(view.regions)]
        sent = [
            f"{n:,} to {r.name} ({r.label})" for r, n in zip(regions, actions[0].soldiers, strict=True) if n
        ]
        return f"Send {listing(sent) or 'nobody'}."

    def habits(self, counts: Counter[str]) -> list[Shares]:
        favoured = [
            Share(reward.label, counts[f"sent to {name}"] / 1000, counts[f"offered {name}"])
            for name, reward in REWARDS.items()
        ]
        return [
            Shares(
                "Share of the army",
                "rounds",
                [Share("Kept at home", counts["home"] / 1000, counts["rounds"])],
            ),
            Shares(
                "Share sent to a region, by reward", "regions", sorted(favoured, key=lambda row: -row.percent)
            ),
        ]

    def describe_options(self, options: Options) -> list[str]:
        limit = f"{options.round_limit} rounds" if options.round_limit else "No round limit"
        return [f"{options.soldiers} soldiers", limit, *(["All in"] if options.all_in else [])]


def _number(typed: str, region: str) -> int:
    """Read as allocation.js reads it. Normalising takes in the wide digits of East Asian keyboards."""
    text = "".join(unicodedata.normalize("NFKC", typed).split()) or "0"
    if WHOLE_NUMBER.fullmatch(text):
        return int(text.replace(",", ""))
    if re.fullmatch(r"[-−–][\d.,]+", text):
        raise Illegal(f"{region}: you cannot send a negative number of soldiers.")
    if text.isascii() and text.isdecimal():
        raise Illegal(f"{region}: that is more soldiers than any army has.")
    raise Illegal(f"{region}: “{typed.strip()[:20]}” is not a whole number of soldiers.")


def _chart(match: SeenMatch, rounds: Sequence[SeenRound]) -> Chart:
    armies, first = [past.scores for past in rounds], f"Round {rounds[0].number}"
    if rounds[0].number == 1:  # A practice match can begin later.
        armies, first = [(match.terms.options["soldiers"],) * len(match.seats), *armies], "Start"
    series = [Series(seat.letter, seat.number, [row[seat.number] for row in armies]) for seat in match.seats]
    return line_chart(
        series, description="Armies after each round", first=first, last=f"Round {rounds[-1].number}"
    )
