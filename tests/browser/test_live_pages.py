import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.browser.helpers import answered, button, link_of, soldiers
from tests.support.servers import wait_for
from tests.support.site import hear

pytestmark = pytest.mark.once


def test_stepper_slider_and_typing_keep_the_reserve_and_the_draft_saves_itself(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann)
    soldiers(page).first.fill("6\N{FULLWIDTH DIGIT ZERO}")
    page.locator(".at1 .name").click()
    page.get_by_label("One more to").click()
    expect(page.locator(".reserve")).to_contain_text("61 sent · 39 at home")
    soldiers(page).nth(2).focus()
    page.get_by_role("slider").fill("90")
    expect(page.locator("#deadline")).to_contain_text("your saved draft is played (100 sent)")
    page.reload()
    assert [field.input_value() for field in soldiers(page).all()] == ["60", "1", "39", "0"]


LONG_CHAT = """
from games.models import ChatMessage, Seat
seat = Seat.objects.filter(match="{}").first()
lines = []
for _ in range(40):
    lines.append(ChatMessage(match=seat.match, author=seat.user, text="&" * 500))
ChatMessage.objects.bulk_create(lines)
"""


def test_a_page_is_sent_more_at_once_than_a_socket_may_send_in(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann)
    site.shell(LONG_CHAT.format(match["id"]))
    expect(page.locator("#chat p")).to_have_count(40, timeout=20_000)
    with bob.socket(match) as socket:
        socket.recv(30)
        socket.send("x" * 70_000)
        with pytest.raises(ConnectionClosed):
            hear(socket, lambda message: False, seconds=10)


def test_a_live_update_keeps_what_is_being_typed_and_the_focus(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann)
    soldiers(page).first.fill("500")
    soldiers(page).nth(1).click()
    page.keyboard.type("1")
    bob.allocate(match, 5)
    expect(page.locator("#commanders")).to_contain_text("Locked in")
    page.keyboard.type("2")
    assert [field.input_value() for field in soldiers(page).all()] == ["500", "12", "0", "0"]
    button(page, "Lock in").click()
    expect(page.get_by_role("alert")).to_contain_text("412 too many")
    expect(soldiers(page).first).to_have_value("500")


def test_a_lost_connection_is_shown_heals_and_catches_up(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann)
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    soldiers(page).first.fill("7")
    bob.allocate(match, 5)
    page.context.set_offline(False)
    expect(page.locator("#commanders")).to_contain_text("Locked in")
    expect(page.locator("#trouble")).to_be_hidden()
    wait_for(lambda: page.wait_for_timeout(50) or ann.read(match)["draft"], "the draft typed while offline")


def test_a_turn_can_be_undone_and_final_steps_ask_first(site, visit):
    players = site.players(2)
    match = site.start_match(players, game="outpost18")
    first = next(player for player in players if player.read(match)["decision"])
    page = visit(link_of(match), first)
    page.locator(".hand .piece").first.click()
    answered(page, button(page, "Build as an upgrade").click)
    expect(page.locator("#planned")).to_contain_text("You built")
    answered(page, button(page, "Undo").click)
    button(page, "End turn").click()
    expect(page.get_by_role("dialog")).to_contain_text("You still have a play")
    page.get_by_text("Keep planning").click()
    button(page, "Resign").click()
    assert first.read(match)["version"] == match["version"]
    page.locator("#resign").get_by_role("button", name="Resign").click()
    expect(page.locator("#result")).to_contain_text("resignation")


def test_open_rooms_and_the_move_counter_update_by_themselves(site, visit):
    ann, bob = site.players(2)
    page = visit("/play/", bob)
    match = ann.call("POST", "/matches", {"game": "outpost", "auto_start": True})
    expect(page.get_by_text(f"hosted by {ann.name}")).to_be_visible()
    bob.call("POST", "/matches/join", {"code": match["code"]})
    expect(page.get_by_text(f"hosted by {ann.name}")).to_be_hidden()
    expect(page.get_by_text("Your move · 1")).to_be_visible()


def test_an_offered_rematch_follows_its_room(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    ann.call("POST", f"/matches/{match['id']}/resign", {})
    room = ann.call("POST", f"/matches/{match['id']}/rematch", {})
    guest, host = visit(link_of(match), bob), visit(f"{link_of(room)}settings/", ann)
    expect(button(guest, "Accept the rematch")).to_be_visible()
    host.get_by_label("5 minutes").check()
    button(host, "Save").click()
    expect(guest.get_by_role("link", name="See the invitation")).to_be_visible()
    ann.call("POST", f"/matches/{room['id']}/cancel", {})
    expect(guest.get_by_role("button", name="Rematch", exact=True)).to_be_visible()


def test_a_board_works_with_scripts_off(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page = visit(link_of(match), ann, java_script_enabled=False)
    soldiers(page).first.fill("12")
    button(page, "Lock in").click()
    expect(page.locator("#locked")).to_contain_text("12 sent")


def test_a_double_click_acts_once(site, visit):
    ann, *guests = site.players(3)
    match = ann.call("POST", "/matches", {"game": "outpost", "seats": 3})
    for guest in guests:
        guest.call("POST", "/matches/join", {"code": match["code"]})
    page = visit(link_of(match), ann)
    answered(page, button(page, "Remove").click)
    button(page, "Remove").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert len(ann.read(match)["seats"]) == 2


def test_the_invitation_is_copied_where_the_clipboard_is_refused(site, visit):
    [ann] = site.players(1)
    match = ann.call("POST", "/matches", {"game": "outpost"})
    page = visit(link_of(match), ann, permissions=[])
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    page.get_by_label("Message").press("ControlOrMeta+V")
    expect(page.get_by_label("Message")).to_have_value(site.url + link_of(match))


def test_a_question_outlasts_the_autosave_and_a_second_tab_follows_the_draft(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    page, other = visit(link_of(match), ann), visit(link_of(match), ann)
    answered(page, lambda: soldiers(page).first.fill("60"))
    bob.allocate(match, 5)
    expect(soldiers(other).first).to_have_value("60")
    button(page, "Clear").click()
    button(page, "Lock in").click()
    wait_for(
        lambda: page.wait_for_timeout(50) or not any(ann.read(match)["draft"][0]["soldiers"]), "the autosave"
    )
    button(page, "Lock in anyway").click()
    expect(page.locator("h1")).to_contain_text("Round 2")


def test_on_a_phone_locking_in_leads_to_the_reveal_and_a_message_is_noticed(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    bob.allocate(match, 5)
    page = visit(link_of(match), ann, "phone")
    soldiers(page).first.fill("9")
    page.evaluate("scrollTo(0, 400)")
    button(page, "Lock in").click()
    expect(page.locator(".reveal .telling")).to_be_in_viewport()
    bob.call("POST", f"/matches/{match['id']}/chat", {"text": "Well played"})
    expect(page.locator("a.toast")).to_contain_text("Well played")
