import json
import re

import pytest

from coach import analysis, reviews
from coach.models import Review
from games.reading.export import export
from games.rules import GAMES
from games.services import play
from tests.support.matches import Api, allocate, browser_of, duel, fresh, look, move, play_on, seat, start

pytestmark = pytest.mark.slow


def report_on(match):
    *_, report = analysis.review(export(match.id))
    return report


@pytest.mark.once
@pytest.mark.parametrize("game", GAMES)
def test_a_review_is_asked_for_shows_progress_and_is_kept(ann, bob, game):
    match = play_on(start(ann, bob, game=game, seed="steady"))
    browser, page = browser_of(ann), f"{match.get_absolute_url()}review/"
    assert "<progress" in browser.post(f"{page}ask/", follow=True).text
    reviews.write_due_reviews()
    assert browser.get(page, {"seat": "all"}).text.count("Better:") == 3
    answer = Api(bob).post(f"/matches/{match.id}/review").json()
    chances = answer["report"]["chances"]
    assert (answer["percent"], len(chances), Review.objects.get().due_at) == (100, match.round + 1, None)
    assert [sum(row) for row in chances] == pytest.approx([1] * len(chances))
    assert chances[-1] == [place == 1 for place in look(match).result.places]


def test_a_decision_is_judged_the_same_whatever_the_rival_secretly_did(ann, bob):
    def judged(*rivals):
        match = start(ann, bob, seed="steady")
        allocate(match, bob, *rivals)
        allocate(match, ann)
        play.resign(match_id=match.id, user=bob)
        return report_on(match).seats[seat(match, ann).number]

    unlucky, lucky = judged(1, 1, 1, 1), judged()
    assert unlucky.moments == lucky.moments
    assert unlucky.own_decisions == lucky.own_decisions < 0
    assert unlucky.mean_cost == pytest.approx(unlucky.moments[0].cost)
    assert unlucky.luck < lucky.luck


def test_nothing_of_the_coach_is_available_on_a_running_match(ann, bob):
    match, first, _ = duel(ann, bob)
    move(match, first, {"type": "end_turn"})
    browser, url, api = browser_of(first), match.get_absolute_url(), f"/matches/{match.id}/review"
    answers = [
        browser.get(f"{url}review/"),
        browser.post(f"{url}review/ask/"),
        browser.post(f"{url}replay/play-on/"),
    ]
    assert [answer.status_code for answer in (*answers, Api(first).post(api), Api(first).get(api))] == [
        409
    ] * 5
    assert (Review.objects.count(), first.seats.count(), fresh(match).steps) == (0, 1, 1)


@pytest.mark.parametrize(("game", "instruction"), [("outpost", "Send "), ("outpost18", "End the turn.")])
def test_a_review_is_stored_without_words_and_is_worded_when_read(ann, bob, game, instruction):
    match = play_on(start(ann, bob, game=game, seed="steady"), moves=8)
    if not match.has_ended:
        play.resign(match_id=match.id, user=bob)
    Review.objects.create(match=match)
    reviews.write_due_reviews()
    assert not re.search("[A-Za-z] [A-Za-z]", json.dumps(Review.objects.get().report))
    report = Api(ann).get(f"/matches/{match.id}/review").json()["report"]
    moments = [moment for account in report["seats"] for moment in account["moments"]]
    assert report["format"] == 1
    assert any(instruction in moment["played"] for moment in moments)
    assert all(moment["better"].endswith(".") and moment["reason"].endswith(".") for moment in moments)


def pictures(match):
    page = browser_of(None).get(f"{match.get_absolute_url()}review/", {"seat": "all"}).text
    return re.findall(r'<div class="decision-picture.*?<div class="stack">', page, re.DOTALL)


def shown(kind, picture):
    return re.findall(rf'as-{kind}">(?:<svg.*?</svg>)?([^<]+)</b>', picture)


def test_a_decision_is_drawn_on_the_island_from_a_review_of_either_stored_format(ann, bob):
    match = start(ann, bob, seed="steady")
    allocate(match, bob, 17, 19, 23, 29)
    allocate(match, ann, 97)
    play.resign(match_id=match.id, user=bob)
    Review.objects.create(match=match)
    reviews.write_due_reviews()
    report = Api(ann).get(f"/matches/{match.id}/review").json()["report"]
    [better] = report["seats"][seat(match, ann).number]["moments"][0]["better_actions"]
    drawn = pictures(match)
    [anns] = [picture for picture in drawn if shown("played", picture) == ["97", "0", "0", "0", "3"]]
    wanted = [*better["soldiers"], 100 - sum(better["soldiers"])]
    changed = [str(new) for old, new in zip((97, 0, 0, 0, 3), wanted, strict=True) if new != old]
    assert (shown("better", anns), "art/islands/4-" in anns) == (changed, True)
    Review.objects.update(report=report)  # Version 1.0 stored the report as the API gives it.
    assert pictures(match) == drawn


def test_a_decision_is_drawn_on_the_table_as_its_player_saw_it(ann, bob):
    match, first, second = duel(ann, bob, seed="steady")
    hand, hidden = (player["hand"] for player in fresh(match).state["players"])
    move(match, first, {"type": "end_turn"})
    play.resign(match_id=match.id, user=second)
    Review.objects.create(match=match)
    reviews.write_due_reviews()
    [picture] = pictures(match)
    assert [card for card in (*hand, *hidden) if card.capitalize() in picture] == hand
    assert (shown("played", picture), picture.count(">5 to beat<")) == ([], 2)
    assert shown("better", picture)[0] in ("Launch", "Build")


@pytest.mark.parametrize(("round_limit", "label"), [(3, "Round 3"), (4, "End")])
def test_the_chart_names_no_round_that_a_resignation_cut_short(ann, bob, round_limit, label):
    match = start(ann, bob, options={"round_limit": round_limit})
    for _ in range(3):
        allocate(match, ann, 9)
        allocate(match, bob, 5)
    if round_limit > 3:
        play.resign(match_id=match.id, user=bob)
    Review.objects.create(match=match)
    reviews.write_due_reviews()
    page = browser_of(ann).get(f"{match.get_absolute_url()}review/").text
    assert f">{label}<" in re.search(r'class="panel chances".*?</section>', page, re.DOTALL)[0]
