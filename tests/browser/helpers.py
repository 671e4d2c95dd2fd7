from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.servers import wait_for

OWN_TEXT = "nodes => nodes.map(node => node.lastChild.textContent)"


def button(page, name):
    return page.get_by_role("button", name=name).filter(visible=True).first


def soldiers(page):
    return page.locator("[name=soldiers]")


def on_to_round(page, number):
    """Leave the reveal for the next round's planning. Any key skips the battles."""
    expect(page.locator(f"#reveal-{number - 1}")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, f"On to round {number}").click()


def link_of(match):
    return f"/m/{match['code']}/"


def answered(page, act):
    """Do something that posts a form, and wait until the page shows the answer."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        act()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def sign_up(page, name):
    """The password comes first, because the page before this one may also ask for a name."""
    page.get_by_label("Password").fill("plum-orchard-9")
    page.get_by_label("Name").fill(name)
    button(page, "Sign up").click()


def take_a_turn(page, *, fights, use):
    """A fighter gathers ships until they can break a bare core. The other player only passes."""

    def post(control):
        answered(page, lambda: use(control))

    page.keyboard.press("Shift")  # Any key skips the rival's turn.
    if fights and page.locator(".hand .piece").count():
        use(page.locator(".hand .piece").first)
        post(button(page, "Launch as a ship"))
    if sum(map(int, page.locator(".fleet .can-act .power").evaluate_all(OWN_TEXT))) >= 5:
        while (ready := page.locator("button.fire")).count():
            if ready.first.get_attribute("popovertarget"):
                use(ready.first)
                post(page.locator(":popover-open button.primary"))
            else:
                post(ready.first)
        post(button(page, "Destroy the core"))
        return
    post(button(page, "End turn"))
    if page.get_by_role("dialog").count():
        post(button(page, "End turn anyway"))
    if picks := page.locator(".pick").all():
        for pick in picks[3:]:
            post(pick)
        post(page.get_by_role("button", name="Discard", exact=True))


def play_a_duel(fighter, other, *, use):
    for number in range(1, 30):
        for page in (fighter, other):
            expect(page.locator("h1")).to_contain_text(f"urn {number}")
        mover = fighter if "Your turn" in fighter.locator("h1").inner_text() else other
        take_a_turn(mover, fights=mover is fighter, use=use)
        if mover.locator("#result").count():
            return
    raise AssertionError("The duel did not end")


@contextmanager
def held_back(page, pattern):
    """The first request that fits stays in flight until the block ends."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    yield
    wait_for(lambda: page.wait_for_timeout(20) or held, "the request")
    held[0].continue_()
