import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

SIZES = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1280, "height": 900}}
# Painting and the network stay in the browser's own process, which saves CPU for each page.
FRUGAL = [
    "--disable-background-networking",
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def full_chromium_path():
    names = (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
    )
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        "Chromium is not installed: apt install chromium, or brew install --cask chromium"
    )


@pytest.fixture(scope="module")
def chromium_path(full_chromium_path):
    """The headless shell draws the same pages with far less CPU."""
    return shutil.which("chromium-headless-shell") or full_chromium_path


@pytest.fixture(scope="package")
def launch():
    """Not for the whole session: while Playwright's event loop runs, Django refuses to query."""
    with sync_playwright() as playwright:
        yield cache(lambda path: playwright.chromium.launch(executable_path=path, args=FRUGAL))


@pytest.fixture(scope="module")
def chromium(launch, chromium_path):
    return launch(chromium_path)


@pytest.fixture
def visit(chromium, site):
    """Opens a page in a browser of its own. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def note(message):
        # Refusals have statuses of their own, and some tests cut the connection.
        expected = (
            "status of 4",
            "ERR_INTERNET_DISCONNECTED",
            "WebSocket",
            "ERR_FAILED",
        )
        if message.type == "error" and not any(words in message.text for words in expected):
            errors.append(message.text)

    def open_page(path, player=None, size="desktop", **options):
        contexts.append(context := chromium.new_context(base_url=site.url, viewport=SIZES[size], **options))
        if player:
            context.add_cookies([{"name": "sessionid", "value": player.session, "url": site.url}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
