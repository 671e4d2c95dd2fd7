"""The manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

pytestmark = pytest.mark.once


def links_of(page):
    return [link for link in re.findall(r"]\(([^)\s]+)\)", page.read_text()) if "://" not in link]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links_of(page) if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= set(links_of(PAGES[0]))
