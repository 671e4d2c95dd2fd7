import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.site import Site

pytestmark = pytest.mark.once
CHECKOUT = Path(__file__).parents[2]
DATA = {".json", ".jsonl", ".mo", ".npz"}


def test_the_wheel_serves_pages_and_styles_outside_the_checkout(tmp_path):
    def run(*command):
        return subprocess.run(command, check=True, capture_output=True, text=True, cwd=tmp_path).stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", CHECKOUT)
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    python = tmp_path / "env/bin/python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        *tmp_path.glob("dist/*.whl"),
    )
    # Borrows the libraries but not the checkout: the .pth files of a borrowed folder are not read.
    installed = next(tmp_path.glob("env/lib/*/site-packages"))
    (installed / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import games; print(games.__file__)").startswith(str(tmp_path))

    packages = [marker.parent.name for marker in installed.glob("*/__init__.py")]
    # The generals' tables, the first puzzles and the translations are data, which a wheel may leave out.
    files = [path.relative_to(CHECKOUT) for name in packages for path in (CHECKOUT / name).rglob("*.*")]
    data = [path for path in files if path.suffix in DATA]
    assert {path.suffix for path in data} == DATA
    assert [path for path in data if not (installed / path).exists()] == []

    with Site(tmp_path, outpost=tmp_path / "env/bin/outpost") as site:
        page = site.http.get("/learn/outpost18/")
        assets = set(re.findall(r'"(/static/[^"#]+)', page.text))
        assert {Path(asset).suffix for asset in assets} >= {".css", ".js", ".svg", ".woff2"}
        assert {site.http.get(asset).status_code for asset in assets} == {200}
        assert "Sprache" in site.http.get("/learn/", headers={"Accept-Language": "de"}).text
