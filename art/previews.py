"""Renders the backdrops of link previews from the games' covers. Run it with `python -m art.previews`.

It starts a site of its own and needs Chromium, as the browser tests do.
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from games.rules import GAMES
from tests.support.site import Site

FOLDER = Path(__file__).parent.parent / "outpost_site" / "static" / "art" / "previews"
STYLES = """
body { width: 1200px; height: 630px; overflow: hidden; }
.picture { position: absolute; inset: 0; height: 630px; border-radius: 0; aspect-ratio: auto; }
body:not(.site) .picture { inset: 0 -30px auto 560px; height: 470px; }
.shade { position: absolute; inset: 0; background: linear-gradient(90deg, #0b1018 560px, #0b101800 860px), linear-gradient(#0b101800 310px, #0b1018 470px); }
.words { position: absolute; top: 52px; left: 56px; color: #ffb547; font-size: 38px; font-weight: 800; letter-spacing: .16em; text-transform: uppercase; }
.site .shade { background: linear-gradient(#0b101800 55%, #0b1018f2 88%); }
.site .words { top: 490px; width: 1088px; font-size: 84px; text-align: center; }
"""  # noqa: E501
COMPOSE = """([at, name, kind]) => {
    const cover = document.querySelectorAll(".game .picture")[at].outerHTML;
    const logo = document.querySelector(".brand .icons").outerHTML;
    document.body.className = kind;
    document.body.innerHTML = `${cover}<div class="shade"></div><p class="words">${logo} ${name}</p>`;
}"""


def render(page: Page, *, cover: int, name: str, file: str) -> None:
    """The covers are taken from the Learn page, which shows them in the order of `GAMES`."""
    page.goto("/learn/")
    page.evaluate(COMPOSE, [cover, name, file])
    page.add_style_tag(content=STYLES)
    page.wait_for_load_state("networkidle")
    with Image.open(io.BytesIO(page.screenshot())) as shot:
        shot.convert("RGB").save(FOLDER / f"{file}.png", optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page(
            base_url=site.url,
            viewport={"width": 1200, "height": 630},
            color_scheme="dark",
            reduced_motion="reduce",
            bypass_csp=True,
        )
        for cover, (game, name) in enumerate(GAMES.items()):
            render(page, cover=cover, name=name, file=game)
        render(page, cover=0, name="Outpost", file="site")


if __name__ == "__main__":
    main()
