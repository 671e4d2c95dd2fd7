"""The static files as a running site serves them."""

import re
from urllib.parse import urljoin

import pytest

pytestmark = pytest.mark.once


def test_all_that_a_page_loads_is_cached_for_good_and_text_is_compressed(site):
    page = site.http.get("/learn/outpost18/").text
    waiting, fetched = set(re.findall(r'"(/static/[^"#]+)', page)), {}
    named_by_the_page = set(waiting)
    while waiting:
        address = waiting.pop()
        fetched[address] = response = site.http.get(address)
        if address.endswith((".js", ".css")) and "/vendor/" not in address:
            links = re.findall(r'(?:from |import |import\(|url\()"([./][^"]+)"', response.text)
            waiting |= {urljoin(address, link) for link in links} - set(fetched)
    assert set(fetched) > named_by_the_page
    for address, response in fetched.items():
        assert response.status_code == 200, address
        assert "immutable" in response.headers["Cache-Control"], address
        if address.endswith((".js", ".css", ".svg")) and len(response.content) > 1000:
            assert "Content-Encoding" in response.headers, address
