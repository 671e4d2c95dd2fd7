"""Static files are cached for good, and an upgrade leaves no open tab without them."""

import asyncio

import httpx
import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from operations import assets

pytestmark = [pytest.mark.slow, pytest.mark.once]


async def not_found(scope, receive, send):
    await send({"type": "http.response.start", "status": 404, "headers": []})
    await send({"type": "http.response.body"})


def get(application, path):
    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as client:
            return await client.get(f"http://testserver{path}")

    return asyncio.run(ask())


def is_cached_for_good(response):
    return "immutable" in response.headers.get("Cache-Control", "")


@pytest.fixture
def release(settings, tmp_path):
    """Starts a site whose static files are the given ones."""
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]

    def start(files, data_folder="data"):
        sources = tmp_path / f"sources{len(list(tmp_path.iterdir()))}"
        sources.mkdir()
        for name, text in files.items():
            (sources / name).write_text(text)
        settings.STATICFILES_DIRS, settings.DATA_DIR = [sources], tmp_path / data_folder
        settings.DATA_DIR.mkdir(exist_ok=True)
        assets.current_digest.cache_clear()
        return assets.StaticFiles(not_found)

    yield start
    assets.current_digest.cache_clear()
    finders.get_finder.cache_clear()


def test_an_address_without_a_hash_answers_with_the_newest_file(release):
    release({"site.js": "old", "gone.js": "gone"})
    site = release({"site.js": "new"})
    for name, text in {"site.js": "new", "gone.js": "gone"}.items():
        response = get(site, f"/static/{name}")
        assert (response.text, is_cached_for_good(response)) == (text, False)


def test_a_tab_from_before_an_upgrade_gets_the_files_of_its_own_release(release):
    release({"site.js": "old"})
    before = static("site.js")
    site = release({"site.js": "new"})
    assert [get(site, address).text for address in (before, static("site.js"))] == ["old", "new"]


def test_a_release_that_the_process_lacks_is_answered_but_never_cached(release):
    release({"site.js": "old"})
    before = static("site.js")
    response = get(release({"site.js": "new"}, data_folder="empty"), before)
    assert (response.text, response.headers["Cache-Control"]) == ("new", "max-age=0, public")


def test_a_file_that_no_release_has_is_not_found(release):
    site = release({"site.js": "new"})
    for address in (static("other.js"), "/static/other.js", "/static/latest/site.js", "/site.js"):
        assert get(site, address).status_code == 404
