"""A term is listed once, in `Terms`. These tests go through that list, so they cover a new term too."""

import pytest

from games.models import Match
from games.services import lobby, play, rematches
from games.terms import COLUMNS, DAY, Terms
from games.web.forms import RoomForm
from tests.support.matches import Api, browser_of, fresh, look, play_on

pytestmark = pytest.mark.once

USUAL = Terms(game="outpost", options={"soldiers": 100, "round_limit": 12, "all_in": False})


def as_json(terms):
    return terms.model_dump(mode="json")


def another_value(term):
    """A term that is not a switch needs its line here."""
    others = {"game": "outpost18", "seats": 3, "turn_seconds": 3 * DAY, "reserve_seconds": 600, "first_to": 3}
    others |= {"min_rating": 1600, "max_rating": 1400, "min_reliability": 90}
    others["schedule"] = {"time": "18:00", "zone": "Europe/Paris", "days": ["mon", "thu"]}
    return others[term] if term in others else not getattr(USUAL, term)


@pytest.mark.parametrize("term", sorted(Terms.model_fields.keys() - {"options"}))
def test_a_term_passes_from_the_api_to_the_row_the_answer_the_form_and_a_rematch(ann, bob, term):
    value = another_value(term)
    answer = Api(ann).post("/matches", {"game": "outpost", term: value}).json()
    match = Match.objects.get()
    assert answer[COLUMNS[term]] == getattr(match, COLUMNS[term]) == as_json(look(match).terms)[term] == value

    assert f'name="{term}"' in browser_of(ann).get(f"{match.get_absolute_url()}settings/").text
    shown = RoomForm(None, terms=Terms.of(match))
    controls = [*shown, *shown.options[match.game]]
    sent = RoomForm({control.html_name: control.value() for control in controls})
    assert sent.is_valid(), sent.errors
    assert sent.terms().to_store() == Terms.of(match).to_store()

    for _ in range(match.seat_count - 1):
        lobby.add_bot(match_id=match.id, host=ann, level="recruit")
    if not match.auto_start:
        lobby.start(match_id=match.id, host=ann)
    play.resign(match_id=match.id, user=ann, series=True)
    play_on(match)
    assert as_json(Terms.of(fresh(rematches.ask(match_id=match.id, user=ann))))[term] == value


@pytest.mark.parametrize(
    ("term", "easier", "harder"),
    [
        ("turn_seconds", 600, 60),
        ("reserve_seconds", None, 60),
        ("allow_away", True, False),
        ("rated", False, True),
        ("private", True, False),
        ("first_to", 1, 3),
    ],
)
def test_players_are_asked_again_only_when_a_term_gets_harder(term, easier, harder):
    easy, hard = (USUAL.model_copy(update={term: value}) for value in (easier, harder))
    assert (hard.ask_more_than(easy), easy.ask_more_than(hard)) == (True, False)


@pytest.mark.parametrize(
    ("change", "is_asked"),
    [({"game": "outpost18"}, True), ({"options": {}}, True), ({"seats": 3, "auto_start": True}, False)],
)
def test_the_game_and_its_options_always_count_and_the_seats_never(change, is_asked):
    changed = USUAL.model_copy(update=change)
    assert changed.ask_more_than(USUAL) == USUAL.ask_more_than(changed) == is_asked
