"""Static files, gathered and compressed on start, so that there is no collectstatic step to forget.

A file's address is /static/DIGEST/NAME, where the digest is a hash of all the files. A module's imports and
a stylesheet's urls are relative, so they carry the same digest with no rewriting.
"""

import hashlib
import re
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from operations.configuration import environment

DIGEST = re.compile("[0-9a-f]{12}")
EARLIER_RELEASES_SERVED = 3


class Storage(StaticFilesStorage):
    """Gives `{% static %}` its addresses."""

    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{current_digest()}/{quote(name or '')}"


@cache
def current_digest() -> str:
    digest = hashlib.sha256()
    for name, source in sorted(_sources().items()):
        digest.update(name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:12]


class StaticFiles:
    """An ASGI application that answers for static files, and passes all other requests to `pages`.

    A file is cached for good only when it comes from the very release that its address names.
    """

    def __init__(self, pages: Any) -> None:
        self._prefix: str = settings.STATIC_URL or ""
        current = _prepared_folder()
        self._exact = ServeStaticASGI(pages, immutable_file_test=lambda path, url: True)
        self._plain = ServeStaticASGI(pages, immutable_file_test=lambda path, url: False)
        self._stand_in = ServeStaticASGI(pages, immutable_file_test=lambda path, url: False, max_age=0)
        # A tab that was opened before an upgrade still asks for the files of its own release.
        for folder in [*_earlier_folders(current), current]:
            self._exact.add_files(folder, prefix=self._prefix + folder.name)
            self._plain.add_files(folder, prefix=self._prefix)  # The newest file of each name wins.
        self._stand_in.add_files(current, prefix=self._prefix)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        digest, _, name = scope["path"].removeprefix(self._prefix).partition("/")
        if scope["path"] in self._exact.files:
            await self._exact(scope, receive, send)
        elif DIGEST.fullmatch(digest) and self._prefix + name in self._stand_in.files:
            # This process lacks that release: its data folder is new, or another process was upgraded first.
            without_digest: Any = {**scope, "path": self._prefix + name}
            await self._stand_in(without_digest, receive, send)
        else:
            await self._plain(scope, receive, send)


def _sources() -> dict[str, Path]:
    return {
        name: Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }


def _prepared_folder() -> Path:
    """It is named after its contents, so it is built once for each release and shared by every process."""
    folder: Path = settings.DATA_DIR / "static" / current_digest()
    if not folder.exists():
        try:
            _build(folder)
        except OSError as error:
            raise environment.unwritable(folder.parent, error.strerror) from None
    return folder


def _earlier_folders(current: Path) -> list[Path]:
    """Oldest first."""
    others = [path for path in current.parent.iterdir() if DIGEST.fullmatch(path.name) and path != current]
    return sorted(others, key=lambda path: path.stat().st_mtime)[-EARLIER_RELEASES_SERVED:]


def _build(folder: Path) -> None:
    folder.parent.mkdir(exist_ok=True)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "files")
        for name, source in _sources().items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, draft / name)
            if compressor.should_compress(name):
                compressor.compress(str(draft / name))
        with suppress(OSError):  # Another process got there first.
            draft.rename(folder)
