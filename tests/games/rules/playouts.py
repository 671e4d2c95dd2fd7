"""Random legal play, and what the shared properties need to know about each game."""

from dataclasses import replace
from random import Random

from games.rules import log, rules_for
from games.rules.base import Table, Viewer
from games.rules.dice import Dice
from games.rules.outpost.battle import MAX_ARMY
from games.rules.outpost.values import Fought, allocate
from games.rules.outpost18.actions import Discard, EndTurn


class OutpostPlay:
    rules = rules_for("outpost")

    def options(self, random):
        return {
            "soldiers": random.randint(20, 500),
            "round_limit": random.randint(3, 15),
            "all_in": random.random() < 0.5,
        }

    def decide(self, state, seat, random):
        army, regions = state.armies[seat], len(state.regions)
        cuts = sorted(random.choice([0, army, random.randint(0, army)]) for _ in range(regions))
        if state.options.all_in:
            cuts[-1] = army
        return (allocate(tuple(high - low for low, high in zip([0, *cuts], cuts, strict=False))),)

    def check_accounts(self, before, step):
        for fought in (event for event in step.events if isinstance(event, Fought)):
            for seat, tally in enumerate(fought.tallies):
                gained = sum(b.rewarded - b.survivors for b in fought.battles if b.winner == seat)
                assert tally.before in (before.armies[seat], 0)
                assert min(tally.home, tally.losses) >= 0
                assert tally.refunded <= tally.losses
                assert step.state.armies[seat] == min(
                    MAX_ARMY, tally.before - tally.losses + gained + tally.refunded
                )

    def with_other_secrets(self, state, viewer, random):
        def other(seat, orders):
            return self.decide(state, seat, random)[0].soldiers if orders and seat != viewer.seat else orders

        return replace(state, orders=tuple(other(*pair) for pair in enumerate(state.orders)))

    def with_other_secret(self, event, viewer):
        is_secret = event.type == "locked_in" and event.seat != viewer.seat
        return replace(event, soldiers=(-1,)) if is_secret else event


class Outpost18Play:
    rules = rules_for("outpost18")

    def options(self, random):
        return {}

    def decide(self, state, seat, random):
        actions = []
        while legal := self.rules.preview(state, seat, actions).view.legal:
            actions.append(random.choice(legal))
            if isinstance(actions[-1], EndTurn | Discard):
                break
        return tuple(actions)

    def check_accounts(self, before, step):
        assert sorted(place.card for place in self.rules.card_places(step.state)) == sorted(self.rules.cards)
        if step.state.turn != before.turn:
            assert len(step.state.players[before.active].hand) <= 3

    def with_other_secrets(self, state, viewer, random):
        hidden = [seat for seat in (0, 1) if seat != viewer.seat]
        pool = [*state.deck, *(card for seat in hidden for card in state.players[seat].hand)]
        random.shuffle(pool)
        players = tuple(
            replace(player, hand=tuple(pool.pop() for _ in player.hand)) if seat in hidden else player
            for seat, player in enumerate(state.players)
        )
        return replace(state, players=players, deck=tuple(pool))

    def with_other_secret(self, event, viewer):
        if event.type == "shuffled":
            return replace(event, deck=("other",) * len(event.deck))
        is_secret = event.type == "drew" and event.seat != viewer.seat
        return replace(event, cards=("other",) * len(event.cards)) if is_secret else event


class Playout:
    def __init__(self, game, seed):
        self.random = random = Random(seed)
        rules = game.rules
        self.table = Table(random.choice(rules.seat_counts), Dice(str(seed)))
        self.options = rules.options.load(game.options(random))
        self.viewers = [Viewer(seat) for seat in (None, *range(self.table.seats))]
        self.entries, self.steps = [], [rules.start(self.options, self.table)]
        while not rules.result(state := self.steps[-1].state):
            assert len(self.entries) < 1000, "The game does not end"
            seat, luck = random.choice(rules.waiting(state)), random.random()
            if luck < 0.01:
                entry = log.Left("resignation", (random.choice(rules.still_in(state)),))
            elif luck < 0.1:
                entry = log.Decided("miss", seat, rules.actions.dump(rules.complete(state, seat, ())))
            else:
                entry = log.Decided("move", seat, rules.actions.dump(game.decide(state, seat, random)))
            self.entries.append(entry)
            self.steps.append(log.apply(rules, state, entry, self.table))
