"""Outpost 18's table in a browser: that it fits, explains itself, and plays turns out."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.rules import rules_for
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.position import Player
from tests.browser.helpers import answered, button, link_of
from tests.support.duels import dealt, ready, table_of

pytestmark = pytest.mark.once

START = """
import json
from accounts.models import User
from games.rules import rules_for
from games.services import practice
me, rules = User.objects.named({name!r}), rules_for("outpost18")
matches = [
    practice.start(user=me, rules=rules, options={{}}, origin=origin, seat=0, level="recruit")
    for origin in json.loads({origins!r})
]
print(json.dumps([match.get_absolute_url() for match in matches]))
"""


def links_to(site, player, *positions):
    origins = json.dumps([rules_for("outpost18").states.dump(position) for position in positions])
    return json.loads(site.shell(START.format(name=player.name, origins=origins)))


# A row holds five cards at 390 px and four at 320 px, and is taller if its cards have buttons. So the tallest
# tables have every row begun, and just enough ships and targets to begin further rows.
NO_DEFENDER_FIRST = sorted(CARDS, key=lambda card: CARDS[card].defender)
CROWDED = {
    "three of each": dealt((3, 3, 3), (1, 3, 3), damage=3),
    "the most rows at 390 px": dealt((1, 1, 6), (0, 7, 1), cards=NO_DEFENDER_FIRST, damage=12),
    "the most rows at 320 px": dealt((1, 5, 5), (0, 4, 1), damage=12),
    "two rows of each kind of button": dealt((1, 1, 7), (0, 6, 1), cards=NO_DEFENDER_FIRST, damage=12),
    "a full hand beside a full table": dealt((4, 1, 5), (0, 5, 1), damage=12),
    "all in one fleet": dealt((0, 0, 16), (0, 0, 0)),
    "all in one station": dealt((1, 0, 0), (0, 15, 0), damage=12),
    "all in one hand": dealt((16, 0, 0), (0, 0, 0)),
    "all to discard from": dealt((16, 0, 0), (0, 0, 0), phase="discard", plays=0),
    "a long discard beside four rows": dealt((12, 1, 1), (0, 1, 1), phase="discard", plays=0),
}

# What is out of reach, too small to tap, or spills out of its card or plate.
FAULTS = """(mayScroll) => {
    const faults = [], all = (selector) => [...document.querySelectorAll(selector)];
    const box = (element) => element.getBoundingClientRect();
    const note = (fault, element) => faults.push(`${fault}: ${element.textContent.trim().slice(0, 30)}`);
    const within = (a, b) =>
        Math.min(a.left - b.left, b.right - a.right, a.top - b.top, b.bottom - a.bottom) >= -1;
    const isOnTop = (element) => {
        const { x, y, width, height } = box(element);
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    const [screen, table] = [new DOMRect(0, 0, innerWidth, innerHeight), document.getElementById("table")];
    for (const control of all("#holding :is(.piece, .act, .primary)")) {
        if (!within(box(control), screen) || !isOnTop(control)) note("out of reach", control);
    }
    if (!mayScroll && table.scrollHeight > table.clientHeight + 1) faults.push("the table scrolls");
    for (const control of all("#table :is(.piece, .act, .base, .stock)")) {
        table.scrollTop += box(control).top - box(table).top;
        if (!within(box(control), box(table)) || !isOnTop(control)) note("hidden", control);
    }
    for (const control of all("#duel :is(button.piece, .primary)")) {
        if (Math.min(box(control).width, box(control).height) < 44) note("too small", control);
    }
    const badges = ".card-name, .brief, .shield, .def, .pip, .power, h2, .holds, .to-beat";
    for (const part of all(`#duel :is(${badges})`)) {
        const fits = within(box(part), box(part.closest(".card, .commander, .stock, .base")));
        if (box(part).width && (!fits || part.scrollWidth > part.clientWidth + 1)) note("clipped", part);
    }
    return faults;
}"""


def test_the_most_crowded_tables_keep_the_hand_and_the_main_button_in_reach_and_clip_nothing(site, visit):
    [ann] = site.players(1)
    page, found = visit("about:blank", ann, reduced_motion="reduce"), []
    # No table is crowded in the opening turns, when a newcomer's primer takes some of the room.
    late = [replace(position, turn=21) for position in CROWDED.values()]
    for name, link in zip(CROWDED, links_to(site, ann, *late), strict=True):
        page.goto(link)
        page.evaluate("document.fonts.ready")
        # A television has the most room and is the slowest to paint, so it gets only the first table.
        television = [(1920, 1080)] if name == next(iter(CROWDED)) else []
        for width, height in ((390, 844), (320, 568), (1280, 800), *television):
            page.set_viewport_size({"width": width, "height": height})
            found += [f"{name}, at {width} px, {fault}" for fault in page.evaluate(FAULTS, width == 320)]
    assert not found, "\n".join(found)

    page.set_viewport_size({"width": 320, "height": 568})
    page.locator(".card-name").first.evaluate("name => name.append('W'.repeat(9))")
    assert [fault.split(":")[0] for fault in page.evaluate(FAULTS, False)] == ["the table scrolls", "clipped"]


def test_a_hover_a_key_or_a_tap_explains_any_card_and_figure_and_actions_move_the_cards(site, visit):
    [ann] = site.players(1)
    near, far = Player(("falcon",), ("epoch",), ready("centurion")), Player(upgrades=("magnet",))
    [link] = links_to(site, ann, table_of(near, far, damage=1))
    page = visit(link, ann)
    peek, sheet = page.locator("#peek"), page.locator(":popover-open")
    page.locator("#upgrade-magnet").hover()
    for words in ("With 1 ore and 1 labour:", "It takes 3 damage to destroy.", "Defenders must fall before"):
        expect(peek).to_contain_text(words)
    expect(peek).to_be_visible()
    page.keyboard.press("Escape")
    expect(peek).to_be_hidden()
    page.locator("#ship-centurion").focus()
    expect(peek).to_contain_text("Its attack lets you play 1 more card.")
    for control, words in (
        ("#core-1", "3 Magnet DEF + 5 Station Core = 8"),
        ("#stock-0", "counted, never spent"),
    ):
        page.locator(control).click()
        expect(sheet).to_contain_text(words)
        button(page, "Close").click()

    page.evaluate("""() => new MutationObserver((changes) => {
        for (const node of changes.flatMap((change) => [...change.addedNodes])) {
            flown.push([...node.classList].at(-1));
        }
    }).observe(document.getElementById("flights"), { childList: true }, window.flown = [])""")
    page.locator("#hand-falcon").click()
    for name, flying in (
        ("Launch as a ship", {"ghost"}),
        ("Attack with Centurion", {"ghost", "bolt", "burst"}),
        ("Destroy Magnet", {"far", "bolt", "burst"}),
    ):
        answered(page, button(page, name).click)
        assert set(page.evaluate("flown.splice(0)")) == flying
    page.locator("#discards").click()
    sheet.get_by_role("button", name="Centurion").click()
    expect(page.locator("#card-centurion")).to_be_visible()


def test_the_rivals_turn_plays_out_once_for_whoever_comes_to_see_it_and_can_be_skipped(site, visit):
    players = site.players(2)
    match = site.start_match(players, game="outpost18")
    first, second = sorted(players, key=lambda player: not player.read(match)["decision"])
    card = first.read(match)["view"]["players"][0]["hand"][0]

    def with_stopped_clock(link, player=None):
        page = visit("about:blank", player, "phone")
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.goto(link)
        return page

    spectator = with_stopped_clock(link_of(match))
    actions = [{"type": "play", "card": card, "as": "ship"}, {"type": "end_turn"}]
    first.call(
        "POST",
        f"/matches/{match['id']}/moves",
        {"decision": first.read(match)["decision"], "actions": actions},
    )
    latecomer = with_stopped_clock(link_of(match), second)
    replay = with_stopped_clock(f"{link_of(match)}replay/")
    replay.keyboard.press("End")
    for page in (spectator, latecomer, replay):
        ship = page.locator(f"#theatre [data-piece=ship-{card}]")
        expect(page.locator(".stage[data-playing]")).to_be_visible()
        expect(ship).to_have_count(0)
        page.clock.run_for(400)
        expect(ship).to_have_count(1)
        expect(page.locator("#theatre .headline")).to_have_text(
            f"{first.name} launched {card.capitalize()} as a ship."
        )

    spectator.clock.run_for(3000)
    latecomer.get_by_label("Message").click()
    latecomer.keyboard.type("Ouch")
    assert latecomer.locator(".stage[data-playing]").count() == 1  # Chatting does not skip the turn.
    button(latecomer, "Skip").click()
    replay.keyboard.press("Shift")
    for page in (spectator, latecomer, replay):
        expect(page.locator(".stage[data-playing], #theatre .table")).to_have_count(0)

    latecomer.reload()
    expect(latecomer.locator("#theatre")).to_be_hidden()
    button(latecomer, "Watch the turn again").click()
    expect(latecomer.locator("#theatre")).to_be_visible()
    expect(visit(link_of(match), second, reduced_motion="reduce").locator("#theatre")).to_be_hidden()


def test_the_longest_name_fits_beside_a_series_score_at_320_px(site, visit):
    players = site.players(2)
    match = site.start_match(players, game="outpost18", first_to=5)
    page = visit(link_of(match), players[0], reduced_motion="reduce")
    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator(".commander .series-wins")).to_have_count(2)
    page.locator(".far h2").first.evaluate(
        "name => [name.textContent, name.className] = ['W'.repeat(30), 'long']"
    )
    assert page.evaluate(FAULTS, False) == []


def test_a_card_is_played_and_a_ship_attacks_with_its_choices_without_scripts(site, visit):
    [ann] = site.players(1)
    near, far = Player(("falcon", "lotus"), ("epoch",), ready("ionblazer")), Player(fleet=ready("helix"))
    [link] = links_to(site, ann, table_of(near, far))
    page = visit(link, ann, "phone", java_script_enabled=False)
    page.locator("#hand-falcon").click()
    button(page, "Build as an upgrade").click()
    button(page, "Attack with Ionblazer").click()
    for choice in ("Helix", "Lotus"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_role("button", name="Attack", exact=True).click()
    expect(page.locator("#planned")).to_contain_text("You built Falcon as an upgrade.")
    expect(page.locator("#planned")).to_contain_text("You discarded Lotus. Ionblazer wrecked Helix.")
