import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, held_back, link_of, sign_up, soldiers
from tests.support.servers import wait_for

pytestmark = pytest.mark.once


@pytest.fixture
def table(site):
    ann, bob = site.players(2)
    return site.start_match([ann, bob]), ann, bob


def notes(page):
    if not page.get_by_label("Private notes").is_visible():
        page.get_by_text("Private notes").click()
    return page.get_by_label("Private notes")


def stored_note(site, player):
    data = site.http.get("/settings/data/download/", headers={"Cookie": f"sessionid={player.session}"}).json()
    return "".join(note["text"] for note in data["notes"])


def chat(player, match):
    return [line["text"] for line in player.call("GET", f"/matches/{match['id']}/chat")["items"]][::-1]


def test_a_note_from_a_phone_survives_a_letter_in_an_older_tab(site, visit, table):
    match, ann, _ = table
    desktop, phone = visit(link_of(match), ann), visit(link_of(match), ann, "phone")
    desktop.context.set_offline(True)
    notes(phone).fill("From the phone")
    expect(phone.locator("#note")).to_contain_text("Saved.")
    notes(desktop).fill("x")
    expect(desktop.locator("#note")).to_contain_text("Not saved yet")
    desktop.context.set_offline(False)
    expect(desktop.locator("#note")).to_contain_text("Both texts are kept")
    assert stored_note(site, ann) == "From the phone\n\n---\n\nx"
    for page in (desktop, phone):
        expect(notes(page)).to_have_value("From the phone\n\n---\n\nx")


def test_closing_the_tab_sends_the_note(site, visit, table):
    match, ann, _ = table
    page = visit(link_of(match), ann)
    notes(page).fill("Last words")
    page.close(run_before_unload=True)
    wait_for(lambda: stored_note(site, ann) == "Last words", "the note")


def test_a_note_typed_offline_in_a_closed_tab_is_sent_by_the_next_page(site, visit, table):
    match, ann, _ = table
    page = visit(link_of(match), ann)
    page.context.set_offline(True)
    notes(page).fill("In a tunnel")
    page.close()
    page.context.set_offline(False)
    page.context.new_page().goto("/learn/")
    wait_for(lambda: stored_note(site, ann) == "In a tunnel", "the note")


def test_an_allocation_says_whenever_it_is_not_saved(visit, table):
    match, ann, _ = table
    page = visit(link_of(match), ann)
    deadline, warning = page.locator("#deadline"), page.locator(".dock [data-saving]")
    soldiers(page).first.fill("30")
    expect(deadline).to_contain_text("(30 sent)", use_inner_text=True)
    for typed, cause in (("1x", "does not hold a whole number"), ("80", "more than your army")):
        soldiers(page).nth(1).fill(typed)
        soldiers(page).nth(2).fill("25")
        expect(warning).to_contain_text(cause)
    page.context.set_offline(True)
    soldiers(page).nth(1).fill("1")
    expect(warning).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(deadline).to_contain_text("(56 sent)", use_inner_text=True)
    expect(warning).to_be_hidden()


def test_the_next_chat_line_and_a_lock_in_need_not_wait_for_a_lines_answer(visit, table):
    match, ann, _ = table
    page = visit(link_of(match), ann)
    with held_back(page, "**/say/"):
        page.get_by_label("Message").fill("One")
        button(page, "Send").click()
        page.get_by_label("Message").fill("Tw")
        soldiers(page).first.fill("9")
        button(page, "Lock in").click()
        expect(page.locator("#locked")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("One")
    expect(page.get_by_label("Message")).to_have_value("Tw")


def test_a_chat_line_whose_answer_is_lost_arrives_once(visit, table):
    match, ann, _ = table
    page = visit(link_of(match), ann)
    page.route("**/say/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Message").fill("Once")
    button(page, "Send").click()
    expect(page.locator("#say-status")).to_contain_text("Not sent yet")
    expect(page.locator("#say-status")).to_be_hidden()
    assert chat(ann, match) == ["Once"]


def test_typed_text_waits_for_its_owner_to_sign_in_again_and_signing_out_erases_it(site, visit):
    page, name = visit("/accounts/signup/"), f"{site.players(1)[0].name}-too"
    sign_up(page, name)
    button(page, "Play a bot now").click()
    page.get_by_label("Message").fill("After the end")
    page.context.clear_cookies(name="sessionid")
    button(page, "Send").click()
    page.get_by_label("Name or e-mail").fill(name)
    page.get_by_label("Password").fill("plum-orchard-9")
    button(page, "Sign in").click()
    expect(page.get_by_label("Message")).to_have_value("After the end")
    page.goto("/settings/")
    assert "After the end" in page.evaluate("JSON.stringify(localStorage)")
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign up")).to_be_visible()
    page.wait_for_load_state()
    assert "After the end" not in page.evaluate("JSON.stringify(localStorage)")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Sign in")


@pytest.mark.parametrize("mention", ["", "@Ann "])
def test_users_text_sets_its_own_direction(visit, table, mention):
    match, ann, bob = table
    bob.call("POST", f"/matches/{match['id']}/chat", {"text": mention + "مرحبا Falcon غدا"})
    page = visit(link_of(match), ann)
    first, middle, last = page.locator(".chat > p > .block").evaluate("""({firstChild: text}) =>
        ["مرحبا", "Falcon", "غدا"].map(word => {
            const range = new Range(), at = text.data.indexOf(word);
            range.setStart(text, at), range.setEnd(text, at + 2);
            return range.getBoundingClientRect().left;
        })""")
    assert first > middle > last
