"""The released code, unpacked from git, so that a benchmark can run it beside today's."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.support.servers import Postgres
from tests.support.site import Site

COMMIT = "c0d94e7"
REPOSITORY = Path(__file__).resolve().parent.parent


@contextmanager
def released_code() -> Iterator[Path]:
    """A temporary folder that holds the released code."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", COMMIT], cwd=REPOSITORY, check=True, capture_output=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def released_site(postgres: Postgres, **options: Any) -> Iterator[Site]:
    """A production stack on the released code, with a database of its own. `options` are `Site`'s."""
    with (
        released_code() as code,
        tempfile.TemporaryDirectory() as folder,
        _site_on(code, postgres, Path(folder), options) as site,
    ):
        yield site


@contextmanager
def current_site(postgres: Postgres, **options: Any) -> Iterator[Site]:
    """The same stack on this checkout's code."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _site_on(REPOSITORY, postgres, Path(folder), options) as site,
    ):
        yield site


@contextmanager
def both_sites(**options: Any) -> Iterator[dict[str, Site]]:
    """The sites "released" and "current", on one PostgreSQL with durable commits."""
    with (
        Postgres(durable=True) as postgres,
        released_site(postgres, **options) as released,
        current_site(postgres, **options) as current,
    ):
        yield {"released": released, "current": current}


@contextmanager
def _site_on(code: Path, postgres: Postgres, folder: Path, options: dict[str, Any]) -> Iterator[Site]:
    # PYTHONPATH comes before the installed package, for the web process, the worker and every command.
    with Site(folder, postgres.new_database(), PYTHONPATH=str(code), **options) as site:
        imported = site.shell("import games; print(games.__file__)").strip()
        assert Path(imported).resolve().is_relative_to(code.resolve()), f"{imported} is not in {code}"
        yield site
